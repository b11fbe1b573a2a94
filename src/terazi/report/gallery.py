"""Which charts each result has, by name."""

from collections.abc import Mapping, Sequence

import numpy as np

from terazi.evaluation.comparison import Evaluation
from terazi.evaluation.contrasts import Contrast, contrast_costs
from terazi.evaluation.importance import Importance
from terazi.evaluation.learning_curves import Point
from terazi.evaluation.ranks import Ranks
from terazi.evaluation.scoring import Scoring
from terazi.learners.catalog import BASELINE
from terazi.metrics.catalog import Metric
from terazi.metrics.outcomes import Stakes
from terazi.report import charts
from terazi.report.charts import Chart
from terazi.report.palette import Palette

CURVES = ("roc", "precision_recall", "lift", "calibration", "cost")
MOST_BARS = 15


def _axis(metric: Metric) -> str:
    return metric.title + " (lower is better)" * (metric.sign < 0)


def curve_charts(
    contrasts: Mapping[str, Contrast], stakes: Stakes, label: int, palette: Palette
) -> dict[str, Chart]:
    if not contrasts:
        return {}
    curves = {name: each.curve() for name, each in contrasts.items()}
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
    if chances := {name: each for name, each in contrasts.items() if each.is_probability}:
        bands = {name: each.calibration() for name, each in chances.items()}
        steps, costs = (
            {name: each.stepped() for name, each in chances.items()},
            contrast_costs(stakes, label),
        )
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
    evaluation: Evaluation, curves: Mapping[str, list[Point]], importance: Sequence[Importance]
) -> dict[str, Chart]:
    palette, axis, chosen = (
        Palette(evaluation.job.learners),
        _axis(evaluation.judge.metric),
        evaluation.verdict.recommended,
    )
    scores, label = evaluation.scores, evaluation.focus
    found = {
        "scores": charts.intervals(
            {each.name: (each.value, each.interval) for each in scores},
            axis,
            palette,
            evaluation.score_of(BASELINE).value,
        ),
        "fit": charts.fit(
            {each.name: (evaluation.train_score(each.name), each.value) for each in scores},
            axis,
            palette,
        ),
        "confusion": charts.confusion(
            chosen, evaluation.confusion(chosen), evaluation.job.table.schema.classes
        ),
        **curve_charts(evaluation.contrasts(label), evaluation.judge.stakes, label, palette),
    }
    if curves:
        series = {
            name: list(np.array([(p.rows, p.score, p.train_score) for p in points]).T)
            for name, points in curves.items()
            if points
        }
        found["learning"] = charts.lines(
            "Learning curves (training scores are faint)",
            series,
            ("training rows", axis),
            palette,
            marker="o",
        )
    for each in scores:
        if tried := evaluation.tuning(each.name):
            best = sorted(tried, key=lambda option: -evaluation.judge.metric.sign * tried[option])[
                :MOST_BARS
            ]
            shown = {option: score for option, score in tried.items() if option in best}
            found[f"tuning {each.name}"] = charts.dots(
                f"Tuning {each.name}",
                shown,
                f"inner {axis}",
                palette.colour(each.name),
                joined=True,
            )
    if importance:
        losses = {each.column: each.loss for each in importance[:MOST_BARS]}
        measure = f"{evaluation.judge.metric.title} lost when shuffled"
        found["importance"] = charts.dots(
            f"What {chosen} needs", losses, measure, palette.colour(chosen)
        )
    return found


def scoring_charts(scoring: Scoring) -> dict[str, Chart]:
    palette, found = Palette(dict.fromkeys([*scoring.given.decided, *scoring.given.scores])), {}
    if scoring.accuracies:
        found["scores"] = charts.intervals(
            {each.name: (each.value, each.interval) for each in scoring.accuracies},
            "accuracy",
            palette,
        )
    label = scoring.stakes.positive or 0
    return found | curve_charts(scoring.contrasts(label), scoring.stakes, label, palette)


def ranks_charts(ranks: Ranks) -> dict[str, Chart]:
    chart = charts.critical_difference(
        ranks.mean_ranks, ranks.test.critical_difference, ranks.differ, Palette(ranks.ranked)
    )
    return {"critical_difference": chart}
