"""Breiman's random forest: the yardstick for what a readable model gives up."""

import math
from dataclasses import dataclass
from itertools import groupby, islice
from typing import Literal

import numpy as np

from terazi.compute.arrays import Floats, Ints, shares, totals
from terazi.data.schema import Schema
from terazi.data.table import Table
from terazi.learners.contract import Context, Fitted, Method
from terazi.learners.settings import Count, Positive
from terazi.learners.tracing import Trace
from terazi.learners.tree.grower import Grower
from terazi.learners.tree.model import Tree, summed_probabilities
from terazi.learners.tree.workspace import Plan
from terazi.messages.errors import InputError
from terazi.messages.translation import gettext
from terazi.metrics.policy import FEW_CLASSES

MOST_BYTES_FOR_MANY_CLASSES = 4e9
SMOOTHING_FOR_TWO_CLASSES = 3.0
SMOOTHING_FOR_MORE = 0.1
"""Rows' worth of its parent's class shares in each node's, so that no probability is 0.

Telling many classes apart takes long paths of small nodes, along which it adds up.
"""
CELLS_AT_ONCE = 100_000


def _trees_at_once(cells_a_tree: int) -> int:
    """Small trees share a kernel call, as the Python around it would cost more than they do."""
    return max(1, CELLS_AT_ONCE // cells_a_tree)


@dataclass(frozen=True, eq=False)
class ForestModel(Fitted):
    structure = "forest"

    trees: list[Tree]

    @property
    def n_terms(self) -> int:
        return sum(tree.n_terms for tree in self.trees)

    def probabilities(self, table: Table, rows: Ints) -> Floats:
        total = np.zeros((len(rows), table.n_classes))
        at_once = _trees_at_once(len(rows) + self.trees[0].counts.size)
        for _, alike in groupby(self.trees, key=lambda tree: tree.smoothing):
            while batch := list(islice(alike, at_once)):
                total += summed_probabilities(batch, table, rows)
        return total / len(self.trees)


@dataclass(frozen=True, eq=False)
class ForestTrace(Trace):
    """Each node tried `tried` columns."""

    method = "forest"

    schema: Schema
    trees: list[Tree]
    tried: int


@dataclass(kw_only=True, eq=False, repr=False)
class Forest(Method):
    """Unpruned trees on bootstrap samples, drawn by weight."""

    name = "forest"
    complexity = 90
    derives_columns = True

    trees: Count = 100
    """The number of trees."""
    columns: Count | None = None
    """The number of columns, drawn at random, that each node tries. None is the square root of
    their number."""
    criterion: Literal["gain", "gini"] = "gini"
    """How a split is scored: by information gain, or by the Gini index."""
    min_leaf: Positive = 1
    """The fewest rows on each side of a split."""
    max_depth: Count | None = None
    """The most splits from the root to a leaf. None sets no limit."""

    def seconds(self, table: Table) -> float:
        a_row = 2e-7 * math.sqrt(len(table.schema.used)) + 1e-8 * table.n_classes
        return a_row * table.n_rows * self.trees

    def megabytes(self, table: Table) -> float:
        """A tree has up to a node a row, and a node has a count for each class."""
        return (30 + 8 * table.n_classes) * table.n_rows * self.trees / 1e6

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
        trees: list[Tree] = []
        many_classes = np.count_nonzero(table.class_weights(rows)) > 2
        smoothing = SMOOTHING_FOR_MORE if many_classes else SMOOTHING_FOR_TWO_CLASSES
        draw_probabilities = shares(weights) if np.ptp(weights := table.weights[rows]) else None
        at_once = _trees_at_once(table.n_rows * (table.n_classes - 1 or 1))
        while count := min(at_once, self.trees - len(trees)):
            samples, seeds = np.empty((count, table.n_rows)), []
            for sample in samples:
                drawn = random.choice(rows, len(rows), p=draw_probabilities)
                sample[:] = totals(drawn, None, table.n_rows)
                seeds.append(int(random.integers(2**31)))
            trees += [Tree(*grown, smoothing) for grown in grower.grow(samples, seeds)]
            self._refuse_if_too_large(trees[0])
        if context.tracer:
            context.tracer.traces.append(ForestTrace(table.schema, trees, plan.tried))
        return ForestModel(trees)

    def _refuse_if_too_large(self, first: Tree) -> None:
        """Every node holds a count for each class, so many classes would exhaust the memory."""
        size = first.counts.nbytes * self.trees
        if first.counts.shape[1] > FEW_CLASSES and size > MOST_BYTES_FOR_MANY_CLASSES:
            message = gettext(
                "With {classes:,} classes this forest would take about {size:,.0f} GB of memory."
                " Raise min_leaf or lower trees, as in forest:min_leaf=20,trees=50."
            )
            raise InputError(message.format(classes=first.counts.shape[1], size=size / 1e9))
