"""Which charts each result has, by name."""

from collections.abc import Mapping, Sequence

import numpy as np

from terazi.evaluation.comparison import Evaluation
from terazi.evaluation.given_predictions import ScoredPredictions
from terazi.evaluation.groups import GroupScores
from terazi.evaluation.importance import Importance
from terazi.evaluation.learning_curves import CurvePoint
from terazi.evaluation.mean_ranks import MeanRanks
from terazi.evaluation.one_vs_rest import OneVsRest, one_vs_rest_costs
from terazi.evaluation.scorer import Score
from terazi.evaluation.threshold_split import ThresholdSplit
from terazi.evaluation.validation_curves import ValidationCurve
from terazi.learners.catalog import BASELINE
from terazi.messages.translation import gettext
from terazi.messages.wording import sentences
from terazi.metrics.at_top import priorities
from terazi.metrics.budget import ListSize
from terazi.metrics.catalog import metric_named
from terazi.metrics.metric import Metric
from terazi.metrics.policy import DecisionPolicy
from terazi.report.charts import Chart
from terazi.report.confusion_chart import confusion_chart
from terazi.report.dot_charts import (
    critical_difference_chart,
    fit_chart,
    groups_chart,
    scores_chart,
    values_chart,
)
from terazi.report.labels import metric_label
from terazi.report.line_chart import line_chart
from terazi.report.palette import Palette
from terazi.report.threshold_chart import threshold_chart
from terazi.report.validation_chart import validation_chart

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
    by_name = {
        "roc": line_chart(
            gettext("ROC"),
            {name: (c.false_positive_rate, c.recall) for name, c in curves.items()},
            (gettext("false positive rate"), gettext("recall")),
            palette,
            diagonal,
        ),
        "precision_recall": line_chart(
            gettext("Precision and recall"),
            {name: (c.recall, c.precision) for name, c in curves.items()},
            (gettext("recall"), gettext("precision")),
            palette,
            (ends, [share] * 2),
        ),
        "lift": line_chart(
            gettext("Lift"),
            {name: (c.share_called, c.lift) for name, c in curves.items()},
            (gettext("share of rows called positive"), gettext("lift")),
            palette,
            (ends, [1, 1]),
        ),
    }
    if probabilistic := {name: each for name, each in one_vs_rest.items() if each.is_probability}:
        bands = {name: each.calibration() for name, each in probabilistic.items()}
        by_name["calibration"] = line_chart(
            gettext("Calibration"),
            {name: (b.predicted, b.observed) for name, b in bands.items()},
            (gettext("predicted probability"), gettext("observed share")),
            palette,
            diagonal,
            "o",
        )
    if probabilistic and policy.is_one_matrix:
        steps = {name: each.stepped() for name, each in probabilistic.items()}
        costs = one_vs_rest_costs(policy, label)
        by_name["cost"] = line_chart(
            gettext("Cost against threshold"),
            {name: (s.thresholds[1:], s.mean_cost(**costs)[1:]) for name, s in steps.items()},
            (gettext("threshold"), gettext("cost a row")),
            palette,
        )
    return by_name


def gains_charts(
    scores: Sequence[Score],
    policy: DecisionPolicy,
    classes: Sequence[str],
    size: ListSize | None,
    palette: Palette,
) -> dict[str, Chart]:
    """With a budget: the share of the positive rows that a list of each length would find."""
    if size is None or policy.positive is None or not scores:
        return {}
    series = {}
    for score in scores:
        outcomes = score.outcomes
        is_positive = outcomes.actual == policy.positive
        curve = OneVsRest(priorities(outcomes, policy), is_positive, outcomes.weights).curve()
        series[score.name] = (curve.share_called * size.total, 100 * curve.recall)
    title = gettext("Gains (the line marks the top {count:,})").format(count=size.rows)
    found = gettext("% of the {name} rows found").format(name=classes[policy.positive])
    labels, chance = (gettext("rows on the list"), found), ([0, size.total], [0, 100])
    return {"gains": line_chart(title, series, labels, palette, chance, mark=size.rows)}


def comparison_charts(
    evaluation: Evaluation,
    chosen: str,
    curves: Mapping[str, list[CurvePoint]],
    importance: Sequence[Importance],
    groups: GroupScores | None = None,
) -> dict[str, Chart]:
    """The matrix and the importances are the `chosen` model's."""
    job, metric = evaluation.job, evaluation.scorer.metric
    palette, axis, label = Palette(job.learners), metric_label(metric), evaluation.focus
    scores, policy = evaluation.scores, evaluation.scorer.policy
    models = [each for each in scores if each.name != BASELINE]
    fits = {each.name: (evaluation.train_score(each.name), each.value) for each in scores}
    baseline, matrix = evaluation.score_of(BASELINE).value, evaluation.confusion(chosen)
    by_name = {
        "scores": scores_chart(scores, axis, palette, baseline, evaluation.verdict.recommended),
        "fit": fit_chart(fits, axis, palette),
        "confusion": confusion_chart(chosen, matrix, job.table.schema.classes),
        **curve_charts(evaluation.one_vs_rest(label), evaluation.scorer.policy, label, palette),
        **gains_charts(models, policy, job.table.schema.classes, job.context.top, palette),
        **group_charts(groups, palette),
        **_model_thresholds(evaluation, chosen),
    }
    if curves:
        by_name["learning"] = _learning(curves, axis, palette)
    for name in evaluation.results:
        if tried := evaluation.tuning(name):
            by_name[f"tuning {name}"] = _tuning(name, tried, metric, palette)
    if importance:
        losses = {each.column: each.loss for each in importance[:MOST_BARS]}
        lost = gettext("{metric} lost when shuffled").format(metric=metric.title)
        title = gettext("What {model} needs").format(model=chosen)
        by_name["importance"] = values_chart(title, losses, lost, palette.colour(chosen))
    return by_name


