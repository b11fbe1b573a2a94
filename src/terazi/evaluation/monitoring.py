"""Checking a trained model on new rows: their drift, and what has become of its promise."""

from dataclasses import dataclass, replace

import numpy as np

from terazi.compute.arrays import MISSING
from terazi.data.reading.checked_rows import CheckedRows
from terazi.evaluation.groups import GroupScores, score_groups
from terazi.evaluation.promises import CALIBRATION, Measure, further_metrics, measured
from terazi.evaluation.scorer import Scorer, default_margin
from terazi.evaluation.shift import Shift, shifts
from terazi.evaluation.uncertainty import Design
from terazi.messages.errors import InputError, Notice
from terazi.messages.translation import gettext, ngettext
from terazi.messages.wording import quote
from terazi.metrics.catalog import METRICS, metric_named
from terazi.metrics.metric import Metric
from terazi.metrics.outcomes import Outcomes
from terazi.metrics.own import OwnMetric
from terazi.models.predictor import Predictor
from terazi.models.trained import TrainedModel

# The chances of a false alarm. With both measures of calibration they add up to 5%.
DRIFT_LEVEL, SCORE_LEVEL, AUC_LEVEL, CALIBRATION_LEVEL = 0.01, 0.01, 0.02, 0.005
FEW_ROWS = 100


@dataclass(frozen=True, eq=False)
class Monitoring:
    """`score` is by the promise's metric, and `further` are the AUC and calibration.

    There are none of these, nor `outcomes`, unless some rows have their class.
    """

    trained: TrainedModel
    n_rows: int
    n_labelled: int
    shifts: list[Shift]
    new_levels: dict[str, dict[str, int]]
    notices: list[Notice]
    outcomes: Outcomes | None = None
    score: Measure | None = None
    further: tuple[Measure, ...] = ()
    groups: GroupScores | None = None

    @property
    def measures(self) -> list[Measure]:
        return [self.score, *self.further] if self.score else list(self.further)

    @property
    def shifted(self) -> list[Shift]:
        return [each for each in self.shifts if each.shifted]

    @property
    def broken(self) -> list[Measure]:
        return [each for each in self.measures if each.kept is False]

    @property
    def holds(self) -> bool:
        return not (self.shifted or self.broken)


def monitor(trained: TrainedModel, rows: CheckedRows, own: OwnMetric | None = None) -> Monitoring:
    """`own` is the metric of the promise, if that was the user's own."""
    table = rows.table
    known = table.all_rows[table.labels != MISSING]
    labelled = table.take(known)
    # The result lists the new levels itself.
    notices = [notice for notice in table.notices if notice.code != "new-values"]
    if rows.subgroups and not labelled.n_rows:
        message = gettext("--by gives no results, since no row has its class.")
        notices.append(Notice("no-groups", message))
    result = Monitoring(
        trained=trained,
        n_rows=table.n_cases,
        n_labelled=labelled.n_cases,
        shifts=shifts(trained, table, rows.new_levels, DRIFT_LEVEL),
        new_levels=rows.new_levels,
        notices=[*notices, *_few_rows(labelled.n_rows or table.n_rows)],
    )
    if not labelled.n_rows:
        return result
    prediction = Predictor(trained).predict_table(labelled)
    rounds = np.zeros(labelled.n_rows, dtype=np.int32)
    outcomes = Outcomes(
        labelled.labels,
        prediction.decisions,
        prediction.probabilities,
        trained.policy.weights_in_use(labelled.labels, labelled.weights),
        rounds,
        prediction.amounts,
    )
    design = _design(labelled.n_rows, trained.profile.group_size)
    if own is not None:
        own.require_value(outcomes)
    result = _scored(result, outcomes, design, own)
    if rows.subgroups is None:
        return result
    metric = result.score.metric if result.score else _usual_metric(trained)
    scorer = Scorer(metric, trained.policy, design, default_margin(metric, trained.policy))
    groups = score_groups(trained.name, outcomes, scorer, rows.subgroups, known)
    return replace(result, groups=groups)


def _design(n_rows: int, group_size: float) -> Design:
    """New rows come in groups as the training rows did, and a group is worth about one row."""
    design = Design.plain(n_rows)
    if group_size == 1:
        return design
    return replace(design, inflation=min(group_size, n_rows), grouped=True)


def _scored(
    result: Monitoring, outcomes: Outcomes, design: Design, own: OwnMetric | None
) -> Monitoring:
    trained, promise, n_rows = result.trained, result.trained.promise, len(outcomes.actual)
    promises = {each.metric: each for each in (promise, *promise.besides)} if promise else {}
    if own is not None and promise is not None and not own.is_total:
        promises[own.name] = promise
    if trained.policy.prior is not None and len(set(outcomes.actual)) < outcomes.n_classes:
        promises = {}  # these rows cannot be given the shares that the promise was made for

    def measure(metric: Metric, level: float) -> Measure:
        scorer = Scorer(metric, trained.policy, design, 0.0)
        return measured(scorer, outcomes, promises.get(metric.name), level, n_rows / trained.rows)

    metric, notices = _promised_metric(trained) if own is None else (own, own.notices())
    ranking = metric.name if metric else ""
    level = SCORE_LEVEL + AUC_LEVEL * (ranking == "auc")
    further = tuple(
        measure(each, CALIBRATION_LEVEL if each in CALIBRATION else AUC_LEVEL)
        for each in further_metrics(ranking, trained.policy)
    )
    return replace(
        result,
        notices=[*result.notices, *notices],
        outcomes=outcomes,
        score=measure(metric, level) if metric else None,
        further=further,
    )


def _usual_metric(trained: TrainedModel) -> Metric:
    return METRICS["accuracy" if trained.policy.is_zero_one else "cost"]


def _promised_metric(trained: TrainedModel) -> tuple[Metric | None, list[Notice]]:
    if trained.promise is None:
        return _usual_metric(trained), []
    try:
        return metric_named(trained.promise.metric), []
    except InputError:
        message = gettext(
            "The model was chosen by {metric}, which cannot be worked out here. It is held to its"
            " AUC and calibration."
        ).format(metric=quote(trained.promise.metric))
        return None, [Notice("unknown-metric", message)]


def _few_rows(count: int) -> list[Notice]:
    message = ngettext(
        "The check rests on {count:,} row, so only a very large change would be found.",
        "The check rests on {count:,} rows, so only a very large change would be found.",
        count,
    )
    return [Notice("few-checked-rows", message.format(count=count))] if count < FEW_ROWS else []
