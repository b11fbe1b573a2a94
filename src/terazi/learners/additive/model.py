"""The fitted model: an intercept, and terms that are looked up and added."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from terazi.compute.arrays import Bools, Floats, Ints, Longs, shares, softmax
from terazi.data.table import Table
from terazi.learners.contract import Fitted


@dataclass(frozen=True, eq=False)
class NumericAxis:
    """Bin 0 holds blanks, and a number's bin is 1 more than the `cuts` that it is above.

    `edges` are the lowest training value, the cuts, and the highest training value.
    """

    feature: int
    edges: Floats

    @property
    def cuts(self) -> Floats:
        return self.edges[1:-1]

    @property
    def size(self) -> int:
        return len(self.edges)

    def bins(self, table: Table, rows: Ints) -> Longs:
        values = table.numbers[self.feature].take(rows)
        return np.asarray((self.cuts.searchsorted(values) + 1) * ~np.isnan(values))


@dataclass(frozen=True, eq=False)
class NominalAxis:
    """Each of `levels` has a bin, from 1. Bin 0 holds blanks and all other levels."""

    feature: int
    levels: Ints

    @property
    def size(self) -> int:
        return len(self.levels) + 1

    def bins(self, table: Table, rows: Ints) -> Longs:
        nominal = self.feature - len(table.numbers)
        # MISSING is -1, and so picks the extra place at the end.
        level_bins = np.zeros(table.schema.level_counts[nominal] + 1, dtype=np.int64)
        level_bins[self.levels] = np.arange(1, self.size)
        return np.asarray(level_bins.take(table.codes[nominal].take(rows)))


Axis = NumericAxis | NominalAxis


@dataclass(frozen=True, eq=False)
class Term:
    """A table over the bins of one column, or of two with the second changing faster.

    `effects` is [cell, output], and `counts` has the training rows' weight in each cell.
    """

    axes: tuple[Axis, ...]
    effects: Floats
    counts: Floats

    @property
    def shape(self) -> tuple[int, ...]:
        return tuple(axis.size for axis in self.axes)

    @cached_property
    def _shares(self) -> Floats:
        total = self.counts.sum()
        return self.counts / total if total else shares(self.counts)

    @cached_property
    def mean(self) -> Floats:
        """[output], over the training rows."""
        return np.asarray(self._shares @ self.effects)

    @cached_property
    def strength(self) -> float:
        """How far it moves a training row from the mean, on average over them and the outputs."""
        return float((self._shares @ np.abs(self.effects - self.mean)).sum()) / len(self.mean)

    def cells(self, table: Table, rows: Ints) -> Longs:
        bins = [axis.bins(table, rows) for axis in self.axes]
        return np.asarray(np.ravel_multi_index(bins, self.shape))


@dataclass(frozen=True, eq=False)
class AdditiveModel(Fitted):
    """Each class has an output, but two classes have only the second's, and the first scores 0.

    Probabilities are the softmax of the scores, over the classes `present` in training.
    """

    structure = "additive"

    intercept: Floats
    terms: list[Term]
    present: Bools

    @property
    def n_terms(self) -> int:
        return sum(term.effects.size for term in self.terms)

    def scores(self, table: Table, rows: Ints) -> Floats:
        """[row, output]"""
        scores = np.tile(self.intercept, (len(rows), 1))
        for term in self.terms:
            scores += term.effects.take(term.cells(table, rows), axis=0)
        return scores

    def probabilities(self, table: Table, rows: Ints) -> Floats:
        return softmax(np.where(self.present, self.by_class(self.scores(table, rows)), -np.inf))

    def by_class(self, scores: Floats) -> Floats:
        """[row, output] as [row, class]."""
        return np.pad(scores, ((0, 0), (len(self.present) - len(self.intercept), 0)))


def n_outputs(n_classes: int) -> int:
    return 1 if n_classes == 2 else n_classes
