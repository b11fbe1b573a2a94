"""Breiman's random forest: the yardstick for what a readable model gives up."""

import math
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal

import numpy as np

from terazi.compute.arrays import Floats, Ints, shares, totals
from terazi.data.schema import Schema
from terazi.data.table import Table
from terazi.learners.contract import Context, Fitted, Method
from terazi.learners.explaining import Explanation, View, strongest
from terazi.learners.relevance import gini
from terazi.learners.settings import Count, Positive
from terazi.learners.tree.grower import Grower
from terazi.learners.tree.model import Tree
from terazi.learners.tree.workspace import Plan
from terazi.learners.validation import require
from terazi.messages.document import Grid, figure
from terazi.messages.wording import counted


@dataclass(frozen=True, eq=False)
class ForestModel(Fitted):
    structure = "forest"

    trees: list[Tree]

    def probabilities(self, table: Table, rows: Ints) -> Floats:
        total = np.zeros((len(rows), table.n_classes))
        for tree in self.trees:
            total += tree.probabilities(table, rows)
        return total / len(self.trees)

    @property
    def is_readable(self) -> bool:
        return False

    def explain(self, view: View) -> Explanation:
        names = [column.name for column in view.schema.features]
        gains = np.zeros(len(names))
        for tree in self.trees:
            impurity = tree.sizes * gini(tree.counts)
            inner = np.flatnonzero(tree.branches.n_children)
            first = tree.branches.first_child[inner]
            falls = impurity[inner] - impurity[first] - impurity[first + 1]
            gains += totals(tree.branches.feature[inner], falls, len(names))
        importance = dict(zip(names, shares(gains).tolist(), strict=True))
        rows = [[name, figure(importance[name])] for name in strongest(importance)]
        leaves = np.mean([(tree.branches.n_children == 0).sum() for tree in self.trees])
        said = f"The mean of {counted(len(self.trees), 'tree')} of about {leaves:,.0f} leaves each."
        caption = (
            "Each column's share of the fall in Gini impurity, which favours many-valued ones:"
        )
        grid = Grid(["column", "share"], rows, caption)
        return Explanation([said, grid], {"trees": len(self.trees), "gini_importance": importance})

    def explain_row(self, view: View, row: Table, steps: bool) -> Explanation:
        """Credits each step of each path with the change that it makes to the probability."""
        label = view.decide(self.probabilities(row, row.all_rows))[0]
        moves = np.zeros(len(view.schema.features))
        for tree in self.trees:
            chances = tree.node_probabilities()[:, label] / len(self.trees)
            for share, path in tree.paths_of(row):
                nodes = pairwise([0, *(node for node, _ in path)])
                for (above, below), (_, condition) in zip(nodes, path, strict=True):
                    moves[condition.feature] += share * (chances[below] - chances[above])
        decided = view.schema.classes[label]
        caption = f"How each column moved the probability of {decided}, over all trees:"
        return Explanation.of_effects(row, moves, caption)

    def check(self, schema: Schema) -> None:
        require(self.trees, "a forest is empty")
        for tree in self.trees:
            tree.check(schema)
            require(
                np.isin(tree.branches.n_children, (0, 2)).all(), "a forest's split is not two-way"
            )


@dataclass(kw_only=True, eq=False, repr=False)
class Forest(Method):
    """Unpruned trees on bootstrap samples, drawn by weight. Each node sees `columns` columns drawn
    at random: by default the square root of their number.
    """

    name = "forest"
    complexity = 90

    trees: Count = 100
    columns: Count | None = None
    criterion: Literal["gain", "gini"] = "gini"
    min_leaf: Positive = 1
    max_depth: Count | None = None

    def seconds(self, table: Table) -> float:
        return 3e-8 * table.n_cells * self.trees

    def learn(self, table: Table, rows: Ints, context: Context) -> ForestModel:
        plan = Plan(
            gini=self.criterion == "gini",
            ratio=False,
            quinlan=False,
            subsets=True,
            scatter_blanks=True,  # copying blanks down every branch of a full tree is too slow
            min_leaf=float(self.min_leaf),
            min_split=2.0 * self.min_leaf,
            min_gain=0.0,
            max_depth=self.max_depth or 2**62,
            tried=self.columns or max(1, math.isqrt(len(table.schema.features))),
            chi_square_limits=np.empty(0),
        )
        random = context.random()
        grower = Grower(table, rows, plan)
        trees = []
        chances = shares(weights) if np.ptp(weights := table.weights[rows]) else None
        for _ in range(self.trees):
            drawn = random.choice(rows, len(rows), p=chances)
            grown = grower.grow(drawn, None, int(random.integers(2**31)))
            trees.append(Tree(*grown, smoothing=0.0))
        return ForestModel(trees)
