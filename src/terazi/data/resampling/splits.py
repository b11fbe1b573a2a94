"""Splits of a table's rows into a training part and a test part."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from terazi.compute.arrays import Array, Floats, Ints, Longs, cross_counts, offsets
from terazi.compute.caching import cached_property
from terazi.data.table import Table


@dataclass(frozen=True, eq=False)
class Splits:
    """Several rounds' test rows, end to end: round i tests `test_rows[bounds[i]:bounds[i + 1]]`.

    A round trains on `training(i)`, or without that on the `rows` that it does not test. Training
    rows are made on demand, or leave-one-out would take memory in rows squared.
    """

    rows: Ints
    test_rows: Ints
    bounds: Longs
    training: Callable[[int], Ints] | None = None

    @classmethod
    def of(
        cls, rows: Ints, tests: list[Ints], training: Callable[[int], Ints] | None = None
    ) -> "Splits":
        test_rows = np.concatenate([rows[:0], *tests])
        return cls(rows, test_rows, offsets([len(test) for test in tests]), training)

    def __len__(self) -> int:
        return len(self.bounds) - 1

    def first(self, count: int) -> "Splits":
        bounds = self.bounds[: count + 1]
        return Splits(self.rows, self.test_rows[: bounds[-1]], bounds, self.training)

    def test(self, index: int) -> Ints:
        return self.test_rows[self.bounds[index] : self.bounds[index + 1]]

    def train(self, index: int) -> Ints:
        if self.training is not None:
            return self.training(index)
        return rest_of(self.rows, self.test(index))

    @cached_property
    def rounds(self) -> Ints:
        """The round that each of `test_rows` belongs to."""
        return np.repeat(np.arange(len(self), dtype=np.int32), np.diff(self.bounds))

    def mean_training_size(self) -> float:
        """The number of different rows that a round trains on."""
        if self.training is None:
            return len(self.rows) - len(self.test_rows) / len(self)
        sizes = [np.count_nonzero(np.bincount(self.train(i))) for i in range(len(self))]
        return float(np.mean(sizes))

    def training_class_weights(self, table: Table) -> Floats:
        """The weight of each class in each round's training part."""
        if self.training is not None:
            return np.array([table.class_weights(self.train(i)) for i in range(len(self))])
        labels, weights = table.labels[self.test_rows], table.weights[self.test_rows]
        tested = cross_counts(self.rounds, labels, weights, (len(self), table.n_classes))
        return np.maximum(table.class_weights(self.rows) - tested, 0)


def rest_of(rows: Ints, test: Ints) -> Ints:
    return rows[~np.isin(rows, test, kind="table")]


def units_of(table: Table, rows: Ints) -> Longs:
    """A number from 0 for each of `rows`, shared by copies of a row and by the rows of a group."""
    identity = rows if table.groups is None else table.groups[rows]
    return (np.cumsum(np.bincount(identity) > 0) - 1)[identity]


def deal(table: Table, rows: Ints, folds: int, random: np.random.Generator) -> Array:
    """A fold for each of `rows`, keeping units whole and each class as even as they allow."""
    units = units_of(table, rows)
    order = random.permutation(units.max() + 1)
    if table.groups is not None:
        shape = (len(order), table.n_classes)
        counts = cross_counts(units, table.labels[rows], np.ones(len(rows)), shape)
        return _deal_groups(counts, order, folds)[units]
    fold_of = np.empty(len(order), dtype=np.int32)
    fold_of[_by_class(units, table.labels[rows], order)] = np.arange(len(order)) % folds
    return fold_of[units]


def _deal_groups(counts: Floats, order: Array, folds: int) -> Array:
    """Largest group first, each to the fold that has least of the classes that it holds."""
    parts = counts / np.maximum(counts.sum(axis=0), 1)
    held = np.zeros((folds, counts.shape[1]))
    fold_of = np.empty(len(counts), dtype=np.int32)
    for turn, group in enumerate(order[np.argsort(-counts.sum(axis=1)[order], kind="stable")]):
        fold_of[group] = turn if turn < folds else np.argmin(held @ parts[group])
        held[fold_of[group]] += parts[group]
    return fold_of


def k_folds(table: Table, rows: Ints, folds: int, repeats: int, seed: int) -> Splits:
    """Stratified folds; fewer than asked if there are fewer rows or groups, and none of one."""
    random = np.random.default_rng(seed)
    folds = min(folds, int(units_of(table, rows).max()) + 1)
    tests = []
    for _ in range(repeats if folds > 1 else 0):
        fold_of = deal(table, rows, folds, random)
        tests += [rows[fold_of == fold] for fold in range(folds)]
    return Splits.of(rows, tests)


def hold_out(table: Table, rows: Ints, share: float, random: np.random.Generator) -> Ints:
    """A stratified `share` of the rows in whole units: at least one unit, and never all."""
    units = units_of(table, rows)
    size = int(units.max()) + 1
    wanted = min(max(round(share * size), 1), size - 1)
    chosen = np.zeros(size, dtype=bool)
    order = _by_class(units, table.labels[rows], random.permutation(size))
    evenly = (np.arange(wanted) + random.random()) * size / max(wanted, 1)
    chosen[order[evenly.astype(int)]] = True
    return rows[chosen[units]]


def _by_class(units: Longs, labels: Ints, order: Array) -> Array:
    """The units in `order`, gathered by the class of one of their rows."""
    label_of = np.empty(len(order), dtype=np.int16)
    label_of[units] = labels
    return order[np.argsort(label_of[order], kind="stable")]
