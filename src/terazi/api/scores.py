"""`terazi.score` and its result."""

from dataclasses import asdict, replace
from typing import TYPE_CHECKING, Any

from terazi.api.arrays import with_named_columns
from terazi.api.budget import size_for_scores
from terazi.api.policy import policy_of, usual_metric
from terazi.api.result import Reported
from terazi.compute.arrays import totals
from terazi.data.columns.name_checks import positive_class_notices
from terazi.data.reading.predictions import Predictions
from terazi.data.reading.sources import read_cells
from terazi.data.reading.targets import class_type
from terazi.data.reading.typed_matrix import TypedMatrix
from terazi.data.schema import Schema
from terazi.data.weighting import weighting_entry
from terazi.evaluation.data_checks import rare_class_notices
from terazi.evaluation.given_predictions import ScoredPredictions
from terazi.evaluation.given_verdict import ScoreVerdict
from terazi.evaluation.scorer import PairTest, Score
from terazi.evaluation.shortlist import metrics_at_top
from terazi.evaluation.summaries import counts, per_class
from terazi.messages.abridging import Extent
from terazi.messages.document import Block
from terazi.messages.errors import InputError, Notice
from terazi.messages.names import find
from terazi.messages.translation import gettext, ngettext
from terazi.messages.wording import listing, quote
from terazi.metrics.catalog import METRICS, metric_named
from terazi.metrics.costs import amount_columns
from terazi.metrics.labels import positive_place
from terazi.metrics.metric import Metric
from terazi.metrics.own import OwnMetric
from terazi.options import checks
from terazi.options.command_line import command_line
from terazi.options.decisions import MetricFunction
from terazi.options.jobs import ScoreOptions
from terazi.options.keywords import function_of
from terazi.options.python_call import name_in
from terazi.options.reading import FileOptions, TableOptions, WeightOption
from terazi.report.given_predictions import scoring_blocks

if TYPE_CHECKING:
    from terazi.report.charts import Chart


