"""Features as one byte a cell, the form in which boosting searches them."""

from collections.abc import Set
from dataclasses import dataclass

import numpy as np

from terazi.compute.arrays import Floats, Ints, Longs, Octets, midpoints, offsets
from terazi.data.table import Table

BLANK_BIN = 0
MOST_BINS = 255
"""Beside the blank's."""
_NO_GAPS = np.empty((2, 0))


@dataclass(frozen=True, eq=False)
class Binning:
    """Bin 0 holds blanks. A number's bin is 1 more than the `cuts` that it is above.

    `level_bins` has each level's bin. A level that has none of its own, since the training rows
    lack it or it is too rare, counts as a blank.
    """

    cuts: list[Floats]
    level_bins: list[Octets]

    @classmethod
    def fit(
        cls, table: Table, rows: Ints, most_bins: int = MOST_BINS, wanted: Set[int] | None = None
    ) -> "Binning":
        """If only some features are `wanted`, the other numeric ones get no cuts."""
        gaps = [
            _gaps(values.take(rows), most_bins) if wanted is None or feature in wanted else _NO_GAPS
            for feature, values in enumerate(table.numbers)
        ]
        # All at once, since on a small table each call would cost more than its work.
        points = midpoints(*np.hstack([_NO_GAPS, *gaps]))
        cuts = np.split(points, offsets([each.shape[1] for each in gaps])[1:])[:-1]
        levels = zip(table.codes, table.schema.level_counts, strict=True)
        return cls(cuts, [_level_bins(codes.take(rows), count) for codes, count in levels])

    @property
    def sizes(self) -> Longs:
        """Each feature's number of bins, the blank's included."""
        numeric = [len(cuts) + 2 for cuts in self.cuts]
        nominal = [int(bins.max(initial=0)) + 1 for bins in self.level_bins]
        return np.array(numeric + nominal, dtype=np.int64)

    def apply(self, table: Table, rows: Ints) -> Octets:
        """[feature, row]"""
        bins = np.empty((len(self.cuts) + len(self.level_bins), len(rows)), dtype=np.uint8)
        uncut = np.flatnonzero([not len(cuts) for cuts in self.cuts])
        bins[uncut] = ~np.isnan(table.numbers[uncut[:, None], rows])
        for feature, cuts in enumerate(self.cuts):
            if not len(cuts):
                continue
            values = table.numbers[feature].take(rows)
            bins[feature] = (cuts.searchsorted(values) + 1) * ~np.isnan(values)
        for nominal, level_bins in enumerate(self.level_bins):
            # MISSING is -1, and so picks the appended bin.
            with_blank = np.append(level_bins, np.uint8(BLANK_BIN))
            bins[len(self.cuts) + nominal] = with_blank.take(table.codes[nominal].take(rows))
        return bins


def _gaps(values: Floats, most_bins: int) -> Floats:
    """The values below and above each cut [2, cut], for bins of about equal counts.

    A very common value takes one bin, and leaves the rest to the others.
    """
    distinct, counts = np.unique(values[~np.isnan(values)], return_counts=True)
    if len(distinct) <= most_bins:
        return np.array([distinct[:-1], distinct[1:]])
    capped = counts.astype(np.float64)
    for _ in range(4):
        capped = np.minimum(capped, capped.sum() / most_bins)
    running = np.cumsum(capped)
    gaps = np.unique(running.searchsorted(running[-1] * np.arange(1, most_bins) / most_bins))
    gaps = gaps[gaps < len(distinct) - 1]
    return np.array([distinct[gaps], distinct[gaps + 1]])


def _level_bins(codes: Ints, n_levels: int) -> Octets:
    counts = np.bincount(codes + 1, minlength=n_levels + 1)[1:]
    commonest = np.argsort(-counts, kind="stable")[: min(MOST_BINS, np.count_nonzero(counts))]
    bins = np.full(n_levels, BLANK_BIN, dtype=np.uint8)
    bins[np.sort(commonest)] = np.arange(1, len(commonest) + 1)
    return bins
