"""Decision-tree learners: one grower under different settings."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from terazi.arrays import Ints
from terazi.data.table import Table
from terazi.learners.contract import Context, Method
from terazi.learners.settings import Amount, Count, Positive, Share
from terazi.learners.tree import pruning
from terazi.learners.tree.grower import grow
from terazi.learners.tree.growing import Plan
from terazi.learners.tree.model import Tree


@dataclass(kw_only=True, eq=False, repr=False)
class C45(Method):
    """Quinlan's C4.5, release 8."""

    name = "c45"
    complexity = 20

    criterion: Literal["gain", "gain_ratio", "gini"] = "gain_ratio"
    pruning: Literal["none", "pessimistic"] = "pessimistic"
    min_leaf: Positive = 2
    max_depth: Count | None = None
    confidence: Share = 0.25
    smoothing: Amount = 3

    def learn(self, table: Table, rows: Ints, context: Context) -> Tree:
        plan = Plan(
            gini=self.criterion == "gini",
            ratio=self.criterion == "gain_ratio",
            quinlan=True,
            subsets=False,
            scatter_blanks=False,
            min_leaf=float(self.min_leaf),
            min_split=2.0 * self.min_leaf,
            min_gain=0.0,
            max_depth=self.max_depth or table.n_rows,
            tried=len(table.schema.features),
            chi_square_limits=np.empty(0),
        )
        branches, counts = pruning.collapse(*grow(table, rows, plan))
        if self.pruning == "pessimistic":
            branches, counts = pruning.pessimistic(branches, table, rows, self.confidence)
        return Tree(branches, counts, self.smoothing)