class Scores(Reported):
    """The result of `terazi.score`: how good some predictions are.

    Print it to read it, or take all its figures from `to_dict`.
    """

    def __init__(
        self, scoring: ScoredPredictions, command: str, typed: list[str], steps: Extent | None
    ) -> None:
        self._scoring, self._command, self._typed, self._steps = scoring, command, typed, steps

    @property
    def verdict(self) -> ScoreVerdict | None:
        """Which column predicts best, and whether it beats always deciding the same.

        `best` names the column, with its `score` and 95% `interval` by the `metric`. `tied` are not
        shown to be worse, and those in `equal` have its very score. `gain` is its lead over the
        `baseline_score` of always deciding `baseline_class`, and `beats_baseline` says whether that
        lead is shown.

        It is on the columns that decide a class or, if none does, on the scores by AUC. With `top`,
        it is on the scores' lists. Otherwise it is None if there are only scores, and the rows are
        all of one class.
        """
        return self._scoring.verdict

    @property
    def warnings(self) -> list[Notice]:
        given = self._scoring.given
        rare = rare_class_notices(totals(given.actual, given.weights), given.classes)
        by_accuracy = given.decided and self._scoring.metric.name in ("accuracy", "error_rate")
        of_groups = self._scoring.groups.notices() if self._scoring.groups else []
        metric = self._scoring.metric
        return [
            *given.notices,
            *metric.notices(),
            *(rare if by_accuracy else []),
            *self._no_positive(),
            *of_groups,
        ]

    def _no_positive(self) -> list[Notice]:
        scoring = self._scoring
        if not (names := scoring.finding_no_positive):
            return []
        message = ngettext(
            "{columns} finds no row of the positive class, {label}: its recall is 0, whatever its"
            " accuracy.",
            "{columns} find no row of the positive class, {label}: their recall is 0, whatever"
            " their accuracy.",
            len(names),
        )
        label = quote(scoring.given.classes[scoring.policy.positive or 0])
        return [Notice("no-positive-found", message.format(columns=listing(names), label=label))]

    def _working(self) -> tuple[list[Block], dict[str, Any]]:
        """Its blocks and its entries, both empty unless it was asked for."""
        if self._steps is None:
            return [], {}
        from terazi.working.scores import scoring_working

        working = scoring_working(self._scoring, self._steps)
        return working.blocks, {"steps": working.facts}

    def _entries(self) -> dict[str, Any]:
        scoring, given, positive = self._scoring, self._scoring.given, self._scoring.policy.positive
        return {
            "data": {
                "rows": given.n_cases,
                "weighting": weighting_entry(given.weighting),
                "target": given.target,
                "classes": given.classes,
                "positive": None if positive is None else given.classes[positive],
            },
            "predictions": [
                {
                    "name": each.name,
                    "metrics": scoring.metrics(each),
                    "accuracy_interval": scoring.interval(each, "accuracy"),
                    "cost_interval": scoring.interval(each, "cost"),
                    "per_class": per_class(each.outcomes.confusion, given.classes),
                    "confusion": counts(each.outcomes.confusion),
                }
                for each in self._as_typed(scoring.decisions)
                if each.name in given.decided
            ],
            "scores": [self._score_entry(each) for each in self._as_typed(scoring.areas)],
            "tests": [
                {"metric": metric.name, **asdict(test)}
                for metric, tests in scoring.tests.items()
                for test in self._pairs_as_typed(tests)
            ],
            "verdict": scoring.verdict and asdict(scoring.verdict),
            "auc_verdict": scoring.auc_verdict and asdict(scoring.auc_verdict),
            **({"top": asdict(scoring.top)} if scoring.top else {}),
            **({"groups": scoring.groups.entries()} if scoring.groups else {}),
            **self._working()[1],
        }

    def _as_typed(self, scores: list[Score]) -> list[Score]:
        """Programs find a column in the JSON by the place at which they named it."""
        return sorted(scores, key=lambda score: self._typed.index(score.name))

    def _pairs_as_typed(self, tests: list[PairTest]) -> list[PairTest]:
        place = self._typed.index
        turned = (
            test
            if place(test.a) < place(test.b)
            else replace(test, a=test.b, b=test.a, difference=0 - test.difference)
            for test in tests
        )
        return sorted(turned, key=lambda test: (place(test.a), place(test.b)))

    def _score_entry(self, area: Score) -> dict[str, Any]:
        entry = {"name": area.name, "auc": area.value, "auc_interval": area.interval}
        if lists := self._scoring.lists:
            entry["metrics"] = metrics_at_top(
                lists.outcomes[area.name], lists.scorer.policy, lists.size
            )
        if area.name not in self._scoring.costed_probabilities:
            return entry | {"cost": None, "cost_interval": None}
        cost = next(each for each in self._scoring.decisions if each.name == area.name)
        return entry | {"cost": cost.value, "cost_interval": cost.interval}

    def _blocks(self) -> list[Block]:
        return [*scoring_blocks(self._scoring), *self._working()[0]]

    def _charts(self, wanted: str | None = None) -> "dict[str, Chart]":
        from terazi.report.gallery import scoring_charts

        return scoring_charts(self._scoring)

    def _page(self) -> str:
        from terazi.report.scoring_page import scoring_page

        working, _ = self._working()
        return scoring_page(self._scoring, self._charts(), self.warnings, working, self._command)


