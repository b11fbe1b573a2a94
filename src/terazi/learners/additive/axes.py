"""The training rows' columns, binned for terms."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from terazi.compute.arrays import Array, Bools, Floats, Ints, Longs, totals
from terazi.data.table import Table
from terazi.learners.additive.model import Axis, NominalAxis, NumericAxis, Term
from terazi.learners.boosting.binning import Binning

Members = tuple[int, ...]
"""A term's one or two columns, as feature numbers."""


@dataclass(frozen=True, eq=False)
class BinnedColumns:
    """An axis for each feature, and `bins` [feature, row] for all of a table's rows."""

    axes: list[Axis]
    bins: Array

    @classmethod
    def of(
        cls, table: Table, most_bins: int, most_levels: int, within: Sequence[Axis] = ()
    ) -> "BinnedColumns":
        """A column that has an axis `within` is cut only where that is."""
        finer = {axis.feature: axis.cuts for axis in within if isinstance(axis, NumericAxis)}
        rows = table.all_rows
        axes: list[Axis] = []
        for feature, cuts in enumerate(Binning.fit(table, rows, most_bins).cuts):
            if feature in finer:
                cuts = np.unique(
                    np.append(finer[feature], np.inf)[finer[feature].searchsorted(cuts)]
                )
                cuts = cuts[np.isfinite(cuts)]
            values = table.numbers[feature]
            edges = np.hstack([np.fmin.reduce(values), cuts, np.fmax.reduce(values)])
            axes.append(NumericAxis(feature, edges))
        for feature, codes in enumerate(table.codes, len(table.numbers)):
            axes.append(NominalAxis(feature, _commonest(codes, most_levels)))
        bins = np.empty((len(axes), len(rows)), dtype=np.uint16)
        for axis in axes:
            bins[axis.feature] = axis.bins(table, rows)
        return cls(axes, bins)

    @property
    def sizes(self) -> Longs:
        return np.array([axis.size for axis in self.axes], dtype=np.int64)

    @property
    def ordered(self) -> Bools:
        return np.array([isinstance(axis, NumericAxis) for axis in self.axes])

    @property
    def varying(self) -> list[int]:
        return [feature for feature, bins in enumerate(self.bins) if bins.min() < bins.max()]

    def cells(self, members: Members) -> Array:
        """Each row's cell in a term."""
        cells = self.bins[members[0]]
        for feature in members[1:]:
            cells = cells * np.uint16(self.axes[feature].size) + self.bins[feature]
        return np.asarray(cells)

    def term(self, members: Members, effects: Floats, weights: Floats) -> Term:
        counts = totals(self.cells(members), weights, len(effects))
        return Term(tuple(self.axes[feature] for feature in members), effects, counts)


def _commonest(codes: Ints, most: int) -> Ints:
    counts = np.bincount(codes + 1)[1:]
    levels = np.argsort(-counts, kind="stable")[: min(most, np.count_nonzero(counts))]
    return np.sort(levels).astype(np.int32)
