"""A comparison in words and grids."""

from collections.abc import Mapping

from terazi.data.dataset import Dataset
from terazi.evaluation.comparison import Evaluation
from terazi.evaluation.cost_range import CostRange
from terazi.evaluation.importance import Importance
from terazi.evaluation.learning_curves import CurvePoint
from terazi.messages.document import Block, Grid, figure
from terazi.messages.translation import gettext, pgettext
from terazi.messages.wording import listing, sentences
from terazi.metrics.catalog import METRICS
from terazi.report.confusion import Counted, confusion_grid
from terazi.report.dataset import dataset_blocks
from terazi.report.labels import interval_label, metric_label
from terazi.report.models import importance_grid
from terazi.report.policy import policy_blocks
from terazi.report.verdict import advice, as_verdict, findings


def comparison_blocks(
    dataset: Dataset,
    evaluation: Evaluation,
    cost_range: CostRange | None,
    curves: Mapping[str, list[CurvePoint]],
    importance: list[Importance],
) -> list[Block]:
    job, name = evaluation.job, evaluation.verdict.recommended
    classes, policy = job.table.schema.classes, job.context.policy
    counted: Counted = "repeated" if evaluation.scorer.design.repeats > 1 else "held-out"
    return [
        *dataset_blocks(dataset, policy.positive),
        *policy_blocks(policy, classes),
        ranking_grid(evaluation),
        *choice_sentences(evaluation),
        confusion_grid(evaluation.confusion(name), classes, name, counted),
        *([curves_grid(curves, evaluation.scorer.metric.title)] if curves else []),
        *([importance_grid(importance, evaluation.scorer.metric.title)] if importance else []),
        as_verdict(findings(evaluation)),
        advice(evaluation, cost_range),
    ]


def ranking_grid(evaluation: Evaluation) -> Grid:
    metric, verdict = evaluation.scorer.metric, evaluation.verdict
    others = [name for name in ("accuracy", "f1", "auc") if name != metric.name]
    standing = dict.fromkeys(verdict.tied, pgettext("standing", "tied"))
    standing[verdict.best] = pgettext("standing", "best")
    fits = {
        "underfit": pgettext("model's fit", "underfit"),
        "fit": pgettext("model's fit", "fit"),
        "overfit": pgettext("model's fit", "overfit"),
        None: "",
    }
    rows = [
        [
            score.name,
            standing.get(score.name, ""),
            figure(score.value),
            interval_label(score.interval),
            *(figure(evaluation.metric_of(score.name, other)) for other in others),
            figure(evaluation.train_score(score.name)),
            fits[evaluation.fit(score.name)],
        ]
        for score in evaluation.scores
    ]
    titles = [METRICS[name].title for name in others]
    caption = sentences(
        evaluation.job.resampling.description,
        gettext("They are ranked by {metric}:").format(metric=metric_label(metric)),
    )
    header = [
        gettext("model"),
        "",
        metric.title,
        gettext("95% interval"),
        *titles,
        gettext("in training"),
        "",
    ]
    return Grid(header, rows, caption, labels=2)


def choice_sentences(evaluation: Evaluation) -> list[str]:
    choices = []
    for score in evaluation.scores:
        for setting, tally in evaluation.choices(score.name).items():
            target = evaluation.job.context.policy.target
            if setting != "threshold":
                won = [f"{value} ({rounds}×)" for value, rounds in tally.most_common()]
                message = gettext("{model} chose {setting} = {values}.")
                choices.append(
                    message.format(model=score.name, setting=setting, values=listing(won, 3))
                )
            elif target and score.name == evaluation.verdict.recommended:
                values = [float(str(value)) for value in tally]
                low, high = figure(min(values)), figure(max(values))
                message = gettext("{model} chose thresholds from {low} to {high}.")
                choices.append(message.format(model=score.name, low=low, high=high))
        if members := evaluation.members(score.name):
            weighted = [f"{name} ({weight:.0%})" for name, weight in members.items()]
            message = gettext("{model} is the weighted mean of {members}.")
            choices.append(message.format(model=score.name, members=listing(weighted)))
    return [sentences(*choices)] if choices else []


def curves_grid(curves: Mapping[str, list[CurvePoint]], title: str) -> Grid:
    sizes = sorted({point.rows for points in curves.values() for point in points})
    rows = []
    for name, points in curves.items():
        cells = {each.rows: f"{figure(each.score)} ({figure(each.train_score)})" for each in points}
        rows.append([name, *(cells.get(size, "") for size in sizes)])
    caption = gettext("Held-out (and training) {metric} by the number of training rows:")
    return Grid(
        [gettext("model"), *(f"{size:,}" for size in sizes)], rows, caption.format(metric=title)
    )
