"""The training rows' columns, binned for terms."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from terazi.compute.arrays import Array, Bools, Floats, Longs, totals
from terazi.data.table import Table
from terazi.learners.additive.model import Axis, NominalAxis, NumericAxis, Term
from terazi.learners.boosting.binning import Binning, numeric_cuts
from terazi.learners.common_levels import commonest_levels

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
        all_cuts = [
            _among(cuts, finer[feature]) if feature in finer else cuts
            for feature, cuts in enumerate(numeric_cuts(table, rows, most_bins))
        ]
        lowest, highest = (
            extreme.reduce(table.numbers, axis=1, keepdims=True) for extreme in (np.fmin, np.fmax)
        )
        axes: list[Axis] = [
            NumericAxis(feature, np.concatenate(edges))
            for feature, edges in enumerate(zip(lowest, all_cuts, highest, strict=True))
        ]
        bins = np.empty((len(axes) + len(table.codes), len(rows)), dtype=np.uint16)
        bins[: len(axes)] = Binning(all_cuts, []).apply(table, rows)
        for feature, codes in enumerate(table.codes, len(axes)):
            levels = np.sort(commonest_levels(codes, most_levels)).astype(np.int32)
            axes.append(NominalAxis(feature, levels))
            bins[feature] = axes[feature].bins(table, rows)
        return cls(axes, bins)

    @cached_property
    def sizes(self) -> Longs:
        return np.array([axis.size for axis in self.axes], dtype=np.int64)

    @cached_property
    def ordered(self) -> Bools:
        return np.array([isinstance(axis, NumericAxis) for axis in self.axes])

    @property
    def varying(self) -> Longs:
        return np.flatnonzero(self.bins.min(axis=1) < self.bins.max(axis=1))

    def cells(self, members: Longs) -> Array:
        """Each row's cell in a term, or [term, row] from `members` [term, member]."""
        cells = self.bins[members[..., 0]]
        if members.shape[-1] == 2:
            second = members[..., 1]
            cells = cells * self.sizes[second, None].astype(np.uint16) + self.bins[second]
        return np.asarray(cells)

    def term(self, members: Members, effects: Floats, weights: Floats) -> Term:
        counts = totals(self.cells(np.array(members)), weights, len(effects))
        return Term(tuple(self.axes[feature] for feature in members), effects, counts)


def _among(cuts: Floats, finer: Floats) -> Floats:
    """Each of the `cuts` moved up to the next of the `finer` ones, if there is one."""
    is_taken = np.zeros(len(finer) + 1, dtype=bool)
    is_taken[finer.searchsorted(cuts)] = True
    return finer[is_taken[:-1]]
