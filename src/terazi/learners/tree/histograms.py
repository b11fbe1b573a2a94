"""Kernels that sum a node's rows by level and class."""

import numpy as np

from terazi.compute.arrays import Array
from terazi.compute.kernels import inner, kernel, wide
from terazi.compute.simd import lowest_bit
from terazi.learners.tree.workspace import Work

COPIES = 4


@inner
def _cell(bins: Array, rows: Array, local: Array, entry: int, width: int) -> int:
    return wide(bins[rows[np.uint32(entry)]]) * width + wide(local[np.uint32(entry)])


@inner
def fill(bins: Array, n_levels: int, start: int, end: int, width: int, work: Work) -> None:
    """Add the node's rows to the histogram, and mark their levels in `work.seen`."""
    histogram, seen, local = work.histogram, work.seen, work.local
    rows, weights, cells = work.rows[start:end], work.weights[start:end], n_levels * width
    if len(rows) < 2 * cells:
        first_word = 0
        for entry in range(len(rows)):
            level = wide(bins[rows[entry]])
            histogram[np.uint32(level * width + local[entry])] += weights[entry]
            if n_levels <= 32:
                first_word |= 1 << level
            else:
                seen[level >> 5] |= 1 << (level & 31)
        seen[0] |= first_word
        return
    # Sums into one cell must wait for each other, so rows take turns among copies of the histogram.
    whole = len(rows) - len(rows) % COPIES
    for entry in range(0, whole, COPIES):
        a = np.uint32(_cell(bins, rows, local, entry, width))
        b = np.uint32(_cell(bins, rows, local, entry + 1, width) + cells)
        c = np.uint32(_cell(bins, rows, local, entry + 2, width) + 2 * cells)
        d = np.uint32(_cell(bins, rows, local, entry + 3, width) + 3 * cells)
        histogram[a], histogram[b], histogram[c], histogram[d] = (
            histogram[a] + weights[np.uint32(entry)],
            histogram[b] + weights[np.uint32(entry + 1)],
            histogram[c] + weights[np.uint32(entry + 2)],
            histogram[d] + weights[np.uint32(entry + 3)],
        )
    for entry in range(whole, len(rows)):
        histogram[_cell(bins, rows, local, entry, width)] += weights[entry]
    for level in range(n_levels):
        weight = 0.0
        for cell in range(level * width, (level + 1) * width):
            for copy in range(1, COPIES):
                histogram[np.uint32(cell)] += histogram[np.uint32(cell + copy * cells)]
                histogram[np.uint32(cell + copy * cells)] = 0.0
            weight += histogram[np.uint32(cell)]
        seen[level >> 5] |= wide(weight > 0) << (level & 31)


@inner
def tally(bins: Array, n_values: int, start: int, end: int, width: int, work: Work) -> int:
    """Fill the histogram, `work.known`, and the list of levels that occur; give their number."""
    histogram, seen, known = work.histogram, work.seen, work.known
    fill(bins, n_values + 1, start, end, width, work)
    for label in range(width):
        known[label] = work.totals[label] - histogram[label]
        histogram[label] = 0.0
    seen[0] &= -2
    count = 0
    for word in range((n_values >> 5) + 1):
        bits = seen[word]
        seen[word] = 0
        while bits:
            work.levels[count] = word * 32 + lowest_bit(bits)
            bits &= bits - 1
            count += 1
    return count


@inner
def clear(count: int, width: int, work: Work) -> None:
    for index in range(count):
        base = work.levels[index] * width
        for label in range(width):
            work.histogram[base + label] = 0.0


@inner
def order_levels(count: int, width: int, label: int, work: Work) -> None:
    """Sort the levels into `work.order` by their share of one class (Shell's sort)."""
    order, keys = work.order, work.order_keys
    for index in range(count):
        level = work.levels[index]
        weight = 0.0
        for other in range(width):
            weight += work.histogram[level * width + other]
        order[index], keys[index] = level, work.histogram[level * width + label] / weight
    gap = count
    while gap > 1:
        gap = gap // 3 + 1
        for index in range(gap, count):
            level, key, place = order[index], keys[index], index
            while place >= gap and keys[place - gap] > key:
                order[place], keys[place] = order[place - gap], keys[place - gap]
                place -= gap
            order[place], keys[place] = level, key


@kernel
def put_levels_in_order(count: int, width: int, label: int, work: Work) -> None:
    """`order_levels`, for a caller in Python."""
    order_levels(count, width, label, work)
