"""Kernels that send rows down trees, a node at a time."""

from terazi.compute.arrays import Floats, Ints, Longs, Octets, RowNumbers
from terazi.compute.kernels import kernel, subroutine, unsigned, wide


@subroutine
def partition(
    rows: RowNumbers, start: int, end: int, bins: Octets, sides: Octets, spare: RowNumbers
) -> int:
    """Put first, in their order, the rows whose bin has 1 in `sides`. Give where the rest start."""
    n_left = unsigned(start)
    for place in range(unsigned(start), unsigned(end)):
        row = rows[place]
        goes_left = unsigned(sides[bins[row]])
        # Written to both sides, since a branch here could not be predicted.
        rows[n_left], spare[unsigned(place) - n_left] = row, row
        n_left += goes_left
    for place in range(unsigned(end) - n_left):
        rows[n_left + unsigned(place)] = spare[place]
    return wide(n_left)


@kernel
def add_scores(
    tree_starts: Longs, feature: Ints, first_child: Ints, left: Octets, value: Floats,
    bins: Octets, rows: RowNumbers, spare: RowNumbers, sides: Octets, spans: Longs, scores: Floats,
) -> None:  # fmt: skip
    """Add each tree's values to `scores[output, row]`. The trees take the outputs in turn."""
    for tree in range(len(tree_starts) - 1):
        root, line = tree_starts[tree], scores[tree % len(scores)]
        for row in range(len(line)):
            rows[row] = row
        spans[0, 0], spans[0, 1] = 0, len(line)
        for node in range(root, tree_starts[tree + 1]):
            start, end, child = spans[node - root, 0], spans[node - root, 1], first_child[node]
            if child:
                for byte in range(left.shape[1] if start < end else 0):
                    mask = left[node, byte]
                    for bit in range(8):
                        sides[unsigned(8 * byte + bit)] = mask >> bit & 1
                middle = partition(rows, start, end, bins[feature[node]], sides, spare)
                spans[child, 0], spans[child, 1] = start, middle
                spans[child + 1, 0], spans[child + 1, 1] = middle, end
            else:
                for place in range(unsigned(start), unsigned(end)):
                    line[rows[place]] += value[node]
