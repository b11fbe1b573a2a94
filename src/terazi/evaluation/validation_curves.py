"""Training and held-out scores against one setting of a model, such as k or a tree's depth."""

import math
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import asdict, dataclass, replace
from typing import Literal

from terazi.evaluation.comparison import Evaluation
from terazi.evaluation.confidence_set import SIGNIFICANCE
from terazi.evaluation.job import Job
from terazi.evaluation.run import Run
from terazi.evaluation.scorer import Score
from terazi.evaluation.workers import Workers
from terazi.learners.catalog import BASELINE
from terazi.learners.contract import Learner
from terazi.learners.specs import parse_spec
from terazi.learners.wrappers.tuning import GridSearch
from terazi.messages.errors import InputError
from terazi.messages.translation import gettext
from terazi.metrics.catalog import METRICS
from terazi.metrics.metric import Metric

Side = Literal["underfit", "overfit"]


@dataclass(frozen=True, eq=False)
class Series:
    """Learners that differ in one `setting`. `names` has each value's key in `learners`."""

    model: str
    setting: str
    names: dict[str, str]
    learners: Mapping[str, Learner]


@dataclass(frozen=True)
class SettingPoint:
    """`fit` is set only where the figures show it, by comparison with the best value."""

    value: str
    train_score: float
    score: float
    interval: tuple[float, float]
    fit: Side | None


@dataclass(frozen=True)
class ValidationCurve:
    """Where models are ranked by accuracy, the `metric` is the error rate, as in a textbook."""

    model: str
    setting: str
    metric: Metric
    best: str
    points: list[SettingPoint]

    def entry(self) -> dict[str, object]:
        """For a result's JSON."""
        return vars(self) | {"metric": self.metric.name, "points": list(map(asdict, self.points))}


def series_of(job: Job) -> list[Series]:
    """Each SPEC that lists values of one setting, and each set of SPECs that differ in one."""
    return [*_listed(job), *_named_apart(job)]


def require_series(job: Job) -> None:
    if not series_of(job):
        message = gettext(
            "A validation curve needs a model with several values of just one setting, as in"
            " --model knn:k=1/5/15/45."
        )
        raise InputError(message)


def _listed(job: Job) -> list[Series]:
    series = []
    for model, learner in job.learners.items():
        if isinstance(learner, GridSearch) and len(learner.options[0]) == 1:
            (setting,) = learner.options[0]
            names = {each[setting]: f"{model} ({each[setting]})" for each in learner.options}
            pairs = zip(learner.options, learner.candidates, strict=True)
            learners = {names[each[setting]]: candidate for each, candidate in pairs}
            series.append(Series(model, setting, _in_order(names), learners))
    return series


def _named_apart(job: Job) -> list[Series]:
    alike: dict[tuple[str, str, tuple[str, ...]], dict[str, str]] = defaultdict(dict)
    for name, learner in job.learners.items():
        try:
            method, alternatives = parse_spec(name)
        except InputError:  # a name of the user's own
            continue
        written = {key: f"{key}={values[0]}" for key, values in sorted(alternatives.items())}
        for setting in () if isinstance(learner, GridSearch) else written:
            others = tuple(text for key, text in written.items() if key != setting)
            alike[method, setting, others][alternatives[setting][0]] = name
    series = []
    for (method, setting, others), found in alike.items():
        if len(names := _in_order(found)) > 1:
            model = f"{method}:" + ",".join([f"{setting}={'/'.join(names)}", *others])
            learners = {name: job.learners[name] for name in names.values()}
            series.append(Series(model, setting, names, learners))
    return series


def _in_order(names: dict[str, str]) -> dict[str, str]:
    """Numbers by size, and then words, such as the depth none, as they were given."""

    def size(value: str) -> float:
        try:
            return float(value)
        except ValueError:
            return math.inf

    return {value: names[value] for value in sorted(names, key=size)}


def validation_curves(evaluation: Evaluation, workers: Workers) -> list[ValidationCurve]:
    """On the comparison's own splits. Values that it has already tested are not fitted again."""
    job, curves = evaluation.job, []
    for series in series_of(job):
        tested = evaluation
        if series.model in evaluation.results:
            learners = {**series.learners, BASELINE: job.learners[BASELINE]}
            try:
                tested = Run(
                    replace(job, learners=learners), workers, evaluation.scorer.margin
                ).execute()
            except InputError:
                if workers.is_stopped:  # before any round was done
                    break
                raise
        if curve := _curve(series, tested):
            curves.append(curve)
    return curves


def _curve(series: Series, evaluation: Evaluation) -> ValidationCurve | None:
    """None unless two of the values could be fitted and scored."""
    scorer, sign = evaluation.scorer, evaluation.scorer.metric.sign
    scored = {each.name: each for each in evaluation.scores if not math.isnan(each.value)}
    scores = {value: scored[name] for value, name in series.names.items() if name in scored}
    if len(scores) < 2:
        return None
    training = {value: evaluation.train_score(score.name) for value, score in scores.items()}
    # Of equals, the one that clings least to its training rows.
    best = max(
        scores, key=lambda each: (round(sign * scores[each].value, 12), -sign * training[each])
    )

    points = [
        SettingPoint(
            value,
            training[value],
            score.value,
            score.interval,
            _side(score, scores[best], evaluation),
        )
        for value, score in scores.items()
    ]
    if scorer.metric.name == "accuracy":
        errors = list(map(_as_error, points))
        return ValidationCurve(series.model, series.setting, METRICS["error_rate"], best, errors)
    return ValidationCurve(series.model, series.setting, scorer.metric, best, points)


def _side(score: Score, best: Score, evaluation: Evaluation) -> Side | None:
    scorer, sign = evaluation.scorer, evaluation.scorer.metric.sign
    lead = sign * (evaluation.train_score(score.name) - evaluation.train_score(best.name))
    if score is best or not abs(lead) > 0 or not scorer.compares_parts:
        return None
    is_shown_worse = scorer.tests([best, score])[0].p < SIGNIFICANCE
    if lead < 0:
        return "underfit" if is_shown_worse else None
    is_behind = round(sign * (best.value - score.value), 12) > scorer.margin
    clings = is_behind and evaluation.is_better_in_training(score.name)
    return "overfit" if is_shown_worse or clings else None


def _as_error(point: SettingPoint) -> SettingPoint:
    low, high = point.interval
    return replace(
        point,
        train_score=1 - point.train_score,
        score=1 - point.score,
        interval=(1 - high, 1 - low),
    )
