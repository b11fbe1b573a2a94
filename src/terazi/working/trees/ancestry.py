"""Who is above and below each node of a tree that is being pruned."""

from terazi.data.schema import Schema
from terazi.learners.conditions import Condition
from terazi.learners.tree.paths import branch_conditions
from terazi.learners.tree.walking import Branches
from terazi.working.trees.descriptions import tests_of


class Ancestry:
    def __init__(self, tree: Branches, schema: Schema) -> None:
        self._schema = schema
        self._above: dict[int, tuple[int, Condition]] = {}
        self.children: dict[int, list[int]] = {}
        for node in range(len(tree.test)):
            conditions = branch_conditions(tree, node, schema)
            self.children[node] = list(conditions)
            self._above |= {child: (node, each) for child, each in conditions.items()}

    def tests(self, node: int) -> list[str]:
        """From the root down to it."""
        path = []
        while node:
            node, condition = self._above[node]
            path.append(condition)
        return tests_of(reversed(path), self._schema)

    def splits_from_below(self) -> list[int]:
        """Each node that has children, after those below it."""
        order, waiting = [], [0]
        while waiting:
            if children := self.children[node := waiting.pop()]:
                order.append(node)
                waiting += children
        return order[::-1]

    def raise_branch(self, node: int, child: int) -> None:
        """The node takes its child's test and children."""
        self.children[node] = self.children[child]
        for each in self.children[node]:
            self._above[each] = (node, self._above[each][1])