@function_of(ScoreOptions, listed=("weight",))
def score(options: ScoreOptions) -> Scores:
    """Judge predictions made by anything else against the truth in `target`, or a typed `matrix`.

    With neither `predicted` nor `scores`, the column "prediction" is judged. Columns are ranked by
    `metric`: by default accuracy or, given costs, cost.

    Returns
    -------
    Scores
        Its `verdict` has the best column's score and interval.

    Examples
    --------
    >>> score(target=[1, 1, 0, 0], predicted=[1, 0, 0, 0]).verdict.score
    0.75
    """
    predicted, scores = (checks.names("", each) for each in (options.predicted, options.scores))
    typed = [*predicted, *scores]
    # Sorted, so that the order of typing reaches no tie, colour or warning.
    options = replace(options, predicted=sorted(predicted), scores=sorted(scores))
    if options.matrix is None:
        options, given, positive = _of_table(options)
    else:
        given, positive = _of_matrix(options)
    policy = policy_of(options, given.classes, positive, given.amounts)
    top = None if options.budget is None else size_for_scores(options.budget, given, policy)
    scoring = ScoredPredictions(given, policy, _metric(options, given), top)
    is_auc = isinstance(options.metric, str) and find(options.metric, ["auc"]) is not None
    if options.metric and not scoring.decisions and not is_auc:
        raise InputError(
            gettext("--metric needs --predicted. Columns given with --score are ranked by AUC.")
        )
    if isinstance(scoring.metric, OwnMetric):
        for each in scoring.decisions:
            scoring.metric.require_value(each.outcomes)
    names = [given.cells.name(name) for name in typed] or list(given.decided)
    return Scores(scoring, command_line("score", options), names, options.working)


def _of_matrix(options: ScoreOptions) -> tuple[Predictions, int | None]:
    given = TypedMatrix.of(options.matrix_counts, options.classes)
    if options.positive is None and len(given.classes) == 2:
        return given, 0
    return given, positive_place(given.classes, given.actual, given.weights, options.positive)


def _of_table(options: ScoreOptions) -> tuple[ScoreOptions, Predictions, int | None]:
    """The options with the column that is judged by default, the rows, and the positive class."""
    named = with_named_columns(options)
    reading = TableOptions(
        named.target, **named.keywords(WeightOption), **named.keywords(FileOptions)
    )
    amounts = amount_columns(options.costs)
    cells = read_cells(named.data, reading)
    if not options.predicted and not options.scores:
        if find("prediction", list(cells.columns)) is None:
            raise InputError(gettext("Name the columns to judge with --predicted or --score."))
        options = replace(options, predicted="prediction")
    predicted, scores = (checks.names("", each) for each in (options.predicted, options.scores))
    given = Predictions.read(cells, reading, predicted, scores)
    given = given.with_amounts(amounts, reading)
    positive = positive_place(given.classes, given.actual, given.weights, options.positive)
    notices = positive_class_notices(given.classes, positive, options.positive)
    given = replace(given, cells=given.cells.with_notices(*notices))
    if options.scores and positive is None:
        raise InputError(gettext("Unless there are just two classes, --score needs --positive."))
    if (by := name_in(named.by)) is not None:
        given = given.grouped_by(by, reading)
    return options, given, positive


def _own_metric(function: MetricFunction, given: Predictions) -> OwnMetric:
    if len(given.classes) < 2:
        raise InputError(gettext("A metric of your own needs at least two classes."))
    truth = given.cells.columns.get(given.target)
    kind = "text" if truth is None else class_type(truth)
    classes = Schema((), given.target, given.classes, kind).class_values()
    own = OwnMetric.of(function, classes, given.n_cases, weighted=bool((given.weights % 1).any()))
    # A typed matrix has an entry a cell, and the jackknife's blocks would mix unequal ones.
    return own if given.copies is None else replace(own, is_by_cell=True)


def _metric(options: ScoreOptions, given: Predictions) -> Metric:
    """That of the predicted classes. AUC may be named where there are only scores to rank."""
    if callable(options.metric):
        metric: Metric = _own_metric(options.metric, given)
    else:
        metric = metric_named(options.metric or usual_metric(options))
    if not metric.needs_probabilities:
        return metric
    if metric.name == "auc" and options.scores and not options.predicted:
        return METRICS[usual_metric(options)]
    message = gettext(
        "Here --metric ranks predicted classes, which have no {metric}. Columns given with --score"
        " are ranked by AUC."
    )
    raise InputError(message.format(metric=metric.title))
