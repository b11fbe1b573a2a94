"""Cross-validation inside one training part, for choices that must not see the test rows."""

import numpy as np

from terazi.compute.arrays import Ints
from terazi.data.resampling.splits import Splits, k_folds
from terazi.data.table import Table
from terazi.learners.contract import Context, Learner
from terazi.metrics.outcomes import Outcomes

INNER_FOLDS = 5
MOST_ROWS_FOR_ALL_BAGS = 15_000


def inner_folds(table: Table, rows: Ints, context: Context) -> Splits:
    """With one row or one group there is nothing to hold out: it is both trained and tested on."""
    splits = k_folds(table, rows, INNER_FOLDS, 1, context.seed)
    return splits if len(splits) else Splits.of(rows, [rows], lambda _: rows)


def held_out(learner: Learner, table: Table, splits: Splits, context: Context) -> Outcomes:
    """Each split's test rows, predicted from its training rows and decided by the policy."""
    class_weights = [table.class_weights(splits.train(index)) for index in range(len(splits))]
    return context.held_out_outcomes(
        table,
        splits.test_rows,
        learner.held_out_probabilities(table, splits, context),
        np.array(class_weights)[splits.rounds],
        splits.rounds,
    )


def bag_splits(table: Table, rows: Ints, context: Context, bags: int | None = None) -> Splits:
    """A split for each bag, whose test rows tell it when to stop. No row tests two bags.

    Bags steady a model of few rows. A large table needs fewer, and can train each on more.
    """
    work = len(rows) * max(1, table.n_classes // 5)  # each class takes trees of its own
    large = work > MOST_ROWS_FOR_ALL_BAGS
    if bags is None:
        bags = max(1, min(INNER_FOLDS, INNER_FOLDS * MOST_ROWS_FOR_ALL_BAGS // work))
    splits = k_folds(table, rows, max(bags, INNER_FOLDS * (2 if large else 1)), 1, context.seed)
    return (
        splits.first(min(bags, len(splits))) if len(splits) else inner_folds(table, rows, context)
    )
