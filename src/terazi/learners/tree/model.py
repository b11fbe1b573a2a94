"""A grown tree."""

from dataclasses import dataclass

import numpy as np

from terazi.compute.arrays import Floats, Ints, offsets, shares
from terazi.compute.caching import cached_property
from terazi.data.schema import Schema
from terazi.data.table import Table
from terazi.learners.contract import Fitted
from terazi.learners.tree import sweeps, walking
from terazi.learners.tree.walking import Branches, Rows, Scratch
from terazi.learners.tree.workspace import LEAF, MANY_WAY, SUBSET, THRESHOLD
from terazi.learners.validation import length, require, shaped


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

    def check(self, schema: Schema) -> None:
        tree = self.branches
        size = length(self.counts)
        n_numeric = len(schema.numeric)
        shaped(self.counts, size, len(schema.classes), low=0, high=1e200)
        require(size and self.smoothing >= 0, "a tree is empty")
        shaped(tree.test, size, low=LEAF, high=SUBSET)
        shaped(tree.feature, size, low=0, high=max(len(schema.features) - 1, 0))
        shaped(tree.threshold, size)
        shaped(tree.members, length(tree.members))
        shaped(tree.subset, size, 2, low=0, high=len(tree.members))
        for links in (tree.first_child, tree.n_children):
            shaped(links, size, low=0, high=size)
        inner = np.flatnonzero(tree.test != LEAF)
        require(schema.features or not len(inner), "a tree tests a column that does not exist")
        test, feature = tree.test[inner], tree.feature[inner]
        levels = np.array([len(column.levels) for column in schema.features], dtype=int)[feature]
        require(((test == THRESHOLD) == (feature < n_numeric)).all(), "a test misfits its column")
        require(
            (tree.n_children[inner] == np.where(test == MANY_WAY, levels, 2)).all(),
            "branches are missing",
        )
        require(np.array_equal(inner, np.flatnonzero(tree.n_children)), "a leaf has branches")
        require((np.diff(tree.subset[tree.test == SUBSET]) > 0).all(), "a subset is empty")
        by_first = inner[np.argsort(tree.first_child[inner])]
        starts = 1 + offsets(tree.n_children[by_first])
        tiled = np.array_equal(starts, [*tree.first_child[by_first], size])
        require(tiled and (tree.first_child[inner] > inner).all(), "the nodes form no tree")
        below = np.add.reduceat(self.sizes, starts[:-1]) if len(inner) else np.empty(0)
        require(self.sizes[0] > 0 and (below > 0).all(), "a split has no rows")
        require(
            np.allclose(below, self.sizes[by_first], atol=0), "a node's rows are not its branches'"
        )
