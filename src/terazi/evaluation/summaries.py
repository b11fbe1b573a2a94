"""Results as the plain data that `--json` prints."""

from dataclasses import asdict
from typing import Any

import numpy as np

from terazi.compute.arrays import Floats
from terazi.evaluation.comparison import Evaluation
from terazi.metrics import confusion
from terazi.metrics.catalog import METRICS
from terazi.metrics.confusion import Margins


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


def comparison_entries(evaluation: Evaluation) -> dict[str, Any]:
    job = evaluation.job
    return {
        "metric": evaluation.scorer.metric.name,
        "costs": job.context.policy.costs,
        "resampling": job.resampling.spec,
        "seed": job.context.seed,
        "margin": evaluation.scorer.margin,
        "models": [_model(evaluation, score.name) for score in evaluation.scores],
        "tests": [asdict(test) for test in evaluation.tests],
        "verdict": asdict(evaluation.verdict),
    }


def _model(evaluation: Evaluation, name: str) -> dict[str, Any]:
    score, matrix = evaluation.score_of(name), evaluation.confusion(name)
    total_cost = float((matrix * evaluation.scorer.policy.costs).sum())
    metrics = {metric: evaluation.metric_of(name, metric) for metric in METRICS}
    return {
        "name": name,
        "score": score.value,
        "interval": score.interval,
        "train_score": evaluation.train_score(name),
        "fit": evaluation.fit(name),
        "metrics": metrics | {"total_cost": total_cost},
        "per_class": per_class(matrix, evaluation.job.table.schema.classes),
        "confusion": counts(matrix),
        **({"members": members} if (members := evaluation.members(name)) else {}),
        "tuning": evaluation.tuning(name),
        "choices": {
            setting: [{"value": value, "rounds": rounds} for value, rounds in tally.most_common()]
            for setting, tally in evaluation.choices(name).items()
        },
    }
