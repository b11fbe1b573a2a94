"""Kernels that send rows down a grown tree."""

import math
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from terazi.compute.arrays import MISSING, Bytes, Floats, Ints, Longs, offsets
from terazi.compute.kernels import inner, kernel, wide
from terazi.learners.tree.workspace import LEAF, MANY_WAY, SUBSET, THRESHOLD

BLANK = -1


class Branches(NamedTuple):
    """A tree's tests. Node 0 is the root; a node's children are consecutive and come after it.

    A THRESHOLD's first branch takes values up to `threshold`, a MANY_WAY has a branch a level, and
    a SUBSET's first branch takes the levels `members[subset[node, 0]:subset[node, 1]]`.
    """

    test: Bytes
    feature: Ints
    threshold: Floats
    first_child: Ints
    n_children: Ints
    subset: Ints
    members: Ints


def joined(trees: list[Branches]) -> tuple[Branches, Longs]:
    """Several trees as one run of nodes; and where each starts, and the last ends."""
    roots = offsets([len(tree.test) for tree in trees])
    first_members = offsets([len(tree.members) for tree in trees])
    together = Branches(*map(np.concatenate, zip(*trees, strict=True)))
    _renumber(together, roots, roots, first_members)
    return together, roots


def separated(together: Branches, roots: Longs, first_members: Longs) -> list[Branches]:
    """The reverse of `joined`. The trees take over the memory of `together`."""
    _renumber(together, roots, -roots, -first_members)
    spans = zip(pairwise(roots.tolist()), pairwise(first_members.tolist()), strict=True)
    return [
        Branches._make(
            [*(array[start:end] for array in together[:-1]), together.members[first:last]]
        )
        for (start, end), (first, last) in spans
    ]


def _renumber(together: Branches, roots: Longs, node_shifts: Longs, member_shifts: Longs) -> None:
    sizes = np.diff(roots)
    together.first_child[:] += node_shifts[:-1].repeat(sizes) * (together.test != LEAF)
    together.subset[:] += (member_shifts[:-1].repeat(sizes) * (together.test == SUBSET))[:, None]


class Rows(NamedTuple):
    numbers: Floats
    codes: Ints
    rows: Ints


class Scratch(NamedTuple):
    """Room for a walk: each array has a place a node."""

    nodes: Ints
    weights: Floats
    reached: Ints
    reached_weights: Floats

    @classmethod
    def of_size(cls, size: int) -> "Scratch":
        return cls(
            np.empty(size, np.int32), np.empty(size), np.empty(size, np.int32), np.empty(size)
        )


@inner
def branch_of(node: int, row: int, tree: Branches, numbers: Floats, codes: Ints) -> int:
    if tree.test[node] == THRESHOLD:
        value = numbers[tree.feature[node], row]
        return BLANK if math.isnan(value) else int(value > tree.threshold[node])
    code = codes[tree.feature[node] - len(numbers), row]
    if code == MISSING or tree.test[node] == MANY_WAY:
        return int(code)
    low, high = tree.subset[node, 0], tree.subset[node, 1]
    while high - low > 1:
        middle = (low + high) // 2
        low, high = (middle, high) if tree.members[middle] <= code else (low, middle)
    return int(tree.members[low] != code)


@inner
def walk(root: int, row: int, tree: Branches, sizes: Floats, data: Rows, scratch: Scratch) -> int:
    """List the leaves that a row reaches, with its share in each; give their number."""
    node, weight, waiting, count = wide(root), 1.0, 0, 0
    while True:
        if tree.test[node] == LEAF:
            scratch.reached[count], scratch.reached_weights[count] = node, weight
            count += 1
        else:
            first = wide(tree.first_child[node])
            branch = branch_of(node, row, tree, data.numbers, data.codes)
            if branch != BLANK:
                node = first + branch
                continue
            for child in range(first, first + tree.n_children[node]):
                if sizes[child] > 0:
                    scratch.nodes[waiting] = child
                    scratch.weights[waiting] = weight * sizes[child] / sizes[node]
                    waiting += 1
        if not waiting:
            return count
        waiting -= 1
        node, weight = wide(scratch.nodes[waiting]), scratch.weights[waiting]


@kernel
def add_leaf_values(
    trees: Branches, roots: Longs, sizes: Floats, values: Floats, data: Rows, scratch: Scratch,
    out: Floats,
) -> None:  # fmt: skip
    """Add to each row's line of `out` the `values` of the leaves that it reaches from `roots`."""
    for root in roots:
        for index in range(len(data.rows)):
            for place in range(walk(root, wide(data.rows[index]), trees, sizes, data, scratch)):
                leaf, share = scratch.reached[place], scratch.reached_weights[place]
                for label in range(values.shape[1]):
                    out[index, label] += share * values[leaf, label]


@kernel
def add_leaf_counts(
    tree: Branches, sizes: Floats, labels: Ints, weights: Floats, data: Rows, scratch: Scratch,
    out: Floats,
) -> None:  # fmt: skip
    """Add each row's weight to its class in the leaves that it reaches."""
    for row in data.rows:
        for place in range(walk(wide(0), wide(row), tree, sizes, data, scratch)):
            out[scratch.reached[place], labels[row]] += (
                scratch.reached_weights[place] * weights[row]
            )
