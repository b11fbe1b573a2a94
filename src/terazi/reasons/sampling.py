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
STEPS_WORTH_A_CALL = 4096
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
    forwards = np.array([random.permutation(len(sources)) for _ in range(starts.n_rows // 2)])
    orders = np.concatenate([forwards, forwards[:, ::-1]])  # opposite orders err in opposite ways
    turns = np.argsort(orders, axis=1)[:, players]
    n_walks, n_classes = at_start.shape
    steps_at_once = 1 + CELLS_AT_ONCE // (len(columns) + n_classes)

    def of(table: Table) -> Floats:
        bare = replace(table, measured=None, groups=None, times=None, amounts=None)
        both, n_rows = bare.followed_by(starts), table.n_rows
        parts = np.zeros((n_rows, len(sources), n_classes))
        # Asking a model costs as much as hundreds of rows do, so short walks share a call.
        walks_at_once = max(1, min(steps_at_once, STEPS_WORTH_A_CALL) // max(n_rows * size, 1))
        for together in np.split(np.arange(n_walks), range(walks_at_once, n_walks, walks_at_once)):
            moves = [
                _differences(both, n_rows + walk, players, len(sources))[orders[walk], :n_rows].T
                for walk in together
            ]
            places, rows, steps = np.nonzero(moves)
            walks = together[places]
            after = np.empty((len(rows), n_classes))
            for first in range(0, len(rows), steps_at_once):
                some = slice(first, first + steps_at_once)
                is_turned = steps[some] >= turns[walks[some]].T
                mixed = _mixed(both, rows[some], n_rows + walks[some], is_turned)
                after[some] = model.probabilities(mixed, mixed.all_rows)
            before = np.roll(after, 1, axis=0)
            sets_out = np.diff(walks * n_rows + rows, prepend=-1) > 0
            before[sets_out] = at_start[walks[sets_out]]
            changes = np.zeros((len(together), *parts.shape))
            changes[places, rows, orders[walks, steps]] = after - before
            for change in changes:
                parts += change
        return credit(parts / n_walks)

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


def _mixed(table: Table, rows: Longs, starts: Longs, is_turned: Bools) -> Table:
    """Each of `rows` where `is_turned[column, row]`, and its row of `starts` elsewhere."""
    columns = {
        name: values.take(np.where(turned, rows, starts))
        for (name, values), turned in zip(table.by_name().items(), is_turned, strict=True)
    }
    sized = replace(table, labels=table.labels[rows], weights=table.weights[rows])
    return sized.rebuilt(table.schema, columns)
