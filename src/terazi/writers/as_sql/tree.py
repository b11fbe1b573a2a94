"""A tree, in which a blank goes down every branch with that branch's share of the training rows.

A node is thus a sum over its branches. Each is printed once, behind a CASE that skips it for the
rows that go another way. Engines limit how deep CASEs nest, so a tall tree is cut into parts, which
are added up: each is weighted by the share of the row that reaches it.
"""

from collections.abc import Iterable
from functools import reduce

import numpy as np

from terazi.compute.arrays import Floats
from terazi.learners.conditions import Condition
from terazi.learners.tree.model import Tree
from terazi.learners.tree.paths import branch_conditions
from terazi.writers.as_sql import _limits
from terazi.writers.as_sql._columns import Columns
from terazi.writers.as_sql._conditions import Tests
from terazi.writers.as_sql._maths import greatest
from terazi.writers.as_sql._syntax import Value, any_of, case, if_else, minus, number, times, total

NEGLIGIBLE = 1e-13
"""Leaves whose values are this close need no test to tell them apart."""


def probabilities(model: Tree, columns: Columns) -> list[Value]:
    return mean_of_trees([model], columns)


def mean_of_trees(trees: list[Tree], columns: Columns) -> list[Value]:
    query, tests, n_classes = columns.query, Tests(columns), trees[0].counts.shape[1]
    labels = [1] if n_classes == 2 else list(range(n_classes))
    _limits.check_nodes(sum(tree.n_terms for tree in trees) * len(labels))
    terms: list[list[Value]] = [[] for _ in labels]
    for tree in trees:
        writer, shares = TreeWriter(tree, tests, query.engine.tree_height), tree.node_probabilities()
        for of_class, label in zip(terms, labels, strict=True):
            of_class.append(query.frozen(writer.expectation(shares[:, label])))
    means = [query.named(times(1 / len(trees), total(of_class))) for of_class in terms]
    return [greatest(query, [minus(1, means[0]), 0]), *means] if n_classes == 2 else means


class TreeWriter:
    """No part of the tree has more than `most_height` tests inside one another."""

    def __init__(self, tree: Tree, tests: Tests, most_height: int) -> None:
        self._tests, self._sizes = tests, tree.sizes.tolist()
        self._branches = [
            branch_conditions(tree.branches, node, tests.schema) for node in range(tree.n_terms)
        ]
        self._parents = {child: node for node, each in enumerate(self._branches) for child in each}
        self._part_roots: set[int] = set()
        heights = [0] * tree.n_terms
        for node in reversed(range(1, tree.n_terms)):
            if heights[node] == most_height:
                self._part_roots.add(node)
            else:
                parent = self._parents[node]
                heights[parent] = max(heights[parent], heights[node] + 1)

    def expectation(self, values: Floats) -> Value:
        """The mean of `values`, which has one for each node, over the leaves that a row reaches."""
        settled = self._settled(values)
        parts = (
            self._reached(self._path(node), self._node(node, settled))
            for node in sorted(self._part_roots)
            if node not in settled
        )
        return total([self._node(0, settled), *parts])

    def _settled(self, values: Floats) -> dict[int, float]:
        """The value of each leaf, and of each node whose leaves all agree."""
        settled: dict[int, float] = {}
        for node, branches in reversed(list(enumerate(self._branches))):
            below = [settled[child] for child in branches if child in settled]
            if not branches:
                settled[node] = float(values[node])
            elif len(below) == len(branches) and max(below) - min(below) <= NEGLIGIBLE:
                settled[node] = below[0]
        return settled

    def _node(self, node: int, settled: dict[int, float]) -> Value:
        if node in settled:
            return number(settled[node])
        branches = self._branches[node]
        terms = [
            self._reached([child], self._node(child, settled))
            for child in branches
            if child not in settled and child not in self._part_roots
        ]
        if leaves := [child for child in branches if settled.get(child)]:
            mean = sum(self._share(leaf) * settled[leaf] for leaf in leaves)
            whens = [(self._tests.holds(branches[leaf]), settled[leaf]) for leaf in leaves]
            if len(leaves) == len(branches):
                return case(whens, mean)
            is_blank = self._tests.is_blank(branches[leaves[0]].feature)
            terms.insert(0, case([*whens, (is_blank, mean)], 0))
        return total(terms)

    def _reached(self, path: Iterable[int], value: Value) -> Value:
        """`value` times the share of a row that goes through each of these nodes."""
        by_feature: dict[int, list[int]] = {}
        for node in path:
            by_feature.setdefault(self._condition(node).feature, []).append(node)
        turned_away, factors = [], []
        for feature, nodes in by_feature.items():
            condition = reduce(Condition.narrowed, map(self._condition, nodes))
            turned_away.append(self._tests.fails(condition))
            share = float(np.prod([self._share(node) for node in nodes]))
            factors.append(if_else(self._tests.is_blank(feature), share, 1))
        return if_else(any_of(turned_away), 0, times(times(*factors), value))

    def _path(self, node: int) -> list[int]:
        path = []
        while node:
            path.append(node)
            node = self._parents[node]
        return path[::-1]

    def _condition(self, node: int) -> Condition:
        return self._branches[self._parents[node]][node]

    def _share(self, node: int) -> float:
        return float(self._sizes[node] and self._sizes[node] / self._sizes[self._parents[node]])
