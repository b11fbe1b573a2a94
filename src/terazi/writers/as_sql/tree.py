"""A tree, in which a blank goes down every branch with that branch's share of the training rows.

A node is thus a sum over its branches. Each is printed once, behind a CASE that skips it for the
rows that go another way. Engines limit how deep CASEs nest, so a tall tree is cut into parts, which
are added up: each is weighted by the share of the row that reaches it.
"""

from collections.abc import Iterable
from typing import NamedTuple

from terazi.compute.arrays import Floats
from terazi.learners.conditions import Condition
from terazi.learners.tree.model import Tree
from terazi.learners.tree.paths import branch_conditions
from terazi.writers.as_sql import _limits
from terazi.writers.as_sql._columns import Columns
from terazi.writers.as_sql._conditions import Tests
from terazi.writers.as_sql._engines import Engine
from terazi.writers.as_sql._maths import greatest, sums_of_trees
from terazi.writers.as_sql._syntax import Value, any_of, case, if_else, minus, number, times, total

NEGLIGIBLE = 1e-13
"""Leaves whose values are this close need no test to tell them apart."""


def probabilities(model: Tree, columns: Columns) -> list[Value]:
    return mean_of_trees([model], columns)


def mean_of_trees(trees: list[Tree], columns: Columns) -> list[Value]:
    query, tests, n_classes = columns.query, Tests(columns), trees[0].counts.shape[1]
    labels = _written_classes(n_classes)
    terms: list[list[Value]] = [[] for _ in labels]
    for tree, writer in zip(trees, tree_writers(trees, tests, query.engine), strict=True):
        shares = tree.node_probabilities()
        for of_class, label in zip(terms, labels, strict=True):
            of_class.append(query.frozen(writer.expectation(shares[:, label])))
    means = [query.named(times(1 / len(trees), each)) for each in sums_of_trees(query, terms)]
    return [greatest(query, [minus(1, means[0]), 0]), *means] if n_classes == 2 else means


def _written_classes(n_classes: int) -> list[int]:
    return [1] if n_classes == 2 else list(range(n_classes))


def tree_writers(trees: list[Tree], tests: Tests, engine: Engine) -> list["TreeWriter"]:
    """A writer for each tree, unless together they are too large."""
    _limits.check_tree_nodes(engine, sum(tree.n_terms for tree in trees))  # a quick first count
    writers = [TreeWriter(tree, tests, engine.tree_height) for tree in trees]
    labels = _written_classes(trees[0].counts.shape[1])
    n_written = sum(
        writer.n_written(shares)
        for tree, writer in zip(trees, writers, strict=True)
        for shares in tree.node_probabilities().T[labels]
    )
    _limits.check_tree_nodes(engine, n_written)
    return writers


class Passage(NamedTuple):
    """What a value must meet to get through, and the share of a blank that does."""

    condition: Condition
    share: float


class TreeWriter:
    """No part of the tree has more than `most_height` tests inside one another."""

    def __init__(self, tree: Tree, tests: Tests, most_height: int) -> None:
        self._tests, sizes = tests, tree.sizes.tolist()
        self._branches = [
            {
                child: Passage(condition, sizes[child] and sizes[child] / size)
                for child, condition in branch_conditions(tree.branches, node, tests.schema).items()
            }
            for node, size in enumerate(sizes)
        ]
        self._parts = self._routes(self._part_roots(most_height))

    def _part_roots(self, most_height: int) -> set[int]:
        heights = [0] * len(self._branches)
        for node, branches in reversed(list(enumerate(self._branches))):
            below = (heights[child] % most_height + 1 for child in branches)
            heights[node] = max(below, default=0)
        return {node for node, height in enumerate(heights) if node and height == most_height}

    def _routes(self, ends: set[int]) -> dict[int, list[Passage]]:
        """From the root to each of these nodes, with all the tests of one column as one."""
        routes: dict[int, dict[int, Passage]] = {0: {}}
        for node, branches in enumerate(self._branches[: max(ends, default=0)]):
            for child, (condition, share) in branches.items():
                earlier = routes[node].get(condition.feature, Passage(condition, 1.0))
                passage = Passage(earlier.condition.narrowed(condition), earlier.share * share)
                routes[child] = {**routes[node], condition.feature: passage}
        return {node: list(routes[node].values()) for node in sorted(ends)}

    def expectation(self, values: Floats) -> Value:
        """The mean of `values`, which has one for each node, over the leaves that a row reaches."""
        settled = self._settled(values)
        parts = (
            self._reached(route, self._node(node, settled))
            for node, route in self._parts.items()
            if node not in settled
        )
        return total([self._node(0, settled), *parts])

    def n_written(self, values: Floats) -> int:
        """How many nodes the `expectation` of these values has."""
        settled = self._settled(values)
        return 1 + sum(len(each) for node, each in enumerate(self._branches) if node not in settled)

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
            self._reached([passage], self._node(child, settled))
            for child, passage in branches.items()
            if child not in settled and child not in self._parts
        ]
        leaves = [(each, settled[child]) for child, each in branches.items() if settled.get(child)]
        whens = [(self._tests.holds(passage.condition), value) for passage, value in leaves]
        for_a_blank = sum(passage.share * value for passage, value in leaves)
        if len(leaves) == len(branches):
            return case(whens, for_a_blank)
        if leaves:
            is_blank = self._tests.is_blank(leaves[0][0].condition.feature)
            terms.insert(0, case([*whens, (is_blank, for_a_blank)], 0))
        return total(terms)

    def _reached(self, route: Iterable[Passage], value: Value) -> Value:
        """`value` times the share of a row that gets through."""
        turned_away, factors = [], []
        for condition, share in route:
            turned_away.append(self._tests.fails(condition))
            factors.append(if_else(self._tests.is_blank(condition.feature), share, 1))
        return if_else(any_of(turned_away), 0, times(times(*factors), value))
