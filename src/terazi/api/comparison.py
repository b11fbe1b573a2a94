"""The result of `terazi.compare`."""

import threading
from dataclasses import asdict, dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any
from weakref import WeakKeyDictionary

import polars as pl

from terazi.api.comparison_figures import (
    ComparisonVerdict,
    prediction_columns,
    predictions_frame,
    scores_frame,
)
from terazi.api.picking import checked_pick, picked_model, tested_model
from terazi.api.result import Reported
from terazi.compute.arrays import MISSING
from terazi.data.output.tables import save_columns
from terazi.data.reading.dataset import Dataset
from terazi.evaluation.comparison import Evaluation
from terazi.evaluation.cost_range import CostRange, cost_range
from terazi.evaluation.groups import GroupScores, score_groups
from terazi.evaluation.importance import Importance, across_folds
from terazi.evaluation.learning_curves import CurvePoint
from terazi.evaluation.promises import promise_of
from terazi.evaluation.rare_class import rare_class
from terazi.evaluation.regions import decision_regions, leading_columns
from terazi.evaluation.result_checks import result_notices
from terazi.evaluation.summaries import comparison_entries
from terazi.evaluation.validation_curves import ValidationCurve, require_series, validation_curves
from terazi.evaluation.workers import Workers
from terazi.io.files import PathLike
from terazi.messages.abridging import Extent
from terazi.messages.document import Block
from terazi.messages.errors import Notice
from terazi.messages.names import find, fold
from terazi.models.training import train_model

if TYPE_CHECKING:  # models and reports are imported on first use, which many runs never make
    from terazi.api.model import Model
    from terazi.reasons.overview import Overview
    from terazi.report.charts import Chart
    from terazi.report.comparison import Findings
    from terazi.report.sections import Section

_TRAINING: WeakKeyDictionary["Comparison", dict[str, threading.Lock]] = WeakKeyDictionary()
"""A lock for each model, so that two threads never train it twice. Locks do not pickle."""


@dataclass(frozen=True, eq=False)
class Extras:
    """What a run measured after its verdict. Each is empty unless it was asked for and finished.

    `unfinished` says what was cut short.
    """

    learning_curves: dict[str, list[CurvePoint]]
    validation_curves: list[ValidationCurve]
    importance: list[Importance]
    unfinished: list[Notice]


