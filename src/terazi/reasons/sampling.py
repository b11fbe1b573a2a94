"""Sampled Shapley values, which ask nothing of a model but its probabilities."""

from dataclasses import replace

import numpy as np

from terazi.compute.arrays import Bools, Floats, Ints, Longs
from terazi.data.table import Table
from terazi.learners.contract import Fitted
from terazi.messages.errors import InputError
from terazi.messages.translation import gettext
from terazi.reasons.attribution import Attribution
from terazi.reasons.background import Background, players_of

MOST_WALKS = 64
FEWEST_WALKS = 8
MOST_STEPS = 2048
"""Over all the walks to one row, so that a wide table takes fewer."""
CELLS_AT_ONCE = 2_000_000
MOST_COLUMNS = 1024
"""A walk predicts once for each column, so its cost grows with their square."""


class TooWideToSample(InputError):
    """What can do without reasons catches this, and shows its message in their place."""


def sampled(model: Fitted, background: Background) -> Attribution:
    """Each walk turns a background row into the row, a column at a time in a random order.

    A column is credited with what its step changes. All rows take the same walks, so that none
    depends on the others. A light member of an ensemble takes fewer, as its errors count for less.
    """
    if len(background.trained.schema.used) > MOST_COLUMNS:
        message = gettext(
            "The reasons of this model would take too long: they are sampled, and it has more than"
            " {limit:,} columns. Those of boost, forest, logistic and nb have no such limit."
        )
        raise TooWideToSample(message.format(limit=MOST_COLUMNS))
    columns = (*background.schema.features, *background.schema.texts)
    players, sources = players_of(columns)
    credit, size = background.credit(sources), max(len(sources), 1)
    wanted = min(MOST_WALKS * background.weight**0.5, MOST_STEPS / size)
    starts = background.rows(2 * round(max(wanted, FEWEST_WALKS) / 2))
    at_start = model.probabilities(starts, starts.all_rows)
    random = np.random.default_rng(0)
    orders = [random.permutation(len(sources)) for _ in range(starts.n_rows // 2)]
    orders += [order[::-1] for order in orders]  # opposite orders err in opposite ways
    steps_at_once = 1 + CELLS_AT_ONCE // (len(columns) + at_start.shape[1])

    def of(table: Table) -> Floats:
        bare = replace(table, measured=None, groups=None, times=None, amounts=None)
        both = bare.followed_by(starts)
        parts = np.zeros((table.n_rows, len(sources), at_start.shape[1]))
        for walk, order in enumerate(orders):
            start, turns = table.n_rows + walk, np.argsort(order)[players]
            moves = _differences(both, start, players, len(sources))[order, : table.n_rows]
            rows, steps = np.nonzero(moves.T)
            after = np.empty((len(rows), at_start.shape[1]))
            for first in range(0, len(rows), steps_at_once):
                some = slice(first, first + steps_at_once)
                mixed = _mixed(both, rows[some], start, turns, steps[some])
                after[some] = model.probabilities(mixed, mixed.all_rows)
            before = np.roll(after, 1, axis=0)
            before[np.diff(rows, prepend=-1) > 0] = at_start[walk]
            parts[rows, order[steps]] += after - before
        return credit(parts / len(orders))

    return Attribution(at_start.mean(axis=0), of)


def _differences(table: Table, start: int, players: Ints, n_players: int) -> Bools:
    """[player, row]: where a row differs from the row `start`. Other steps change nothing."""
    numbers, theirs = table.numbers, table.numbers[:, [start]]
    by_column = [
        *((numbers != theirs) & ~(np.isnan(numbers) & np.isnan(theirs))),
        *(table.codes != table.codes[:, [start]]),
        *(np.ones(table.n_rows, dtype=bool) for _ in table.texts),
    ]
    differs = np.zeros((n_players, table.n_rows), dtype=bool)
    for player, line in zip(players, by_column, strict=True):
        differs[player] |= line
    return differs


def _mixed(table: Table, rows: Longs, start: int, turns: Longs, steps: Longs) -> Table:
    """Each of `rows` after so many `steps`. A column whose turn is yet to come is `start`'s."""
    columns = {
        name: values.take(np.where(turn <= steps, rows, start))
        for (name, values), turn in zip(table.by_name().items(), turns, strict=True)
    }
    sized = replace(table, labels=table.labels[rows], weights=table.weights[rows])
    return sized.rebuilt(table.schema, columns)
