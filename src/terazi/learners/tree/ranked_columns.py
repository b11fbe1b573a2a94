"""A table's columns as ranks, the form in which the grower searches them."""

from dataclasses import dataclass

import numpy as np

from terazi.compute.arrays import Array, Floats, Longs, offsets
from terazi.compute.kernels import kernel
from terazi.data.table import Table
from terazi.learners.tree.workspace import BLANK_RANK, RANK_SHIFT, ROW_BITS

MOST_HISTOGRAM_VALUES = 255
MOST_IF_ROWS_ABOUND, ROWS_A_CELL = 1023, 16
"""A sorted column is partitioned at every node, even those of a forest that never look at it."""


@dataclass(frozen=True, eq=False)
class Ranked:
    """A table's columns by rank, shared by all splits.

    Numeric column c's different values are `values[starts[c]:starts[c + 1]]`, in order.
    """

    bins: Array
    keys: Longs
    slot: Longs
    values: Floats
    starts: Longs
    labels: Array
    x_log_x: Floats


def rank_columns(table: Table) -> Ranked:
    rows, n_numeric = np.arange(table.n_rows), len(table.numbers)
    tags = table.labels.astype(np.int64) << ROW_BITS | rows
    # Untouched lines of these cost no memory.
    bins = np.empty((n_numeric + len(table.codes), table.n_rows), dtype=np.uint16)
    keys = np.empty((n_numeric, table.n_rows), dtype=np.int64)
    bins[: len(table.codes)] = table.codes + 1
    n_bins, n_keys, slot, values = len(table.codes), 0, [], []
    well_filled = table.n_rows // (ROWS_A_CELL * table.n_classes)
    most_values = max(MOST_HISTOGRAM_VALUES, min(well_filled, MOST_IF_ROWS_ABOUND))
    for numbers in table.numbers:
        ordered = np.sort(numbers)
        known = ordered[: ordered.searchsorted(np.nan)]
        is_new = np.concatenate(([True], known[1:] != known[:-1]))[: len(known)]
        values.append(known[is_new])
        if len(values[-1]) <= most_values:
            _bin_numbers(numbers, values[-1], bins[n_bins])
            slot.append(n_bins)
            n_bins += 1
        else:
            ranks = np.full(table.n_rows, BLANK_RANK)
            ranks[: len(known)] = np.cumsum(is_new) - 1
            keys[n_keys] = ranks << RANK_SHIFT | tags[np.argsort(numbers)]
            if len(values[-1]) < table.n_rows:
                keys[n_keys].sort()  # equal values in order of row, whatever else the table holds
            slot.append(~n_keys)
            n_keys += 1
    return Ranked(
        bins[:n_bins],
        keys[:n_keys],
        np.array([*slot, *range(len(table.codes))], dtype=np.int64),
        np.concatenate([np.empty(0), *values]),
        offsets([len(each) for each in values]),
        table.labels.astype(np.uint16),
        np.append(0, (rows + 1) * np.log2(rows + 1)),
    )


@kernel
def _bin_numbers(numbers: Floats, values: Floats, bins: Array) -> None:
    """1 + each number's place among the sorted `values`, or 0 for NaN."""
    for row in range(len(numbers)):
        value, place = numbers[row], 0
        for other in range(len(values)):  # counting is vectorised, and so beats bisection
            place += int(values[other] <= value)
        bins[row] = place
