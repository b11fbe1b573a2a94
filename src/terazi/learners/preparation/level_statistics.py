"""For a column of many levels or codes, how common each is and to which classes it leans."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from terazi.compute.arrays import (
    MISSING,
    Array,
    Floats,
    Ints,
    Longs,
    cross_counts,
    ratio,
    shares,
    totals,
)
from terazi.data.schema import Schema
from terazi.data.table import Table
from terazi.learners.preparation.association import Association, Tally
from terazi.learners.preparation.derived_columns import (
    Derivation,
    Derived,
    candidate_classes,
    cross_fitting_folds,
    relative_weights,
    telling_classes,
)

MOST_PLAIN_LEVELS = 16
MOST_PLAIN_CODES = 32
LEAST_CODE_Z_SCORE = 6.0
MOST_CODE_SMOOTHNESS = 0.7
MOST_CODE_COLUMNS = 16
TREND_BANDS = 16
MOST_LEANS = 128
"""Shared between the columns, each of which may have at least one."""
MOST_LEVELS = 20_000
MOST_STATISTICS = 200_000
FOLDS = 10
SMOOTHING = 10.0


@dataclass(frozen=True, eq=False)
class Lookup:
    """`keys` are a column's codes or numbers, rising, and `statistics` is [key, statistic].

    A key's statistics are its lean to each of `classes`, and then its count. A lean is a smoothed
    share of the key's rows, less the class's share of all rows with a key. A blank or any other
    value has 0 for each.
    """

    column: str
    classes: Ints
    keys: Floats
    statistics: Floats

    def values(self, cells: Array) -> Floats:
        return _looked_up(self.statistics, _places(self.keys, cells)).T


@dataclass(frozen=True, eq=False)
class LevelStatistics(Derivation):
    structure = "level_statistics"

    lookups: list[Lookup]

    def derived(self, schema: Schema) -> list[Derived]:
        derived = []
        for lookup in self.lookups:
            labels = [schema.classes[label] for label in lookup.classes]
            names = [*(f"lean to {label}" for label in labels), "count"]  # not a message
            derived += [Derived(f"{lookup.column}: {name}", (lookup.column,)) for name in names]
        return derived

    def replaced(self, schema: Schema) -> set[str]:
        """Given the levels as well, a learner would fit their noise."""
        return {each.column for each in self.lookups} & {each.name for each in schema.nominal}

    def values(self, table: Table) -> Floats:
        columns = table.by_name()
        return np.vstack([lookup.values(columns[lookup.column]) for lookup in self.lookups])


class _Candidate(NamedTuple):
    """`places` has each row's place among the `keys`, or MISSING."""

    column: str
    keys: Floats
    places: Longs
    association: Association