def _with_default(kind: str, by_model: Mapping[str, Chart], first: str) -> dict[str, Chart]:
    """Each is named as in "threshold nb", and the `first` model's is also plain "threshold"."""
    named = {f"{kind} {model}": chart for model, chart in by_model.items()}
    return {kind: by_model.get(first) or next(iter(named.values())), **named} if named else {}


def validation_charts(curves: Sequence[ValidationCurve]) -> dict[str, Chart]:
    by_model = {curve.model: validation_chart(curve) for curve in curves}
    return _with_default("validation", by_model, next(iter(by_model), ""))


def _model_thresholds(evaluation: Evaluation, chosen: str) -> dict[str, Chart]:
    job, title = evaluation.job, gettext("The probabilities of {model} on held-out rows")
    note = _left_out_of_threshold(job.context.policy, has_budget=job.context.top is not None)
    by_model = {
        name: threshold_chart(
            ThresholdSplit.of_model(evaluation, name),
            title.format(model=name),
            job.table.schema.classes,
            evaluation.focus,
            note,
        )
        for name in evaluation.ranking
        if name != BASELINE
    }
    return _with_default("threshold", by_model, chosen)


def _column_thresholds(scoring: ScoredPredictions, label: int) -> dict[str, Chart]:
    title = gettext("The scores in {column}")
    note = _left_out_of_threshold(scoring.policy, has_budget=scoring.top is not None)
    by_column = {
        area.name: threshold_chart(
            ThresholdSplit.of_column(scoring, area.name, label),
            title.format(column=area.name),
            scoring.given.classes,
            label,
            note,
        )
        for area in scoring.areas
    }
    return _with_default("threshold", by_column, next(iter(by_column), ""))


def _left_out_of_threshold(policy: DecisionPolicy, *, has_budget: bool) -> str:
    notes = [gettext("These are the decisions without a budget.")] if has_budget else []
    if policy.referral_cost is not None:
        notes.append(gettext("Here no row goes to a person, so these are the model's own classes."))
    if policy.prior is not None:
        notes.append(
            gettext("Rows are weighted to the shares of --prior, so counts have fractions.")
        )
    return sentences(*notes)


def group_charts(scores: GroupScores | None, palette: Palette) -> dict[str, Chart]:
    if scores is None:
        return {}
    axis, colour = metric_label(scores.metric), palette.colour(scores.name)
    return {"groups": groups_chart(scores, axis, colour)}


def _learning(curves: Mapping[str, list[CurvePoint]], axis: str, palette: Palette) -> Chart:
    series = {
        name: list(np.array([(each.rows, each.score, each.train_score) for each in points]).T)
        for name, points in curves.items()
        if points
    }
    title = gettext("Learning curves (training scores are faint)")
    return line_chart(title, series, (gettext("training rows"), axis), palette, marker="o")


def _tuning(name: str, tried: Mapping[str, float], metric: Metric, palette: Palette) -> Chart:
    best = sorted(tried, key=lambda option: -metric.sign * tried[option])[:MOST_BARS]
    shown = {option: score for option, score in tried.items() if option in best}
    axis = gettext("inner {metric}").format(metric=metric_label(metric))
    title = gettext("Tuning {model}").format(model=name)
    return values_chart(title, shown, axis, palette.colour(name), joined=True)


def scoring_palette(scoring: ScoredPredictions) -> Palette:
    return Palette(dict.fromkeys([*scoring.given.decided, *scoring.given.scores]))


def scoring_charts(scoring: ScoredPredictions) -> dict[str, Chart]:
    palette, label, by_name = scoring_palette(scoring), scoring.policy.positive or 0, {}
    if lists := scoring.lists:
        axis, classes = metric_label(lists.scorer.metric), scoring.given.classes
        by_name["scores"] = scores_chart(lists.scores, axis, palette, lists.verdict.baseline_score)
        by_name |= gains_charts(lists.scores, scoring.policy, classes, lists.size, palette)
    elif verdict := scoring.verdict:
        scores, axis = (
            scoring.decisions or scoring.areas,
            metric_label(scoring.metric if scoring.decisions else metric_named(verdict.metric)),
        )
        by_name["scores"] = scores_chart(scores, axis, palette, verdict.baseline_score)
    by_name |= group_charts(scoring.groups, palette) | _column_thresholds(scoring, label)
    return by_name | curve_charts(scoring.one_vs_rest(label), scoring.policy, label, palette)


def ranks_charts(ranks: MeanRanks) -> dict[str, Chart]:
    chart = critical_difference_chart(
        ranks.mean_ranks, ranks.test.critical_difference, ranks.differ, Palette(ranks.ranked)
    )
    return {"critical_difference": chart}
