"""A grown tree."""

from dataclasses import dataclass

import numpy as np

from terazi.compute.arrays import Floats, Ints, Longs, shares
from terazi.compute.caching import cached_property
from terazi.data.table import Table
from terazi.learners.contract import Fitted
from terazi.learners.tree import sweeps, walking
from terazi.learners.tree.walking import Branches, Rows, Scratch

_ONE_ROOT = np.zeros(1, dtype=np.int64)


@dataclass(frozen=True, eq=False)
class Tree(Fitted):
    """`counts` holds each node's training weight by class."""

    structure = "tree"

    branches: Branches
    counts: Floats
    smoothing: float

    @cached_property
    def sizes(self) -> Floats:
        return _sizes(self.counts)

    @property
    def n_terms(self) -> int:
        return len(self.counts)

    def node_probabilities(self) -> Floats:
        return _shrunk(self.branches, self.counts, _ONE_ROOT, self.smoothing)

    def probabilities(self, table: Table, rows: Ints) -> Floats:
        return _summed(self.branches, self.counts, _ONE_ROOT, self.smoothing, table, rows)


def summed_probabilities(trees: list[Tree], table: Table, rows: Ints) -> Floats:
    """Of trees of one smoothing. They are walked together, as small ones take less than a call."""
    if len(trees) == 1:
        return trees[0].probabilities(table, rows)
    branches, roots = walking.joined([tree.branches for tree in trees])
    counts = np.concatenate([tree.counts for tree in trees])
    return _summed(branches, counts, roots[:-1], trees[0].smoothing, table, rows)


def _sizes(counts: Floats) -> Floats:
    return np.asarray(np.einsum("nc->n", counts))  # quicker than sum for few classes


def _shrunk(branches: Branches, counts: Floats, roots: Longs, smoothing: float) -> Floats:
    shrunk = np.empty_like(counts)
    shrunk[roots] = shares(counts[roots])
    sweeps.shrink(branches.first_child, branches.n_children, counts, float(smoothing), shrunk)
    return shrunk


def _summed(
    branches: Branches, counts: Floats, roots: Longs, smoothing: float, table: Table, rows: Ints
) -> Floats:
    result = np.zeros((len(rows), counts.shape[1]))
    data, scratch = Rows(table.numbers, table.codes, rows), Scratch.of_size(len(counts))
    values = _shrunk(branches, counts, roots, smoothing)
    walking.add_leaf_values(branches, roots, _sizes(counts), values, data, scratch, result)
    return result
