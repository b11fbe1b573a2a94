"""Features as one byte a cell, the form in which boosting searches them."""

import math
from collections.abc import Set
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np

from terazi.compute.arrays import (
    Floats,
    Ints,
    Longs,
    Octets,
    RowNumbers,
    midpoints,
    offsets,
    row_blocks,
)
from terazi.compute.kernels import kernel, unsigned
from terazi.data.table import Table
from terazi.learners.common_levels import commonest_levels

BLANK_BIN = 0
MOST_BINS = 255
"""Beside the blank's."""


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
        cuts = numeric_cuts(table, rows, most_bins, wanted)
        levels = zip(table.codes, table.schema.level_counts, strict=True)
        return cls(cuts, [_level_bins(codes.take(rows), count) for codes, count in levels])

    @property
    def sizes(self) -> Longs:
        """Each feature's number of bins, the blank's included."""
        numeric = [len(cuts) + 2 for cuts in self.cuts]
        nominal = [int(bins.max(initial=0)) + 1 for bins in self.level_bins]
        return np.array(numeric + nominal, dtype=np.int64)

    @cached_property
    def _cuts_end_to_end(self) -> tuple[Floats, Longs]:
        starts = offsets([len(each) for each in self.cuts])
        closed = np.insert(np.concatenate([np.empty(0), *self.cuts]), starts[1:], np.inf)
        return closed, starts + np.arange(len(starts))

    def apply(self, table: Table, rows: Ints) -> Octets:
        """[feature, row]"""
        bins = np.empty((len(self.cuts) + len(self.level_bins), len(rows)), dtype=np.uint8)
        bin_numbers(table.numbers, rows.astype(np.uint32), *self._cuts_end_to_end, bins)
        for nominal, level_bins in enumerate(self.level_bins):
            # MISSING is -1, and so picks the appended bin.
            with_blank = np.append(level_bins, np.uint8(BLANK_BIN))
            bins[len(self.cuts) + nominal] = with_blank.take(table.codes[nominal].take(rows))
        return bins


@kernel
def bin_numbers(
    numbers: Floats, rows: RowNumbers, cuts: Floats, starts: Longs, bins: Octets
) -> None:
    """Fill the numeric features' lines of `bins`. A feature's `cuts` end in an infinite one."""
    for feature in range(len(starts) - 1):
        values, own = numbers[feature], cuts[starts[feature] : starts[feature + 1]]
        for place in range(len(rows)):
            value, below = values[rows[place]], 0
            # A binary search that finds a bit at a time, with no branch to mispredict.
            for bit in range(7, -1, -1):
                middle = ((2 * below + 1) << bit) - 1
                below = 2 * below + int(value > own[unsigned(min(middle, len(own) - 1))])
            bins[feature, place] = below + int(not math.isnan(value))


def numeric_cuts(
    table: Table, rows: Ints, most_bins: int, wanted: Set[int] | None = None
) -> list[Floats]:
    cuts = [np.empty(0)] * len(table.numbers)
    features = [each for each in range(len(cuts)) if wanted is None or each in wanted]
    # Many columns at once, since with few rows each call would cost more than its work.
    for block in row_blocks(len(features), len(rows)):
        values = table.numbers[features[block]].take(rows, axis=1)
        for feature, own in zip(features[block], _cuts(values, most_bins), strict=True):
            cuts[feature] = own
    return cuts


def _cuts(values: Floats, most_bins: int) -> list[Floats]:
    """For each line of `values`, which are sorted in place, cuts for bins of about equal counts.

    A very common value takes one bin, and leaves the rest to the others.
    """
    distinct, counts = _distinct(values)
    capped = counts
    for _ in range(4):
        capped = np.minimum(capped, capped.sum(axis=1, keepdims=True) / most_bins)
    running = np.cumsum(capped, axis=1)
    bins_filled = np.floor(running * most_bins / np.fmax(running[:, -1:], 1e-300))
    fills_a_bin = np.diff(bins_filled, axis=1, prepend=0)[:, :-1] > 0
    has_few = np.count_nonzero(counts, axis=1, keepdims=True) <= most_bins
    is_cut = (fills_a_bin | has_few) & (counts[:, 1:] > 0)
    points = midpoints(distinct[:, :-1][is_cut], distinct[:, 1:][is_cut])
    return [points[start:end] for start, end in pairwise(offsets(is_cut.sum(axis=1)).tolist())]


def _distinct(values: Floats) -> tuple[Floats, Floats]:
    """Each line's distinct values in order, and their counts, both padded with zeros."""
    values.sort(axis=1)
    is_last = ~np.isnan(values)
    is_last[:, :-1] &= values[:, :-1] != values[:, 1:]
    n_distinct = np.count_nonzero(is_last, axis=1, keepdims=True)
    used = np.arange(n_distinct.max(initial=1)) < n_distinct
    places = np.flatnonzero(is_last)
    distinct, ends = np.zeros((2, *used.shape))
    distinct[used], ends[used] = values.take(places), places % max(values.shape[1], 1) + 1
    return distinct, np.diff(ends, axis=1, prepend=0) * used


def _level_bins(codes: Ints, n_levels: int) -> Octets:
    commonest = commonest_levels(codes, MOST_BINS)
    bins = np.full(n_levels, BLANK_BIN, dtype=np.uint8)
    bins[np.sort(commonest)] = np.arange(1, len(commonest) + 1)
    return bins