def learn_level_statistics(
    table: Table, kinds: Collection[str], random: np.random.Generator
) -> tuple[LevelStatistics, Floats] | None:
    """The step, and the cross-fitted values of the table's own rows."""
    classes = candidate_classes(table)
    candidates = list(_many_levels(table, classes)) if "levels" in kinds else []
    if "codes" in kinds:
        codes = sorted(_codes(table, classes), key=lambda each: -each.association.z_score)
        candidates += codes[:MOST_CODE_COLUMNS]
    if not candidates:
        return None
    folds, most = cross_fitting_folds(table, FOLDS, random), max(1, MOST_LEANS // len(candidates))
    lookups, values = [], []
    for column, keys, places, association in candidates:
        kept = classes[telling_classes(association.z_scores, most)]
        statistics, held_out = cross_fitted_statistics(table, places, kept, folds)
        lookups.append(Lookup(column, kept, keys, statistics))
        values.append(held_out.T)
    return LevelStatistics(lookups), np.vstack(values)


def cross_fitted_statistics(
    table: Table, places: Longs, classes: Ints, folds: Longs
) -> tuple[Floats, Floats]:
    """[place, statistic] from all rows, and [row, statistic] from the folds without the row."""
    slots = np.full(table.n_classes, len(classes))  # the other classes share the last
    slots[classes] = np.arange(len(classes))
    weights, n_folds, n_places = relative_weights(table), folds.max() + 1, places.max() + 1
    cells = np.where(places == MISSING, MISSING, folds * n_places + places)
    shape = (n_folds * n_places, len(classes) + 1)
    counts = cross_counts(cells, slots[table.labels], weights, shape).reshape(n_folds, n_places, -1)
    held_out = _statistics(counts.sum(axis=0) - counts)
    # Counts are scaled up to all rows, which those of new rows come from.
    fold_weights = totals(folds, weights)
    held_out[:, :, -1] *= ratio(fold_weights.sum(), fold_weights.sum() - fold_weights, 0)[:, None]
    return _statistics(counts.sum(axis=0)), _looked_up(held_out.reshape(shape), cells)


def _statistics(counts: Floats) -> Floats:
    """From [..., place, class] to [..., place, statistic]. The last class gets no lean."""
    sizes = counts.sum(axis=-1, keepdims=True)
    prior = shares(counts.sum(axis=-2, keepdims=True))
    leans = (counts - sizes * prior) / (sizes + SMOOTHING)
    return np.concatenate([leans[..., :-1], sizes], axis=-1)


def _many_levels(table: Table, classes: Ints) -> Iterator[_Candidate]:
    for column, codes in zip(table.schema.nominal, table.codes, strict=True):
        if len(column.levels) > MOST_PLAIN_LEVELS:
            keys, counts = np.unique(codes[codes != MISSING], return_counts=True)
            if len(keys) > MOST_PLAIN_LEVELS:
                keys, _ = _commonest(keys, counts, classes)
                places = _places(keys, codes)
                yield _Candidate(
                    column.name, keys, places, Tally.of(table, places).association(classes)
                )


def _codes(table: Table, classes: Ints) -> Iterator[_Candidate]:
    """Whole numbers that repeat, and that clearly tell of the class as their neighbours do not.

    For a mere amount the statistics are a noisy copy of what a learner finds itself, and do harm.
    """
    for column, numbers in zip(table.schema.numeric, table.numbers, strict=True):
        if column.kind == "date" or (np.floor(numbers) < numbers).any():
            continue
        keys, counts = np.unique(numbers[~np.isnan(numbers)], return_counts=True)
        if not MOST_PLAIN_CODES < len(keys) <= counts.sum() / 2:
            continue
        keys, counts = _commonest(keys, counts, classes)
        places = _places(keys, numbers)
        tally, below = Tally.of(table, places), np.cumsum(counts) - counts
        beyond_trend = tally.association(classes, below * TREND_BANDS // counts.sum())
        # The commonest value often means "none", and would make all the others look alike.
        among_others = tally.association(classes, (keys == keys[counts.argmax()]).astype(np.int64))
        if (
            beyond_trend.z_score > LEAST_CODE_Z_SCORE
            and among_others.smoothness < MOST_CODE_SMOOTHNESS
        ):
            yield _Candidate(column.name, keys, places, beyond_trend)


def _commonest(keys: Array, counts: Array, classes: Ints) -> tuple[Floats, Array]:
    most = min(MOST_LEVELS, MOST_STATISTICS // (len(classes) + 1))
    kept = np.sort(np.argsort(-counts, kind="stable")[:most])
    return keys[kept].astype(np.float64), counts[kept]


def _places(keys: Floats, cells: Array) -> Longs:
    places = np.minimum(np.searchsorted(keys, cells), len(keys) - 1)
    return np.where(keys[places] == cells, places, MISSING)


def _looked_up(statistics: Floats, places: Longs) -> Floats:
    """MISSING is -1, and so picks the added row of zeros."""
    return np.pad(statistics, ((0, 1), (0, 0))).take(places, axis=0)
