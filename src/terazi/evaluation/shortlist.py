"""What the list of the top rows holds, against a list of rows picked at random."""

from dataclasses import dataclass, replace

import numpy as np

from terazi.compute.arrays import ratio
from terazi.evaluation.scorer import Scorer
from terazi.metrics.at_top import COST_AT_TOP, PRECISION_AT_TOP, metric_at_top, priorities
from terazi.metrics.budget import ListSize
from terazi.metrics.outcomes import Outcomes
from terazi.metrics.policy import DecisionPolicy


@dataclass(frozen=True)
class Shortlist:
    """`precision`, with its `interval`, is the positives' share of it; `base_rate`, of all rows."""

    size: ListSize
    precision: float
    interval: tuple[float, float]
    base_rate: float

    @classmethod
    def of(cls, name: str, outcomes: Outcomes, scorer: Scorer, size: ListSize) -> "Shortlist":
        metric = metric_at_top(PRECISION_AT_TOP, size.share)
        score = replace(scorer, metric=metric).score(name, outcomes)
        return cls(size, score.value, score.interval, _base_rate(outcomes, scorer.policy))

    @property
    def lift(self) -> float:
        return float(ratio(self.precision, self.base_rate))

    @property
    def recall(self) -> float:
        return self.lift * self.size.share


def metrics_at_top(outcomes: Outcomes, policy: DecisionPolicy, size: ListSize) -> dict[str, float]:
    precision = metric_at_top(PRECISION_AT_TOP, size.share).value(outcomes, policy)
    lift = float(ratio(precision, _base_rate(outcomes, policy)))
    metrics = {PRECISION_AT_TOP: precision, "lift_at_top": lift, "recall_at_top": lift * size.share}
    if not policy.is_zero_one:
        metrics[COST_AT_TOP] = metric_at_top(COST_AT_TOP, size.share).value(outcomes, policy)
    return metrics


def paying_share(outcomes: Outcomes, policy: DecisionPolicy) -> float:
    """Of all rows, those on which acting is expected to pay. Without costs there is no telling."""
    if policy.is_zero_one:
        return 1.0
    return float(np.average(priorities(outcomes, policy) >= 0, weights=outcomes.weights))


def _base_rate(outcomes: Outcomes, policy: DecisionPolicy) -> float:
    return float(np.average(outcomes.actual == policy.positive, weights=outcomes.weights))