class Comparison(Reported):
    """The result of `terazi.compare`.

    Print it to read the verdict. In code, use `verdict`, the frames `scores` and `predictions`, and
    `model`. It pickles, and printing it fits nothing.
    """

    def __init__(
        self,
        dataset: Dataset,
        evaluation: Evaluation,
        extras: Extras,
        command: str,
        pick: str | None,
        steps: Extent | None,
    ) -> None:
        self._dataset, self._evaluation, self._extras = dataset, evaluation, extras
        self._command, self._pick, self._steps = command, pick, steps
        self._models: dict[str, Model] = {}

    @property
    def verdict(self) -> ComparisonVerdict:
        """Which model to use, and what to expect of it. Its attributes are named as in the JSON.

        - `recommended`: the model to use.
        - `best`: the model with the best score.
        - `tied`: the other models that are not shown to be worse than `best`.
        - `basis`: what settled the choice: "score", "probabilities" or "simplicity".
        - `expected_score`, `expected_interval`: the score to expect on new rows, which allows for
          the winner's luck, and its 95% interval.
        - `gain`, `beats_baseline`: its lead over ignoring the columns, and whether that is shown.
        - `readable`: the `name` of the best model that a person can read, and how far `behind` it
          is; or None.
        - `rows_to_settle`: about how many rows would tell the best two apart; or None.
        - `cost_range`: given costs, from how `low` to how `high` a `ratio` the choice holds.
        - `caveat`: None, or why your own splitter's rounds support no interval or test.
        """
        return ComparisonVerdict.of(self._evaluation.verdict, self._cost_range)

    @property
    def scores(self) -> pl.DataFrame:
        """A line for each model, the best first.

        The columns are `name`, `score`, the `low` and `high` ends of its 95% interval,
        `train_score`, `fit`, `status`, the list of its scores in the `rounds`, and then every other
        metric. An unknown figure is null.
        """
        return scores_frame(self._evaluation)

    @property
    def predictions(self) -> pl.DataFrame:
        """A line for each held-out row in each round that tested it.

        The columns are those of `save_predictions`, with the classes in the type that they came in.
        `row` counts from 1, so the row's position in X is `row - 1`.
        """
        return predictions_frame(self._evaluation, self._dataset.row_numbers)

    @cached_property
    def _notices(self) -> list[Notice]:
        return [*self._extras.unfinished, *result_notices(self._evaluation)]

    @property
    def warnings(self) -> list[Notice]:
        of_groups = self._groups.notices() if self._groups else []
        return [*self._dataset.table.notices, *self._notices, *of_groups]

    @cached_property
    def _groups(self) -> GroupScores | None:
        evaluation, subgroups = self._evaluation, self._dataset.subgroups
        if subgroups is None:
            return None
        score, rows = evaluation.score_of(self._shown), evaluation.job.resampling.splits.test_rows
        if (subgroups.codes[rows] == MISSING).all():  # cut short before it came to the test table
            return None
        return score_groups(score.name, score.outcomes, evaluation.scorer, subgroups, rows)

    @cached_property
    def _cost_range(self) -> CostRange | None:
        return cost_range(self._evaluation)

    @property
    def model(self) -> "Model":
        """The recommended model, or the one named by `pick=`, trained on all rows on first use."""
        return self._fitted(picked_model(self._pick, self._evaluation))

    def pick(self, name: str) -> "Model":
        """Train any model of the comparison on all rows.

        Parameters
        ----------
        name
            The model's own name, or "recommended", "best" (in score) or "readable".

        Returns
        -------
        Model
            It carries its held-out score as a promise, for `Model.check`.
        """
        pick = checked_pick(name, self._evaluation.job)
        return self._fitted(picked_model(pick, self._evaluation))

    def _fitted(self, name: str) -> "Model":
        from terazi.api.model import Model

        with _TRAINING.setdefault(self, {}).setdefault(name, threading.Lock()):
            if name not in self._models:
                job, table = self._evaluation.job, self._dataset.table
                learner, context = job.learners[name], job.context_of(name)
                promise = promise_of(self._evaluation, name)
                self._models[name] = Model(train_model(table, name, learner, context, promise))
        return self._models[name]

    def _with_pick(self, name: str) -> "Comparison":
        """The same result, but explaining another of its models, which is trained only once."""
        self._fitted(name)
        if name == self._shown:
            return self
        extras = replace(self._extras, importance=[])  # importances are of the picked model
        other = Comparison(
            self._dataset, self._evaluation, extras, self._command, name, self._steps
        )
        other._models = self._models
        return other

    def save_predictions(self, path: PathLike) -> None:
        """Write every held-out prediction, a line for each row in each round that tested it.

        The columns are `row`, `round`, the target, and for each model `NAME` and `NAME p(CLASS)`.
        Any column that a cost is a multiple of follows the target. `refer=` adds `NAME refer`. A
        stopped model's cells are empty in the rounds that it did not run.

        Parameters
        ----------
        path
            A workbook if it ends in .xlsx, Parquet in .parquet, and else CSV.
        """
        classes = pl.Series(self._evaluation.job.table.schema.classes)
        save_columns(prediction_columns(self._evaluation, self._dataset.row_numbers, classes), path)

    def _entries(self) -> dict[str, Any]:
        entries = comparison_entries(self._evaluation)
        entries["verdict"]["cost_range"] = self._cost_range and asdict(self._cost_range)
        for model in entries["models"]:
            model["learning_curve"] = [
                asdict(point) for point in self._extras.learning_curves.get(model["name"], [])
            ]
        if self._extras.unfinished:
            entries["complete"] = False
        entries["importance"] = [asdict(each) for each in self._extras.importance]
        entries["validation_curves"] = [curve.entry() for curve in self._extras.validation_curves]
        if self._groups:
            entries["groups"] = self._groups.entries()
        entries |= self._working()[1]
        return {"data": self._dataset.to_dict(self._evaluation.scorer.policy.positive), **entries}

    def _working(self) -> tuple[list[Block], dict[str, Any]]:
        """Its blocks and its entries, both empty unless it was asked for."""
        if self._steps is None:
            return [], {}
        from terazi.working.resampling import comparison_working

        row_numbers = self._dataset.row_numbers
        working = comparison_working(self._evaluation, row_numbers, self._shown, self._steps)
        return working.blocks, {"steps": working.facts}

    @property
    def _shown(self) -> str:
        """The picked model or, so that its failure does not hide the result, the recommended."""
        return tested_model(self._pick, self._evaluation) or self._evaluation.verdict.recommended

    @cached_property
    def _findings(self) -> "Findings":
        from terazi.report.comparison import Findings

        evaluation, rare = self._evaluation, rare_class(self._evaluation)
        return Findings(
            self._dataset,
            evaluation,
            self._cost_range,
            rare,
            self.warnings,
            self._shown,
            self._groups,
            self._extras.validation_curves,
        )

    def _blocks(self) -> list[Block]:
        from terazi.report.comparison import comparison_blocks

        working, _ = self._working()
        curves, importance = self._extras.learning_curves, self._extras.importance
        return [*comparison_blocks(self._findings, curves, importance), *working]

    @cached_property
    def _importance_to_show(self) -> list[Importance]:
        """Unless asked for, importances are measured only for a model that is not readable."""
        from terazi import writers

        measured = self._extras.importance
        if measured or writers.shows_every_column(self._fitted(self._shown)._trained):
            return measured
        return across_folds(self._evaluation.job, self._shown, Workers(), "holdout:0.33")

    @cached_property
    def _overview(self) -> "Overview":
        from terazi.reasons.contributions import Explainer
        from terazi.reasons.overview import Overview
        from terazi.reasons.sampling import TooWideToSample

        try:
            explainer = Explainer.of(self._fitted(self._shown)._trained)
        except TooWideToSample as refusal:
            return Overview(0, [], [], str(refusal))
        return Overview.of(explainer, self._dataset.table, self._evaluation.focus)

    def _charts(self, wanted: str | None = None) -> "dict[str, Chart]":
        """Each fit waits until the `wanted` chart is not among those that can do without it."""
        from terazi.report.gallery import comparison_charts, validation_charts
        from terazi.report.palette import Palette
        from terazi.report.reason_charts import overview_charts

        evaluation, shown, extras = self._evaluation, self._shown, self._extras

        def with_importance(importance: list[Importance]) -> "dict[str, Chart]":
            return comparison_charts(
                evaluation, shown, extras.learning_curves, importance, self._groups
            )

        charts = with_importance(extras.importance) | validation_charts(extras.validation_curves)
        if wanted is not None and fold(wanted).startswith("validation"):
            return charts | validation_charts(self._validation_to_show)
        if wanted is None or find(wanted, list(charts)) is None:
            colour = Palette(evaluation.job.learners).colour(shown)
            charts |= overview_charts(self._overview, shown, colour)
        if wanted is None or find(wanted, list(charts)) is None:
            charts |= self._regions_charts(for_report=wanted is None)
        if wanted is not None and find(wanted, list(charts)) is None:
            charts |= with_importance(self._importance_to_show)
        return charts

    @cached_property
    def _validation_to_show(self) -> list[ValidationCurve]:
        require_series(self._evaluation.job)
        return self._extras.validation_curves or validation_curves(self._evaluation, Workers())

    def _regions_charts(self, *, for_report: bool) -> "dict[str, Chart]":
        """A report holds no rows, and shows regions only where they are the whole model."""
        from terazi.report.regions_chart import regions_chart

        table, model = self._dataset.table, self._fitted(self._shown)._trained
        columns = leading_columns(model, [each.column for each in self._overview.influences])
        if columns is None or (for_report and len(table.schema.used) > 2):
            return {}
        regions = decision_regions(model, columns, None if for_report else table)
        return {"regions": regions_chart(regions)}

    def _sections(self) -> "dict[str, Section]":
        """The report's parts, in the language in force. Only the body of "model" trains."""
        from terazi.report.comparison_page import comparison_sections
        from terazi.report.model_section import ModelFindings

        def explanation() -> ModelFindings:
            html = self._fitted(self._shown)._html(introduced=False)
            return ModelFindings(self._overview, self._charts(), html)

        working, _ = self._working()
        sections = comparison_sections(self._findings, self._charts("scores"), explanation, working)
        return {each.name: each for each in sections}

    def _page(self) -> str:
        from terazi.report.comparison_page import comparison_title
        from terazi.report.pages import repeating
        from terazi.report.sections import report_page

        sections = [*self._sections().values(), repeating(self._command)]
        return report_page(comparison_title(self._findings), sections)
