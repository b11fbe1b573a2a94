"""Second-order gradient boosting of small trees."""

import math
from dataclasses import dataclass
from typing import Annotated

import numpy as np
from msgspec import Meta

from terazi.compute.arrays import Floats, Ints, offsets
from terazi.data.resampling.splits import Splits
from terazi.data.table import Table
from terazi.learners.baseline import Baseline
from terazi.learners.boosting.binning import MOST_BINS, Binning
from terazi.learners.boosting.booster import Booster
from terazi.learners.boosting.model import BoostedTrees, Trees, class_probabilities
from terazi.learners.boosting.screening import (
    FEWEST_COLUMNS_KEPT,
    ScreenedBooster,
    needs_screening,
    screened,
)
from terazi.learners.boosting.workspace import MOST_LEAVES, Data, Plan
from terazi.learners.contract import Context, Fitted, Method
from terazi.learners.inner_cv import bag_splits
from terazi.learners.settings import Amount, Count, Positive
from terazi.messages.translation import N_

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


Probability = Annotated[
    float,
    Meta(
        ge=0,
        le=1,
        description=N_(
            "The setting {setting} of {model} must be a number from 0 to 1, not {value}."
        ),
    ),
]
USUAL_RATE = 0.05
HIGHEST_USUAL_RATE = 0.2
MOST_ROWS_AT_USUAL_RATE = 50_000
USUAL_RANDOM_CUTS = 0.6
ROWS_A_BIN = 4
FEWEST_BINS = 64


def seconds_a_column(table: Table) -> float:
    """A short table is dearer by the row, as it gets more bags and smaller steps."""
    n_outputs = table.n_classes if table.n_classes > 2 else 1
    return n_outputs * (2.5e-6 * min(table.n_rows, 20_000) + 5e-7 * table.n_rows)


@dataclass(kw_only=True, eq=False, repr=False)
class Boost(Method):
    """Each of the `bags` validates on a fold of rows that it does not learn from, and all stop when
    those rows no longer gain.
    """

    name = "boost"
    complexity = 85
    derives_columns = True

    trees: Count | None = None
    """The exact number of boosting rounds. None finds it by early stopping, up to 3,000."""
    learning_rate: Fraction | None = None
    """The share of each tree's step that is taken. None is 0.05; under early stopping it grows past
    50,000 rows, up to 0.2."""
    leaves: Leaves = 16
    """The most leaves in a tree. More can learn finer patterns, and overfit sooner."""
    min_leaf: Positive = 10
    """About the fewest rows in a leaf."""
    max_bins: BinCount | None = None
    """The most bins that a numeric column is cut into. None is one for every 4 rows, from 64 to
    255."""
    l2: Amount = 3
    """The L2 penalty on leaf values, which shrinks those of small leaves most."""
    row_share: Fraction = 1
    """The share of the rows that each round sees."""
    column_share: Fraction = 0.5
    """The share of the columns that each tree sees, which is never fewer than two."""
    random_cuts: Probability | None = None
    """The share of the trees that try only one random cut in each column, which smooths the model.
    None is 0.6, or 0 if `trees` is given."""
    bags: Count | None = None
    """The number of boosted models that are averaged. None is up to 5, or 1 if `trees` is given."""

    def seconds(self, table: Table) -> float:
        n_columns = len(table.schema.used)
        if needs_screening(table, table.all_rows):
            n_columns = max(FEWEST_COLUMNS_KEPT, table.n_rows)
        a_column = seconds_a_column(table) * (self.trees or 500) / 500
        return super().seconds(table) + a_column * n_columns

    def learn(self, table: Table, rows: Ints, context: Context) -> Fitted:
        if np.count_nonzero(table.class_weights(rows)) == 1:
            return Baseline().learn(table, rows, context)
        if self.trees is not None and self.bags in (None, 1):
            splits = Splits.of(rows, [rows[:0]])
        else:
            splits = bag_splits(table, rows, context, self.bags)
        return self._boosted(table, splits, context)[0]

    def learn_and_validate(
        self, table: Table, splits: Splits, context: Context
    ) -> tuple[Fitted, Floats]:
        has_own_bags = self.trees is not None or self.bags is not None
        if has_own_bags or np.count_nonzero(table.class_weights(splits.rows)) == 1:
            return super().learn_and_validate(table, splits, context)
        model, bags = self._boosted(table, splits, context)
        scores = [
            bag.scores(model.binning.apply(table, splits.test(index)), model.intercepts)
            for index, bag in enumerate(bags)
        ]
        return model, class_probabilities(np.hstack(scores), model.present)

    def _boosted(
        self, table: Table, splits: Splits, context: Context
    ) -> tuple[BoostedTrees, list[Trees]]:
        """The model, and the trees of the bag that each split made."""
        rows, present = splits.rows, table.class_weights(splits.rows) > 0
        usual_bins = int(np.clip(len(rows) // ROWS_A_BIN, FEWEST_BINS, MOST_BINS))
        validation = [np.isin(rows, splits.test(index)) for index in range(len(splits))]
        is_screened = self.column_share < 1 and needs_screening(table, rows)
        kept = screened(table, rows, validation) if is_screened else []
        wanted = set(np.concatenate(kept).tolist()) if kept else None
        binning = Binning.fit(table, rows, self.max_bins or usual_bins, wanted)
        bins, weights = binning.apply(table, rows), table.weights[rows]
        data = Data(
            by_row=np.ascontiguousarray(bins.T),
            by_feature=bins,
            starts=offsets(binning.sizes),
            n_numeric=len(table.numbers),
            labels=(np.cumsum(present, dtype=np.int32) - 1)[table.labels[rows]],
            weights=weights,
            greatest_weight=float(weights.max()),
            even_weights=bool(weights.min() == weights.max()),
        )
        if kept:
            plan = self._plan(len(rows), len(kept[0]))
            booster: Booster = ScreenedBooster(data, plan, validation, context.random(), kept)
        else:
            booster = Booster(data, self._plan(len(rows), len(bins)), validation, context.random())
        if self.trees is None:
            bags = booster.bags(booster.boost_until_stalled())
        else:
            booster.boost(self.trees)
            bags = booster.bags(self.trees)
        trees = Trees.joined(bags)
        trees.nodes.value[:] /= len(bags)
        model = BoostedTrees(binning, trees, booster.intercepts, present, len(bags), booster.losses)
        return model, bags

    def _usual_rate(self, n_rows: int) -> float:
        """Many rows steady each step, so that longer and fewer ones do as well."""
        if self.trees is not None:
            return USUAL_RATE
        growth = math.sqrt(max(1, n_rows / MOST_ROWS_AT_USUAL_RATE))
        return min(USUAL_RATE * growth, HIGHEST_USUAL_RATE)

    def _plan(self, n_rows: int, n_features: int) -> Plan:
        usual_random_cuts = USUAL_RANDOM_CUTS if self.trees is None else 0
        return Plan(
            leaves=self.leaves,
            min_leaf=float(self.min_leaf),
            l2=float(self.l2),
            learning_rate=float(self.learning_rate or self._usual_rate(n_rows)),
            row_share=float(self.row_share),
            # A tree of one column could never learn how two act together.
            n_features=max(math.ceil(self.column_share * n_features), min(2, n_features)),
            random_cuts=float(usual_random_cuts if self.random_cuts is None else self.random_cuts),
        )
