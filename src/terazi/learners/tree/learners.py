"""Decision-tree learners: one grower under different settings."""

from dataclasses import dataclass
from typing import ClassVar, Literal

import numpy as np
import scipy  # its parts load on first use

from terazi.compute.arrays import Floats, Ints
from terazi.data.resampling.splits import hold_out
from terazi.data.table import Table
from terazi.learners.contract import Context, Method
from terazi.learners.inner_cv import inner_folds
from terazi.learners.settings import Amount, Count, Positive, Share
from terazi.learners.tree import grower, pruning
from terazi.learners.tree.model import Tree
from terazi.learners.tree.pruning import Grown
from terazi.learners.tree.trace import AlphaSearch, Growth, TreeTrace
from terazi.learners.tree.workspace import Plan

Criterion = Literal["gain", "gain_ratio", "gini"]
Pruning = Literal["none", "pessimistic", "reduced_error", "cost_complexity"]
Splitting = Literal["many_way", "subsets"]


@dataclass(kw_only=True, eq=False, repr=False)
class TreeMethod(Method):
    """Grows a tree until a limit stops it, and then prunes it."""

    complexity = 20
    quinlan: ClassVar[bool] = False
    charges_levels: ClassVar[bool] = False

    criterion: Criterion = "gain"
    """How a split is scored: by information gain, gain ratio or the Gini index."""
    splits: Splitting = "many_way"
    """Whether a nominal column gives a branch for each level, or two subsets of levels."""
    pruning: Pruning = "none"
    """How the grown tree is cut back: not at all, by C4.5's error estimate ("pessimistic"), on a
    held-out third of the rows ("reduced_error"), or by a price for each leaf."""
    min_leaf: Positive = 1
    """The fewest rows that at least two branches of a split must hold. Higher gives a smaller
    tree."""
    min_split: Amount = 0
    """A node with fewer rows than this is not split."""
    max_depth: Count | None = None
    """The most splits from the root to a leaf. None sets no limit."""
    min_gain: Amount = 0
    """A split that gains less than this is not made."""
    chi_square: Share | None = None
    """Split only if a chi-square test passes at this level, such as 0.05. None makes no test."""
    confidence: Share = 0.25
    """The confidence level of "pessimistic" pruning. Lower prunes more."""
    alpha: Amount | None = None
    """The price of a leaf in "cost_complexity" pruning, as a cost for each row. None chooses it on
    inner folds."""
    smoothing: Amount = 0
    """The rows' worth of its parent's class shares mixed into each node's probabilities. 0 gives
    the raw shares."""

    def learn(self, table: Table, rows: Ints, context: Context) -> Tree:
        costs = context.fitting_costs(table, rows)
        trace = TreeTrace.added_to(context.tracer, costs)
        record = trace.prunings if trace else None
        if self.pruning == "reduced_error":
            test = hold_out(table, rows, 1 / 3, context.random())
            grown = self._grown(table, rows[~np.isin(rows, test)], trace=trace)
            if trace:
                trace.held_out = test
            pruned = pruning.reduced_error(grown, table, test, costs, record)
            return Tree(pruned[0], pruning.recount(pruned, table, rows), float(self.smoothing))
        if self.pruning == "cost_complexity":
            alpha = self.alpha
            if alpha is None:
                search = self._search_alphas(table, rows, context)
                alpha = float(search.alphas[search.best])
                if trace:
                    trace.alpha_search = search
            grown = self._grown(table, rows, trace=trace)
            return Tree(*pruning.cost_complexity(grown, costs, alpha, record), self.smoothing)
        return self.grow(table, rows, table.weights[rows], trace)

    def grow(
        self, table: Table, rows: Ints, weights: Floats, trace: TreeTrace | None = None
    ) -> Tree:
        """With these weights, and with no pruning that needs held-out rows."""
        branches, counts = self._grown(table, rows, weights, trace)
        if self.pruning == "pessimistic":
            branches, counts = pruning.pessimistic(
                branches, table, rows, weights, self.confidence, trace.prunings if trace else None
            )
        return Tree(branches, counts, float(self.smoothing))

    def _grown(
        self,
        table: Table,
        rows: Ints,
        weights: Floats | None = None,
        trace: TreeTrace | None = None,
    ) -> Grown:
        limits = np.empty(0)
        if self.chi_square is not None:
            most = (max([2, *table.schema.level_counts]) - 1) * (table.n_classes - 1)
            limits = np.append(
                np.inf, scipy.special.chdtri(np.arange(1, most + 1), self.chi_square)
            )
        plan = Plan(
            gini=self.criterion == "gini",
            ratio=self.criterion == "gain_ratio",
            quinlan=self.quinlan,
            subsets=self.splits == "subsets",
            scatter_blanks=False,
            min_leaf=float(self.min_leaf),
            min_split=float(max(2 * self.min_leaf, self.min_split)),
            min_gain=float(self.min_gain),
            max_depth=self.max_depth or 2**62,
            tried=len(table.schema.features),
            chi_square_limits=limits,
            charge_levels=self.charges_levels,
        )
        weights = table.weights[rows] if weights is None else weights
        grown = grower.grow(table, rows, weights, plan)
        if trace:
            trace.growth = Growth(table, rows, weights, plan, *grown, self.chi_square)
        if self.quinlan:
            return pruning.collapse(grown, trace.prunings if trace else None)
        return grown

    def _search_alphas(self, table: Table, rows: Ints, context: Context) -> AlphaSearch:
        costs, splits = context.fitting_costs(table, rows), inner_folds(table, rows, context)
        alphas = np.ptp(costs) * np.geomspace(0.5, 0.1 / len(rows), 40)
        losses = np.sum(
            [
                pruning.held_out_losses(
                    self._grown(table, splits.train(i)), table, splits.test(i), costs, alphas
                )
                for i in range(len(splits))
            ],
            axis=0,
        )
        return AlphaSearch(alphas, np.round(losses, 9), len(splits))


@dataclass(kw_only=True, eq=False, repr=False)
class ID3(TreeMethod):
    """Quinlan's ID3: information gain, a branch for each level, and no pruning."""

    name = "id3"


@dataclass(kw_only=True, eq=False, repr=False)
class C45(TreeMethod):
    """Quinlan's C4.5, release 8. `smoothing=0` gives its classic leaf probabilities."""

    name = "c45"
    quinlan = True
    charges_levels = True

    criterion: Criterion = "gain_ratio"
    pruning: Pruning = "pessimistic"
    min_leaf: Positive = 2
    smoothing: Amount = 2


@dataclass(kw_only=True, eq=False, repr=False)
class CART(TreeMethod):
    """Breiman's CART: Gini, two-way splits, and cost-complexity pruning chosen by inner folds."""

    name = "cart"
    charges_levels = True

    criterion: Criterion = "gini"
    splits: Splitting = "subsets"
    pruning: Pruning = "cost_complexity"
    smoothing: Amount = 2
