"""Second-order gradient boosting of small trees."""

import math
from dataclasses import dataclass
from typing import Annotated

import numpy as np
from msgspec import Meta

from terazi.compute.arrays import Floats, Ints
from terazi.data.splits import Splits
from terazi.data.table import Table
from terazi.learners.baseline import Baseline
from terazi.learners.boosting import booster
from terazi.learners.boosting.binning import MOST_BINS, Binning
from terazi.learners.boosting.model import BoostedTrees, Trees, class_probabilities
from terazi.learners.boosting.splitter import MODULUS
from terazi.learners.boosting.workspace import MOST_LEAVES, Data, Plan, Scratch
from terazi.learners.contract import Context, Fitted, Method
from terazi.learners.inner_cv import bag_splits
from terazi.learners.settings import Amount, Count, Positive
from terazi.messages.translation import N_

MOST_ROUNDS = 3000
Leaves = Annotated[
    int,
    Meta(
        ge=2,
        le=MOST_LEAVES,
        description=N_(
            "The setting {setting} of {model} must be a whole number from 2 to 1,024, not {value}."
        ),
    ),
]
BinCount = Annotated[
    int,
    Meta(
        ge=2,
        le=MOST_BINS,
        description=N_(
            "The setting {setting} of {model} must be a whole number from 2 to 255, not {value}."
        ),
    ),
]
Fraction = Annotated[
    float,
    Meta(
        gt=0,
        le=1,
        description=N_(
            "The setting {setting} of {model} must be a number above 0 and at most 1, not {value}."
        ),
    ),
]


@dataclass(kw_only=True, eq=False, repr=False)
class Boost(Method):
    """Each of the `bags` watches a fold of the rows that it does not train on, and all stop when
    those rows no longer gain. With `trees` there are exactly so many rounds, by default in one bag
    of all rows. Each tree sees a `row_share` of the rows and a `column_share` of the columns.
    """

    name = "boost"
    complexity = 85
    derives_columns = True

    trees: Count | None = None
    learning_rate: Fraction = 0.05
    leaves: Leaves = 16
    min_leaf: Positive = 10
    max_bins: BinCount = MOST_BINS
    l2: Amount = 3
    row_share: Fraction = 1
    column_share: Fraction = 0.5
    bags: Count | None = None
    depth: Count = 64
    node: Fraction = 1
    rc: Amount = 0.5
    ls: Amount = 10
    ps: Amount = 0
    lp: Amount = 1
    over: Amount = 1.2

    def seconds(self, table: Table) -> float:
        return 3e-6 * table.n_cells * max(table.n_classes - 1, 1)

    def learn(self, table: Table, rows: Ints, context: Context) -> Fitted:
        part = table.sample(rows)
        if self.trees is not None and self.bags in (None, 1):
            splits = Splits.of(part.all_rows, [part.all_rows[:0]])
        else:
            splits = bag_splits(part, part.all_rows, context, self.bags)
        return self._boosted(part, splits, context, validate=False)[0]

    def learn_and_validate(
        self, table: Table, splits: Splits, context: Context
    ) -> tuple[Fitted, Floats]:
        if self.trees is not None or self.bags is not None:
            return super().learn_and_validate(table, splits, context)
        return self._boosted(table, splits, context, validate=True)

    def _boosted(
        self, table: Table, splits: Splits, context: Context, *, validate: bool
    ) -> tuple[Fitted, Floats]:
        """A bag for each split, and if asked each bag's probabilities for the rows it watched."""
        rows, random = splits.rows, context.random()
        present = table.class_weights(rows) > 0
        if np.count_nonzero(present) == 1:
            return Baseline().learn_and_validate(table, splits, context)
        binning = Binning.fit(table, rows, self.max_bins)
        labels = (np.cumsum(present) - 1)[table.labels[rows]]
        bins = binning.apply(table, rows)
        data = booster.boosting_data(
            bins, binning.sizes, len(table.numbers), labels, table.weights[rows]
        )
        intercepts = booster.prior_scores(data, int(present.sum()))
        sequences = []
        for index in range(len(splits)):
            watched = np.isin(rows, splits.test(index))
            training = np.flatnonzero(~watched | watched.all())
            seed = int(random.integers(1, MODULUS))
            sequences.append(
                booster.Sequence.start(
                    self._plan(data, index),
                    training,
                    np.flatnonzero(watched),
                    intercepts,
                    len(rows),
                    seed,
                )
            )
        work = Scratch.for_data(data, self.leaves, random)
        if self.trees is None:
            patience = math.ceil(2 / self.learning_rate)
            n_rounds = booster.boost_until_stalled(patience, MOST_ROUNDS, sequences, data, work)
            n_rounds = min(int(n_rounds * self.over), len(sequences[0].losses))
        else:
            booster.boost_for(n_rounds := self.trees, sequences, data, work)
        bags = [each.trees(n_rounds) for each in sequences]
        trees = Trees.joined(bags)
        trees.nodes.value[:] /= len(bags)
        losses = booster.held_out_losses(sequences, data)
        model = BoostedTrees(binning, trees, intercepts, present, len(bags), losses)
        if not validate:
            return model, np.empty((0, table.n_classes))
        scores = [
            bag.scores(binning.apply(table, splits.test(index)), intercepts)
            for index, bag in enumerate(bags)
        ]
        return model, class_probabilities(np.hstack(scores), present)

    def _plan(self, data: Data, index: int) -> Plan:
        return Plan(
            leaves=self.leaves,
            max_depth=self.depth,
            min_leaf=float(self.min_leaf),
            l2=float(self.l2),
            learning_rate=float(self.learning_rate),
            row_share=float(self.row_share),
            n_features=math.ceil(self.column_share * len(data.by_feature)),
            node_share=float(self.node),
            random_cuts=float(self.rc),
            level_smoothing=float(self.ls),
            level_price=float(self.lp),
            path_smoothing=float(self.ps),
        )
