"""A grown tree."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from terazi.compute.arrays import Floats, Ints, offsets, shares
from terazi.compute.caching import cached_property
from terazi.data.schema import Schema
from terazi.data.table import Table
from terazi.learners.contract import Fitted
from terazi.learners.explaining import Explanation, View
from terazi.learners.rules.conditions import Condition, merged, word
from terazi.learners.rules.writing import Rule
from terazi.learners.tree import sweeps, walking
from terazi.learners.tree.paths import branch_conditions, descend, leaf_paths, parent_on
from terazi.learners.tree.sql import tree_sql
from terazi.learners.tree.steps import gain_tables
from terazi.learners.tree.walking import Branches, Rows, Scratch
from terazi.learners.tree.workspace import LEAF, MANY_WAY, SUBSET, THRESHOLD
from terazi.learners.validation import length, require, shaped
from terazi.messages.document import Diagram, Lines, amount
from terazi.messages.wording import counted

BLANKS = "A blank or a new value goes down every branch, in proportion to its training rows."
MOST_INDENTS = 40
MOST_PATHS_SHOWN = 8


@dataclass(frozen=True, eq=False)
class Tree(Fitted):
    """`counts` holds each node's training weight by class."""

    structure = "tree"

    branches: Branches
    counts: Floats
    smoothing: float

    @cached_property
    def sizes(self) -> Floats:
        return np.asarray(np.einsum("nc->n", self.counts))  # quicker than sum for short lines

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

    def paths_of(self, row: Table) -> Iterator[tuple[float, list[tuple[int, Condition]]]]:
        """Each way that the row goes down, with the share of it that does."""
        waiting: list[tuple[int, float, list[tuple[int, Condition]]]] = [(0, 1.0, [])]
        while waiting:
            node, share, path = waiting.pop()
            if not self.branches.n_children[node]:
                yield share, path
            for child, condition in branch_conditions(self.branches, node, row.schema).items():
                part = float(condition.holds(row, row.all_rows)[0])
                if row.blanks(condition.feature)[0]:
                    part = self.sizes[child] / self.sizes[node]
                if part:
                    waiting.append((child, share * part, [*path, (child, condition)]))

    def _outcomes(self, view: View) -> list[str]:
        """For each node, as "yes (12, 2 wrong)"."""
        outcomes = []
        for node, label in enumerate(view.decide(self.node_probabilities())):
            wrong = amount(max(self.sizes[node] - self.counts[node, label], 0))
            tally = amount(self.sizes[node]) + (f", {wrong} wrong" if wrong != "0" else "")
            outcomes.append(f"{word(view.schema.classes[label])} ({tally})")
        return outcomes

    def explain(self, view: View) -> Explanation:
        schema, tree, outcomes = view.schema, self.branches, self._outcomes(view)
        decisions = view.decide(self.node_probabilities())
        chances = self.node_probabilities()
        lines, nodes, depth = [], [], 0
        for node, path in descend(tree, schema):
            depth = max(depth, len(path))
            test = path[-1][1].text(schema) if path else None
            if path:
                deep = len(path) > MOST_INDENTS
                indent = f"[depth {len(path)}] " if deep else "|   " * (len(path) - 1)
                lines.append(
                    f"{indent}{test}" + ("" if tree.n_children[node] else f": {outcomes[node]}")
                )
            nodes.append(
                {
                    "id": node,
                    "parent": parent_on(path) if path else None,
                    "condition": test,
                    "prediction": schema.classes[decisions[node]],
                    "counts": self.counts[node],
                    "probabilities": chances[node],
                }
            )
        leaves = int((tree.n_children == 0).sum())
        root = schema.features[tree.feature[0]].name if tree.n_children[0] else None
        first = (
            f"A tree of {counted(leaves, 'leaf', 'leaves')}, {counted(depth, 'level')} deep. Each"
            f" leaf gives its decision and its training rows. {BLANKS}"
        )
        turned = decisions != self.counts.argmax(axis=1)
        if (turned & (self.sizes > 0) & (tree.n_children == 0)).any():
            first += " Costs, smoothing or a tie turn some leaves from their largest class."
        facts = {"leaves": leaves, "size": len(nodes), "depth": depth, "root": root, "nodes": nodes}
        return Explanation([first, Lines(lines or [f"always {outcomes[0]}"])], facts)

    def explain_row(self, view: View, row: Table, steps: bool) -> Explanation:
        outcomes, lines, paths = self._outcomes(view), [], []
        for share, path in sorted(self.paths_of(row), key=lambda pair: -pair[0]):
            leaf, tests = path[-1][0] if path else 0, [each.text(view.schema) for _, each in path]
            paths.append({"share": share, "conditions": tests, "leaf": leaf})
            if len(paths) <= MOST_PATHS_SHOWN:
                lines += [f"{share:.1%} of the row:"] if share < 1 else []
                lines += [
                    f"  {each.text(view.schema)}  (it is {row.cell(each.feature, 0)})"
                    for _, each in path
                ]
                lines.append(f"  → {outcomes[leaf]}")
        first = (
            "Its path:" if len(paths) == 1 else f"{BLANKS} The heaviest of its {len(paths)} paths:"
        )
        return Explanation([first, Lines(lines)], {"paths": paths})

    def worked_steps(self, view: View, table: Table) -> Explanation:
        return gain_tables(self.branches, self.sizes, table)

    def rules(self, view: View) -> list[str]:
        decisions = view.decide(self.node_probabilities())
        return [f"# One rule a leaf, so their order does not matter. {BLANKS}"] + [
            Rule(merged(path), decisions[leaf], self.counts[leaf], self.sizes[0]).text(view.schema)
            for leaf, path in leaf_paths(self.branches, view.schema)
        ]

    def sql(self, view: View) -> str:
        return tree_sql(self.branches, self.sizes, self.node_probabilities(), view)

    def diagram(self, view: View, most_nodes: int | None = None) -> Diagram:
        """Beyond `most_nodes`, the nodes with the fewest rows are left unopened."""
        tree, decisions = self.branches, view.decide(self.node_probabilities())
        shown, closed, edges = {0: ""}, [0], []
        while closed:
            node = closed.pop(int(np.argmax(self.sizes[closed])) if most_nodes else -1)
            below = branch_conditions(tree, node, view.schema)
            if not below or (most_nodes and node and len(shown) + len(below) > most_nodes):
                continue
            shown[node] = view.schema.features[tree.feature[node]].name
            shown |= dict.fromkeys(below, "")
            closed += below
            edges += [(node, child, each.branch_text(view.schema)) for child, each in below.items()]
        nodes: dict[int, tuple[list[str], int | None]] = {}
        for node, question in shown.items():
            label, size = decisions[node], self.sizes[node]
            tally = f"{amount(round(self.counts[node, label], 1))} of {amount(round(size, 1))} rows"
            more = ["splits further"] if tree.n_children[node] else []
            answer = [view.schema.classes[label], tally, *more]
            nodes[node] = ([question], None) if question else (answer, label)
        return Diagram(nodes, edges)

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
