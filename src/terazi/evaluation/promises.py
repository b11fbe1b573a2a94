"""What a model promises, and whether new outcomes keep a promise."""

import math
from dataclasses import dataclass, replace

import numpy as np

from terazi.compute.arrays import Floats, Ints
from terazi.evaluation.comparison import Evaluation
from terazi.evaluation.scorer import Score, Scorer
from terazi.evaluation.uncertainty import CONFIDENCE
from terazi.messages.translation import N_
from terazi.metrics.at_top import AtTop
from terazi.metrics.catalog import METRICS
from terazi.metrics.metric import MeanLoss, Metric
from terazi.metrics.outcomes import Outcomes
from terazi.metrics.policy import DecisionPolicy
from terazi.metrics.significance import critical_value
from terazi.models.trained import Promise

LEAST_MISCALIBRATION = 0.02
"""Probabilities that are further off by less than this are as good as they were."""


def _overconfidence(outcomes: Outcomes, policy: DecisionPolicy, actual: Ints) -> Floats:
    """The likeliest class's probability, less 1 if it is the actual one. Ties share that 1."""
    highest = outcomes.probabilities.max(axis=1)
    likeliest = outcomes.probabilities == highest[:, None]
    return np.asarray(highest - likeliest[np.arange(len(actual)), actual] / likeliest.sum(axis=1))


def _overprediction(outcomes: Outcomes, policy: DecisionPolicy, actual: Ints) -> Floats:
    return np.asarray(outcomes.probabilities[:, policy.positive] - (actual == policy.positive))


def _either_way(policy: DecisionPolicy) -> tuple[float, float]:
    return -1, 1


OVERCONFIDENCE = MeanLoss("overconfidence", N_("overconfidence"), -1, _overconfidence, _either_way)
OVERPREDICTION = MeanLoss("overprediction", N_("overprediction"), -1, _overprediction, _either_way)
CALIBRATION = (OVERCONFIDENCE, OVERPREDICTION)
"""Each is best at 0."""


def further_metrics(ranking: str, policy: DecisionPolicy) -> list[Metric]:
    """With unequal classes a model may lose all its skill and keep its accuracy; not its AUC."""
    metrics = [METRICS["auc"], OVERCONFIDENCE]
    if policy.positive is not None:
        metrics.append(OVERPREDICTION)
    return [metric for metric in metrics if metric.name != ranking]


def promise_of(evaluation: Evaluation, name: str) -> Promise | None:
    """The verdict's for the recommended model, and for another its own held-out score.

    A list's score would not hold for a list of another length, so a plain metric stands in.
    """
    verdict, tested = evaluation.verdict, evaluation.holding(name)
    if verdict.caveat:
        return None
    own, scorer = tested.score_of(name), tested.scorer
    if is_at_top := isinstance(scorer.metric, AtTop):
        plain = METRICS["cost" if scorer.metric.in_cost_units else "auc"]
        scorer = replace(scorer, metric=plain)
        own = scorer.score(name, own.outcomes)
    score, (low, high) = own.value, own.interval
    if name == verdict.recommended and not is_at_top:
        score, (low, high) = verdict.expected_score, verdict.expected_interval
    if math.isnan(score):
        return None
    interval = (float(low), float(high)) if math.isfinite(low + high) else None
    named = scorer.metric.promised_name
    return Promise(named, float(score), interval, _further_promises(scorer, own))


def _further_promises(scorer: Scorer, held_out: Score) -> tuple[Promise, ...]:
    promises = []
    for metric in further_metrics(scorer.metric.name, scorer.policy):
        score = replace(scorer, metric=metric).score(held_out.name, held_out.outcomes)
        low, high = map(float, score.interval)
        if math.isfinite(score.value + low + high):
            promises.append(Promise(metric.name, float(score.value), (low, high)))
    return tuple(promises)


@dataclass(frozen=True)
class Measure:
    """A metric on new rows. `kept` is None without a promise, or where these rows cannot tell."""

    metric: Metric
    score: float
    interval: tuple[float, float]
    promise: Promise | None
    kept: bool | None


def measured(
    scorer: Scorer, outcomes: Outcomes, promise: Promise | None, level: float, size_ratio: float
) -> Measure:
    """`level` is the chance of a false alarm. `size_ratio` is these rows over the training rows."""
    metric, now = scorer.metric, scorer.score("", outcomes)
    if promise is None or not math.isfinite(now.value + sum(now.interval)):
        return Measure(metric, now.value, now.interval, promise, None)
    shortfall = metric.sign * (promise.score - now.value)
    least = 0.0
    if metric in CALIBRATION:
        shortfall, least = abs(now.value) - abs(promise.score), LEAST_MISCALIBRATION
        level /= 2  # it can go wrong either way
    # Newcombe's rule for a difference: from each interval, the arm that faces the other score.
    has_fallen = now.value < promise.score
    own_doubt = now.interval[has_fallen] - now.value
    if promise.interval is None:
        promised_doubt = own_doubt * math.sqrt(size_ratio)
    else:
        promised_doubt = promise.interval[not has_fallen] - promise.score
    error = math.hypot(own_doubt, promised_doubt) / critical_value(CONFIDENCE)
    allowed = max(critical_value(1 - 2 * level) * error, least)
    return Measure(metric, now.value, now.interval, promise, bool(shortfall <= allowed))
