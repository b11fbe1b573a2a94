"""A comparison in words and grids."""

import math
from collections.abc import Mapping

from terazi.data.dataset import Dataset
from terazi.evaluation.comparison import Evaluation
from terazi.evaluation.cost_range import CostRange
from terazi.evaluation.importance import Importance
from terazi.evaluation.learning_curves import CurvePoint
from terazi.learners.catalog import BASELINE
from terazi.messages.document import Block, Grid, figure
from terazi.messages.wording import listing
from terazi.metrics.catalog import METRICS, Metric
from terazi.report.models import importance_grid
from terazi.report.tables import confusion_grid, dataset_blocks, policy_blocks


def comparison_blocks(
    dataset: Dataset,
    evaluation: Evaluation,
    held: CostRange | None,
    curves: Mapping[str, list[CurvePoint]],
    importance: list[Importance],
) -> list[Block]:
    job, name = evaluation.job, evaluation.verdict.recommended
    classes, policy = job.table.schema.classes, job.context.policy
    averaged = ", averaged over the repeats" if evaluation.scorer.design.repeats > 1 else ""
    return [
        *dataset_blocks(dataset, policy.positive),
        *policy_blocks(policy, classes),
        ranking_grid(evaluation),
        *choice_sentences(evaluation),
        confusion_grid(evaluation.confusion(name), classes, f"{name} on held-out rows{averaged}"),
        *([curves_grid(curves, evaluation.scorer.metric.title)] if curves else []),
        *([importance_grid(importance, evaluation.scorer.metric.title)] if importance else []),
        *verdict_sentences(evaluation, held),
    ]


def measure(metric: Metric) -> str:
    title = "cost a row" if metric.name == "cost" else metric.title
    return title if metric.sign > 0 else f"{title} (lower is better)"


def span(interval: tuple[float, float]) -> str:
    return "n/a" if math.isnan(interval[0]) else f"{figure(interval[0])} to {figure(interval[1])}"


def ranking_grid(evaluation: Evaluation) -> Grid:
    metric, verdict = evaluation.scorer.metric, evaluation.verdict
    others = [name for name in ("accuracy", "f1", "auc") if name != metric.name]
    standing = dict.fromkeys(verdict.tied, "tied") | {verdict.best: "best"}
    rows = [
        [
            score.name,
            standing.get(score.name, ""),
            figure(score.value),
            span(score.interval),
            *(figure(evaluation.metric_of(score.name, other)) for other in others),
            figure(evaluation.train_score(score.name)),
            evaluation.fit(score.name) or "",
        ]
        for score in evaluation.scores
    ]
    titles = [METRICS[name].title for name in others]
    caption = f"Ranked by {measure(metric)}, from {evaluation.job.resampling.description}:"
    header = ["model", "", metric.title, "95% interval", *titles, "in training", ""]
    return Grid(header, rows, caption, labels=2)


def choice_sentences(evaluation: Evaluation) -> list[str]:
    said = []
    for score in evaluation.scores:
        for setting, tally in evaluation.choices(score.name).items():
            target = evaluation.job.context.policy.target
            if setting != "threshold":
                won = [f"{value} ({rounds}×)" for value, rounds in tally.most_common()]
                said.append(f"{score.name} chose {setting} = {listing(won, 3)}.")
            elif target and score.name == evaluation.verdict.recommended:
                values = [float(str(value)) for value in tally]
                said.append(
                    f"{score.name} chose thresholds from {span((min(values), max(values)))}."
                )
    return [" ".join(said)] if said else []


def curves_grid(curves: Mapping[str, list[CurvePoint]], title: str) -> Grid:
    sizes = sorted({point.rows for points in curves.values() for point in points})
    rows = []
    for name, points in curves.items():
        cells = {each.rows: f"{figure(each.score)} ({figure(each.train_score)})" for each in points}
        rows.append([name, *(cells.get(size, "") for size in sizes)])
    caption = f"Held-out (and training) {title} by the number of training rows:"
    return Grid(["model", *(f"{size:,}" for size in sizes)], rows, caption)


def verdict_sentences(evaluation: Evaluation, held: CostRange | None) -> list[str]:
    verdict, title = evaluation.verdict, evaluation.scorer.metric.title
    best, chosen, tied = verdict.best, verdict.recommended, list(verdict.tied)
    first = f"Verdict: {best} has the best {title}, {figure(evaluation.score_of(best).value)}."
    if tied:
        first += f" {listing(tied)} cannot be told from it on these rows."
    elif len(evaluation.scores) > 1:
        first += " Every other model is shown to be worse."

    if chosen == BASELINE:
        second = "No model is worth using over the baseline, which ignores the columns."
    elif tied:
        margin = f"{evaluation.scorer.margin:.3g}"
        second = f"Use {chosen}, the simplest of these that is within {margin} of the best."
    else:
        second = f"Use {chosen}."
    second += (
        f" On new rows expect its {title} to be {figure(verdict.expected_score)}"
        f" ({span(verdict.expected_interval)}), allowing for its having been chosen."
    )
    if chosen != BASELINE and not math.isnan(verdict.gain):
        second += (
            f" It scored {figure(abs(verdict.gain))} {'better' if verdict.gain > 0 else 'worse'}"
            f" than the baseline's {figure(evaluation.score_of(BASELINE).value)}"
            + ("." if verdict.beats_baseline else ", which may be chance.")
        )
    if held is not None:
        second += (
            f" The choice holds while predicting {held.predicted} for {held.actual} costs from"
            f" {held.low:.3g} to {held.high:.3g} times the cheapest mistake."
        )
    return [first, second]
