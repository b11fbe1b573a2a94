"""A grown tree."""

from dataclasses import dataclass

import numpy as np

from terazi.compute.arrays import Floats, Ints, shares
from terazi.compute.caching import cached_property
from terazi.data.table import Table
from terazi.learners.contract import Fitted
from terazi.learners.tree import sweeps, walking
from terazi.learners.tree.walking import Branches, Rows, Scratch


@dataclass(frozen=True, eq=False)
class Tree(Fitted):
    """`counts` holds each node's training weight by class."""

    structure = "tree"

    branches: Branches
    counts: Floats
    smoothing: float

    @cached_property
    def sizes(self) -> Floats:
        return np.asarray(np.einsum("nc->n", self.counts))  # quicker than sum for few classes

    @property
    def n_terms(self) -> int:
        return len(self.counts)

    def node_probabilities(self) -> Floats:
        shrunk = np.empty_like(self.counts)
        shrunk[0] = shares(self.counts[0])
        first_child, n_children = self.branches.first_child, self.branches.n_children
        sweeps.shrink(first_child, n_children, self.counts, float(self.smoothing), shrunk)
        return shrunk

    def probabilities(self, table: Table, rows: Ints) -> Floats:
        result = np.zeros((len(rows), self.counts.shape[1]))
        data = Rows(table.numbers, table.codes, rows)
        scratch = Scratch.of_size(len(self.counts))
        walking.add_leaf_values(
            self.branches, self.sizes, self.node_probabilities(), data, scratch, result
        )
        return result
