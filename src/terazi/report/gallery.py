"""Which charts each result has, by name."""

from collections.abc import Mapping, Sequence

import numpy as np

from terazi.evaluation.comparison import Evaluation
from terazi.evaluation.given_predictions import ScoredPredictions
from terazi.evaluation.importance import Importance
from terazi.evaluation.learning_curves import CurvePoint
from terazi.evaluation.mean_ranks import MeanRanks
from terazi.evaluation.one_vs_rest import OneVsRest, one_vs_rest_costs
from terazi.learners.catalog import BASELINE
from terazi.metrics.catalog import Metric
from terazi.metrics.policy import DecisionPolicy
from terazi.report import charts
from terazi.report.charts import Chart
from terazi.report.comparison import measure
from terazi.report.palette import Palette

CURVES = ("roc", "precision_recall", "lift", "calibration", "cost")
MOST_BARS = 15


def curve_charts(
    one_vs_rest: Mapping[str, OneVsRest], policy: DecisionPolicy, label: int, palette: Palette
) -> dict[str, Chart]:
    if not one_vs_rest:
        return {}
    curves = {name: each.curve() for name, each in one_vs_rest.items()}
    share = float(next(iter(curves.values())).precision[-1])
    diagonal, ends = ([0, 1], [0, 1]), [0.0, 1.0]
    found = {
        "roc": charts.lines(
            "ROC",
            {name: (c.false_positive_rate, c.recall) for name, c in curves.items()},
            ("false positive rate", "recall"),
            palette,
            diagonal,
        ),
        "precision_recall": charts.lines(
            "Precision and recall",
            {name: (c.recall, c.precision) for name, c in curves.items()},
            ("recall", "precision"),
            palette,
            (ends, [share] * 2),
        ),
        "lift": charts.lines(
            "Lift",
            {name: (c.share_called, c.lift) for name, c in curves.items()},
            ("share of rows called positive", "lift"),
            palette,
            (ends, [1, 1]),
        ),
    }
    if chances := {name: each for name, each in one_vs_rest.items() if each.is_probability}:
        bands = {name: each.calibration() for name, each in chances.items()}
        steps = {name: each.stepped() for name, each in chances.items()}
        costs = one_vs_rest_costs(policy, label)
        found["calibration"] = charts.lines(
            "Calibration",
            {name: (b.predicted, b.observed) for name, b in bands.items()},
            ("predicted probability", "observed share"),
            palette,
            diagonal,
            "o",
        )
        found["cost"] = charts.lines(
            "Cost against threshold",
            {name: (s.thresholds[1:], s.mean_cost(**costs)[1:]) for name, s in steps.items()},
            ("threshold", "cost a row"),
            palette,
        )
    return found


def comparison_charts(
    evaluation: Evaluation, curves: Mapping[str, list[CurvePoint]], importance: Sequence[Importance]
) -> dict[str, Chart]:
    job, metric, chosen = evaluation.job, evaluation.scorer.metric, evaluation.verdict.recommended
    palette, axis, label = Palette(job.learners), measure(metric), evaluation.focus
    scores = evaluation.scores
    fits = {each.name: (evaluation.train_score(each.name), each.value) for each in scores}
    baseline, matrix = evaluation.score_of(BASELINE).value, evaluation.confusion(chosen)
    found = {
        "scores": charts.intervals(scores, axis, palette, baseline),
        "fit": charts.fit(fits, axis, palette),
        "confusion": charts.confusion(chosen, matrix, job.table.schema.classes),
        **curve_charts(evaluation.one_vs_rest(label), evaluation.scorer.policy, label, palette),
    }
    if curves:
        found["learning"] = _learning(curves, axis, palette)
    for name in evaluation.runs:
        if tried := evaluation.tuning(name):
            found[f"tuning {name}"] = _tuning(name, tried, metric, palette)
    if importance:
        losses = {each.column: each.loss for each in importance[:MOST_BARS]}
        lost = f"{metric.title} lost when shuffled"
        found["importance"] = charts.dots(
            f"What {chosen} needs", losses, lost, palette.colour(chosen)
        )
    return found


def _learning(curves: Mapping[str, list[CurvePoint]], axis: str, palette: Palette) -> Chart:
    series = {
        name: list(np.array([(each.rows, each.score, each.train_score) for each in points]).T)
        for name, points in curves.items()
        if points
    }
    title = "Learning curves (training scores are faint)"
    return charts.lines(title, series, ("training rows", axis), palette, marker="o")


def _tuning(name: str, tried: Mapping[str, float], metric: Metric, palette: Palette) -> Chart:
    best = sorted(tried, key=lambda option: -metric.sign * tried[option])[:MOST_BARS]
    shown = {option: score for option, score in tried.items() if option in best}
    axis = f"inner {measure(metric)}"
    return charts.dots(f"Tuning {name}", shown, axis, palette.colour(name), joined=True)


def scoring_palette(scoring: ScoredPredictions) -> Palette:
    return Palette(dict.fromkeys([*scoring.given.decided, *scoring.given.scores]))


def scoring_charts(scoring: ScoredPredictions) -> dict[str, Chart]:
    palette, label, found = scoring_palette(scoring), scoring.policy.positive or 0, {}
    if scoring.accuracies:
        found["scores"] = charts.intervals(scoring.accuracies, "accuracy", palette)
    return found | curve_charts(scoring.one_vs_rest(label), scoring.policy, label, palette)


def ranks_charts(ranks: MeanRanks) -> dict[str, Chart]:
    chart = charts.critical_difference(
        ranks.mean_ranks, ranks.test.critical_difference, ranks.differ, Palette(ranks.ranked)
    )
    return {"critical_difference": chart}
