"""Results as the plain data that `--json` prints."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

import numpy as np

from terazi.compute.arrays import Floats
from terazi.evaluation.comparison import Evaluation
from terazi.evaluation.departures import departures
from terazi.evaluation.referrals import referrals
from terazi.evaluation.shortlist import metrics_at_top
from terazi.metrics import confusion
from terazi.metrics.catalog import METRICS
from terazi.metrics.confusion import Margins
from terazi.metrics.metric import WithSettings
from terazi.metrics.outcomes import Outcomes
from terazi.metrics.own import OwnMetric
from terazi.metrics.policy import DecisionPolicy
from terazi.models.predictor import Prediction


def counts(matrix: Floats) -> Any:
    """Whole counts as integers."""
    whole = np.round(matrix)
    return whole.astype(np.int64) if np.allclose(matrix, whole, rtol=0, atol=1e-9) else matrix


def per_class(matrix: Floats, classes: tuple[str, ...]) -> dict[str, dict[str, float]]:
    margins = Margins.of(matrix)
    scores = {
        "precision": confusion.precision(margins),
        "recall": confusion.recall(margins),
        "specificity": confusion.specificity(margins),
        "f1": confusion.f_beta(margins),
    }
    return {
        label: {name: float(values[index]) for name, values in scores.items()}
        for index, label in enumerate(classes)
    }


def total_cost(outcomes: Outcomes, policy: DecisionPolicy) -> float:
    return float((policy.incurred_costs(outcomes) * outcomes.weights).sum())


def policy_entries(policy: DecisionPolicy, classes: Sequence[str]) -> dict[str, Any]:
    """`costs` are those of a row with the mean amounts. The rest is there if it was asked for."""
    entries: dict[str, Any] = {"costs": policy.costs}
    if (row_costs := policy.row_costs) is not None:
        entries["row_costs"] = [
            {
                "actual": classes[actual],
                "predicted": classes[predicted],
                "factor": float(row_costs.factors[column, actual, predicted]),
                "column": row_costs.columns[column],
                "mean": float(row_costs.means[column]),
            }
            for column, actual, predicted in np.argwhere(row_costs.factors)
        ]
    if policy.referral_cost is not None:
        entries["refer"] = policy.referral_cost
    if policy.prior is not None:  # a model's own `prior` is its training rows' shares
        entries["prior_in_use"] = dict(zip(classes, policy.prior.tolist(), strict=True))
    return entries


def comparison_entries(evaluation: Evaluation) -> dict[str, Any]:
    job = evaluation.job
    return {
        "metric": evaluation.scorer.metric.name,
        **policy_entries(job.context.policy, job.table.schema.classes),
        **({"top": asdict(job.context.top)} if job.context.top else {}),
        "resampling": job.resampling.spec,
        "seed": job.context.seed,
        "margin": evaluation.scorer.margin,
        "complete": evaluation.is_complete,
        "models": model_entries(evaluation),
        "tests": [asdict(test) for test in evaluation.all_tests],
        "verdict": asdict(evaluation.verdict),
    }


def model_entries(evaluation: Evaluation) -> list[dict[str, Any]]:
    """Those without a score come last. A named model that failed is only among the warnings."""
    job = evaluation.job
    models = {name: _model(evaluation.holding(name), name) for name in evaluation.ranking}
    best = models[evaluation.ranking[0]]
    for departure in departures(evaluation):
        for name in departure.names:
            if job.stoppable or name not in evaluation.failures:
                entries = models.get(name) or _untested(name, best)
                models[name] = entries | {"status": departure.status, "reason": departure.reason}
    return list(models.values())


def _untested(name: str, tested: dict[str, Any]) -> dict[str, Any]:
    """With the keys that a `tested` model has."""
    unknown = {key: None for key in tested if key != "members"}
    metrics = dict.fromkeys(tested["metrics"])
    return unknown | {"name": name, "rounds": [], "metrics": metrics, "tuning": {}, "choices": {}}


def _model(evaluation: Evaluation, name: str) -> dict[str, Any]:
    score, matrix = evaluation.score_of(name), evaluation.confusion(name)
    policy = evaluation.scorer.policy
    metrics = {metric: evaluation.metric_of(name, metric) for metric in METRICS}
    if isinstance(ranking := evaluation.scorer.metric, WithSettings | OwnMetric):
        metrics[ranking.name] = score.value
    metrics["total_cost"] = total_cost(score.outcomes, policy) / evaluation.scorer.design.repeats
    if (sent := referrals(score.outcomes, policy)) is not None:
        metrics |= asdict(sent)
    if (size := evaluation.job.context.top) is not None:
        metrics |= metrics_at_top(score.outcomes, policy, size)
    return {
        "name": name,
        "status": "done",
        "reason": None,
        "score": score.value,
        "rounds": evaluation.round_scores(name),
        "sample_rows": evaluation.job.learners[name].most_rows,
        "interval": score.interval,
        "train_score": evaluation.train_score(name),
        "fit": evaluation.fit(name),
        "metrics": metrics,
        "per_class": per_class(matrix, evaluation.job.table.schema.classes),
        "confusion": counts(matrix),
        **({"members": members} if (members := evaluation.members(name)) else {}),
        "tuning": evaluation.tuning(name),
        "choices": {
            setting: [{"value": value, "rounds": rounds} for value, rounds in tally.most_common()]
            for setting, tally in evaluation.choices(name).items()
        },
    }


def decision_entries(prediction: Prediction) -> dict[str, Any]:
    """Of a classifier's prediction for one row."""
    classes = prediction.model.schema.classes
    return {
        "prediction": classes[prediction.decisions[0]],
        "probabilities": dict(zip(classes, prediction.probabilities[0].tolist(), strict=True)),
        **({} if prediction.referred is None else {"refer": bool(prediction.referred[0])}),
    }
