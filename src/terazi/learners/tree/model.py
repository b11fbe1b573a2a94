"""A grown tree."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from terazi.arrays import Floats, Ints, shares
from terazi.data.table import Table
from terazi.learners.contract import Fitted
from terazi.learners.tree import sweeps, walking
from terazi.learners.tree.walking import Branches, Rows, Scratch


@dataclass(frozen=True, eq=False)
class Tree(Fitted):
    """`counts` holds each node's training weight by class."""

    branches: Branches
    counts: Floats
    smoothing: float

    @cached_property
    def sizes(self) -> Floats:
        return np.asarray(self.counts.sum(axis=1))

    @cached_property
    def node_probabilities(self) -> Floats:
        shrunk = np.empty_like(self.counts)
        shrunk[0] = shares(self.counts[0])
        first_child, n_children = self.branches.first_child, self.branches.n_children
        sweeps.shrink(first_child, n_children, self.counts, float(self.smoothing), shrunk)
        return shrunk

    def probabilities(self, table: Table, rows: Ints) -> Floats:
        result = np.zeros((len(rows), self.counts.shape[1]))
        data, scratch = Rows(table.numbers, table.codes, rows), Scratch.of_size(len(self.counts))
        values = self.node_probabilities
        walking.add_leaf_values(self.branches, self.sizes, values, data, scratch, result)
        return result
