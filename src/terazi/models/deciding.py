"""Fitting a learner together with the rule by which it will decide."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

import numpy as np

from terazi.arrays import Ints
from terazi.data.table import Table
from terazi.errors import InputError, Notice
from terazi.learners.contract import Context, Fitted, Learner
from terazi.learners.inner import held_out, inner_folds
from terazi.metrics.curves import ThresholdCurve, sweep
from terazi.metrics.decision import DecisionRule
from terazi.wording import listing, quoted


@dataclass(frozen=True)
class Aim:
    """A threshold on the positive class's probability: fixed, or chosen to reach a score."""

    kind: Literal["threshold", "recall", "precision"]
    value: float


def can_use(learner: Learner, table: Table) -> bool:
    return learner.takes_text or bool(table.schema.features)


def text_notices(learners: Mapping[str, Learner], table: Table) -> list[Notice]:
    blind = [name for name, learner in learners.items() if not learner.takes_text]
    if not blind or not table.texts:
        return []
    columns = quoted(column.name for column in table.schema.texts)
    message = (
        f"{listing(blind)} left out the text in {columns}. nb, logistic and perceptron use it."
    )
    return [Notice("text-left-out", message)]


def fit_and_rule(
    learner: Learner, table: Table, rows: Ints, context: Context, aim: Aim | None
) -> tuple[Fitted, DecisionRule, dict[str, object]]:
    """The model, its rule, and all that was chosen for them from `rows`."""
    if not can_use(learner, table):
        raise InputError(
            "The table has only text, which this model cannot use. Try nb or logistic."
        )
    if table.measured is not None and not learner.takes_measurements:
        raise InputError("A numeric target cannot be calibrated, discretised, selected or tuned.")
    fitted = learner.learn(table, rows, context)
    positive = context.stakes.positive
    if aim is None or positive is None:
        return fitted, context.rule(table, rows), fitted.choices()
    threshold = aim.value
    if aim.kind != "threshold":
        inner = held_out(learner, table, inner_folds(table, rows, context), context)
        curve = sweep(inner.probabilities[:, positive], inner.actual == positive, inner.weights)
        threshold = _reaching(curve, aim)
    rule = DecisionRule.at_threshold(threshold, positive)
    return fitted, rule, fitted.choices() | {"threshold": threshold}


def _reaching(curve: ThresholdCurve, aim: Aim) -> float:
    """The highest threshold with the recall, or the lowest with the precision or nearest to it."""
    if aim.kind == "recall":
        index = int(np.argmax(np.nan_to_num(curve.recall, nan=1)[1:] >= aim.value - 1e-12)) + 1
    else:
        precision = curve.precision[1:]
        index = int(np.flatnonzero(precision >= min(aim.value - 1e-12, precision.max()))[-1]) + 1
    # Halfway to the next score, since the final model's scores differ a little from these.
    return float((curve.thresholds[index] + np.append(curve.thresholds, 0)[index + 1]) / 2)
