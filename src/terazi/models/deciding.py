"""Fitting a learner together with the rule by which it will decide."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from terazi.arrays import Ints
from terazi.data.table import Table
from terazi.learners.contract import Context, Fitted, Learner
from terazi.learners.inner import held_out, inner_folds
from terazi.metrics.curves import ThresholdCurve
from terazi.metrics.decision import DecisionRule


@dataclass(frozen=True)
class Aim:
    """A threshold on the positive class's probability: fixed, or chosen to reach a score."""

    kind: Literal["threshold", "recall", "precision"]
    value: float


def fit_and_rule(
    learner: Learner, table: Table, rows: Ints, context: Context, aim: Aim | None
) -> tuple[Fitted, DecisionRule, dict[str, object]]:
    """The model, its rule, and all that was chosen for them from `rows`."""
    fitted = learner.learn(table, rows, context)
    positive = context.stakes.positive
    if aim is None or positive is None:
        return fitted, context.rule(table, rows), fitted.choices()
    threshold = aim.value
    if aim.kind != "threshold":
        inner = held_out(learner, table, inner_folds(table, rows, context), context)
        sweep = ThresholdCurve.of(
            inner.probabilities[:, positive], inner.actual == positive, inner.weights
        )
        threshold = _reaching(sweep, aim)
    rule = DecisionRule.at_threshold(threshold, positive)
    return fitted, rule, fitted.choices() | {"threshold": threshold}


def _reaching(sweep: ThresholdCurve, aim: Aim) -> float:
    """The highest threshold with the recall, or the lowest with the precision or nearest to it."""
    if aim.kind == "recall":
        index = int(np.argmax(np.nan_to_num(sweep.recall, nan=1)[1:] >= aim.value - 1e-12)) + 1
    else:
        precision = sweep.precision[1:]
        index = int(np.flatnonzero(precision >= min(aim.value - 1e-12, precision.max()))[-1]) + 1
    # Halfway to the next score, since the final model's scores differ a little from these.
    return float((sweep.thresholds[index] + np.append(sweep.thresholds, 0)[index + 1]) / 2)
