"""Cross-validation inside one training part, for choices that must not see the test rows."""

from terazi.arrays import Ints
from terazi.data.splits import Splits, k_folds
from terazi.data.table import Table
from terazi.learners.contract import Context, Learner, outcomes_of
from terazi.metrics.outcomes import Outcomes

INNER_FOLDS = 5


def inner_folds(table: Table, rows: Ints, context: Context) -> Splits:
    """With one row or one group there is nothing to hold out: it is both trained and tested on."""
    splits = k_folds(table, rows, INNER_FOLDS, 1, context.seed)
    return splits if len(splits) else Splits.of(rows, [rows], lambda _: rows)


def held_out(learner: Learner, table: Table, splits: Splits, context: Context) -> Outcomes:
    parts = []
    for index in range(len(splits)):
        train, test = splits.train(index), splits.test(index)
        probabilities = learner.learn(table, train, context.part(index)).probabilities(table, test)
        parts.append(outcomes_of(table, test, probabilities, context.rule(table, train), index))
    return Outcomes.pooled(parts)
