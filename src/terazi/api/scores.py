"""`terazi.score` and its result."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import TYPE_CHECKING, Any

from terazi.api.arguments import costs_of, names_of
from terazi.api.repeating import command_line
from terazi.api.result import Reported
from terazi.compute.arrays import totals
from terazi.data.predictions import Predictions
from terazi.data.sources import read_cells
from terazi.evaluation.data_checks import rare_class_notices
from terazi.evaluation.given_predictions import ScoredPredictions
from terazi.evaluation.summaries import counts, per_class
from terazi.io.files import PathLike
from terazi.messages.document import Block
from terazi.messages.errors import InputError, Notice
from terazi.messages.names import find
from terazi.metrics.costs import Costs
from terazi.metrics.labels import positive_place
from terazi.metrics.policy import DecisionPolicy
from terazi.options.reading import FileOptions, TableOptions
from terazi.report.given_predictions import scoring_blocks

if TYPE_CHECKING:
    from terazi.report.charts import Chart


class Scores(Reported):
    """The result of `terazi.score`. Print it, or take its figures from `to_dict`."""

    def __init__(self, scoring: ScoredPredictions, command: str) -> None:
        self._scoring, self._command = scoring, command

    @property
    def warnings(self) -> list[Notice]:
        given = self._scoring.given
        rare = rare_class_notices(totals(given.actual, given.weights), given.classes)
        return [*given.cells.notices, *(rare if given.decided else [])]

    def _entries(self) -> dict[str, Any]:
        scoring, given, positive = self._scoring, self._scoring.given, self._scoring.policy.positive
        return {
            "data": {
                "rows": len(given.actual),
                "target": given.target,
                "classes": given.classes,
                "positive": None if positive is None else given.classes[positive],
            },
            "predictions": [
                {
                    "name": each.name,
                    "metrics": scoring.metrics(each),
                    "accuracy_interval": each.interval,
                    "per_class": per_class(each.outcomes.confusion, given.classes),
                    "confusion": counts(each.outcomes.confusion),
                }
                for each in scoring.accuracies
            ],
            "scores": [
                {"name": each.name, "auc": each.value, "auc_interval": scoring.area_interval(each)}
                for each in scoring.areas
            ],
            "tests": [asdict(test) for test in scoring.tests],
        }

    def _blocks(self) -> list[Block]:
        return scoring_blocks(self._scoring)

    def _charts(self) -> "dict[str, Chart]":
        from terazi.report.gallery import scoring_charts

        return scoring_charts(self._scoring)

    def _page(self) -> str:
        from terazi.report.pages import scoring_page

        return scoring_page(self._scoring, self._charts(), self.warnings, self._command)


def score(
    data: Any,
    target: str,
    *,
    predicted: str | Sequence[str] = (),
    scores: str | Sequence[str] = (),
    costs: Costs | None = None,
    cost_file: PathLike | None = None,
    positive: object = None,
    weight: str | None = None,
    **reading: Any,
) -> Scores:
    """Judge predictions made by anything else against the truth in `target`.

    `predicted` names columns of classes, and `scores` columns in which higher means that the
    positive class is likelier. With neither, the column "prediction" is judged.
    """
    options = TableOptions(
        target=target, weight=weight, **asdict(FileOptions.from_keywords(reading))
    )
    cells = read_cells(data, options)
    if not predicted and not scores:
        if find("prediction", list(cells.columns)) is None:
            raise InputError("Name the columns to judge with --predicted or --score.")
        predicted = "prediction"
    given = Predictions.read(cells, options, names_of(predicted), names_of(scores))
    place = positive_place(given.classes, given.actual, given.weights, positive)
    if scores and place is None:
        raise InputError("Unless there are just two classes, --score needs --positive.")
    named = {"predicted": predicted, "scores": scores, "costs": costs, "cost_file": cost_file}
    command = command_line("score", [data], asdict(options) | named | {"positive": positive})
    return Scores(
        ScoredPredictions(given, DecisionPolicy(costs_of(costs, cost_file, given.classes), place)),
        command,
    )
