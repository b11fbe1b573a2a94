"""`terazi.score` and its result."""

from dataclasses import asdict, replace
from typing import TYPE_CHECKING, Any

from terazi.api.budget import size_for_scores
from terazi.api.policy import policy_of, usual_metric
from terazi.api.result import Reported
from terazi.compute.arrays import totals
from terazi.data.name_checks import positive_class_notices
from terazi.data.predictions import Predictions
from terazi.data.sources import read_cells
from terazi.data.weighting import weighting_entry
from terazi.evaluation.data_checks import rare_class_notices
from terazi.evaluation.given_predictions import ScoredPredictions
from terazi.evaluation.given_verdict import ScoreVerdict
from terazi.evaluation.scorer import PairTest, Score
from terazi.evaluation.shortlist import metrics_at_top
from terazi.evaluation.summaries import counts, per_class
from terazi.messages.document import Block
from terazi.messages.errors import InputError, Notice
from terazi.messages.names import find
from terazi.messages.translation import gettext
from terazi.metrics.catalog import METRICS
from terazi.metrics.costs import amount_columns
from terazi.metrics.labels import positive_place
from terazi.options.command_line import command_line
from terazi.options.jobs import ScoreOptions
from terazi.options.keywords import function_of
from terazi.options.reading import FileOptions, TableOptions, WeightOption
from terazi.report.given_predictions import scoring_blocks

if TYPE_CHECKING:
    from terazi.report.charts import Chart


class Scores(Reported):
    """The result of `terazi.score`. Print it, or take its figures from `to_dict`."""

    def __init__(self, scoring: ScoredPredictions, command: str, typed: list[str]) -> None:
        self._scoring, self._command, self._typed = scoring, command, typed

    @property
    def verdict(self) -> ScoreVerdict | None:
        """On the columns that decide a class or, if none does, on the scores by AUC.

        With `top`, it is on the scores' lists. Otherwise it is None if there are only scores, and
        the rows are all of one class.
        """
        return self._scoring.verdict

    @property
    def warnings(self) -> list[Notice]:
        given = self._scoring.given
        rare = rare_class_notices(totals(given.actual, given.weights), given.classes)
        by_accuracy = given.decided and not self._scoring.metric.in_cost_units
        of_groups = self._scoring.groups.notices() if self._scoring.groups else []
        return [*given.notices, *(rare if by_accuracy else []), *of_groups]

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
        return scoring_blocks(self._scoring)

    def _charts(self, wanted: str | None = None) -> "dict[str, Chart]":
        from terazi.report.gallery import scoring_charts

        return scoring_charts(self._scoring)

    def _page(self) -> str:
        from terazi.report.pages import scoring_page

        return scoring_page(self._scoring, self._charts(), self.warnings, self._command)


@function_of(ScoreOptions, listed=("weight",))
def score(options: ScoreOptions) -> Scores:
    """Judge predictions made by anything else against the truth in `target`.

    With neither `predicted` nor `scores`, the column "prediction" is judged. Columns are ranked by
    accuracy or, given costs, by cost.
    """
    typed = [*options.predicted, *options.scores] or ["prediction"]
    # Sorted, so that the order of typing reaches no tie, colour or warning.
    options = replace(options, predicted=sorted(options.predicted), scores=sorted(options.scores))
    reading = TableOptions(
        options.target, **options.keywords(WeightOption), **options.keywords(FileOptions)
    )
    amounts = amount_columns(options.costs)
    cells = read_cells(options.data, reading)
    if not options.predicted and not options.scores:
        if find("prediction", list(cells.columns)) is None:
            raise InputError(gettext("Name the columns to judge with --predicted or --score."))
        options = replace(options, predicted="prediction")
    given = Predictions.read(cells, reading, options.predicted, options.scores)
    given = given.with_amounts(amounts, reading)
    positive = positive_place(given.classes, given.actual, given.weights, options.positive)
    notices = positive_class_notices(given.classes, positive, options.positive)
    given = replace(given, cells=given.cells.with_notices(*notices))
    if options.scores and positive is None:
        raise InputError(gettext("Unless there are just two classes, --score needs --positive."))
    policy = policy_of(options, given.classes, positive, given.amounts)
    if options.by is not None:
        given = given.grouped_by(options.by, reading)
    top = None if options.budget is None else size_for_scores(options.budget, given, policy)
    scoring = ScoredPredictions(given, policy, METRICS[usual_metric(options)], top)
    return Scores(scoring, command_line("score", options), [cells.name(name) for name in typed])
