"""For a column of many levels, how common each level is and how its classes lean."""

from collections.abc import Collection
from dataclasses import dataclass

import numpy as np

from terazi.compute.arrays import MISSING, Array, Floats, Ints, Longs, cross_counts, shares
from terazi.data.schema import Schema
from terazi.data.table import Table
from terazi.learners.preparation.derived_columns import (
    Derivation,
    Derived,
    cross_fitting_folds,
    relative_weights,
    scored_classes,
)

MOST_PLAIN_LEVELS = 16
MOST_CLASSES = 8
FOLDS = 5
SMOOTHING = 10.0


@dataclass(frozen=True, eq=False)
class Lookup:
    """`statistics` is [level, statistic], for the levels whose rising codes are `keys`.

    A blank or any other level has 0 for each.
    """

    column: str
    keys: Floats
    statistics: Floats

    def values(self, cells: Array) -> Floats:
        return _with_unknown(self.statistics)[_places(self.keys, cells)].T


@dataclass(frozen=True, eq=False)
class LevelStatistics(Derivation):
    """A level's statistics are its lean to each of `classes`, and then its count."""

    structure = "level_statistics"

    classes: Ints
    lookups: list[Lookup]

    def derived(self, schema: Schema) -> list[Derived]:
        names = [f"lean to {schema.classes[label]}" for label in self.classes]  # not a message
        return [
            Derived(f"{lookup.column}: {name}", (lookup.column,))
            for lookup in self.lookups
            for name in (*names, "count")
        ]

    def replaced(self, schema: Schema) -> set[str]:
        """Given the levels as well, a learner would fit their noise."""
        return {each.column for each in self.lookups} & {each.name for each in schema.nominal}

    def values(self, table: Table) -> Floats:
        columns = table.by_name()
        return np.vstack([lookup.values(columns[lookup.column]) for lookup in self.lookups])


def learn_level_statistics(
    table: Table, kinds: Collection[str], random: np.random.Generator
) -> tuple[LevelStatistics, Floats] | None:
    """The step, and the cross-fitted values of the table's own rows."""
    classes, weights = scored_classes(table, MOST_CLASSES), relative_weights(table)
    folds = cross_fitting_folds(table, FOLDS, random)
    lookups, values = [], []
    for column, codes in zip(table.schema.nominal, table.codes, strict=True):
        keys = np.unique(codes[codes != MISSING]).astype(np.float64)
        if len(keys) <= MOST_PLAIN_LEVELS:
            continue
        places, shape = _places(keys, codes), (len(keys), table.n_classes)
        held_out = np.zeros((table.n_rows, len(classes) + 1))
        for fold in range(FOLDS):
            counts = cross_counts(places, table.labels, weights * (folds != fold), shape)
            statistics = _with_unknown(_statistics(counts, classes))
            held_out[folds == fold] = statistics[places[folds == fold]]
        counts = cross_counts(places, table.labels, weights, shape)
        lookups.append(Lookup(column.name, keys, _statistics(counts, classes)))
        values.append(held_out.T)
    return (LevelStatistics(classes, lookups), np.vstack(values)) if lookups else None


def _statistics(counts: Floats, classes: Ints) -> Floats:
    sizes, prior = counts.sum(axis=1, keepdims=True), shares(counts.sum(axis=0))
    leans = (counts - sizes * prior) / (sizes + SMOOTHING)
    return np.hstack([leans[:, classes], sizes])


def _places(keys: Floats, cells: Array) -> Longs:
    places = np.minimum(np.searchsorted(keys, cells), len(keys) - 1)
    return np.where(keys[places] == cells, places, MISSING)


def _with_unknown(statistics: Floats) -> Floats:
    """With a last row of zeros, which MISSING indexes."""
    return np.pad(statistics, ((0, 1), (0, 0)))
