"""`terazi.compare` and its result."""

from dataclasses import asdict
from functools import cached_property
from typing import TYPE_CHECKING, Any

import polars as pl

from terazi import writers
from terazi.api.arguments import (
    Models,
    context_of,
    learners_of,
    specs_of,
    usable,
    with_threshold,
    workers_of,
)
from terazi.api.model import Model
from terazi.api.repeating import command_line
from terazi.api.result import Reported
from terazi.data.csv_output import csv_bytes
from terazi.data.dataset import Dataset, read_dataset
from terazi.data.new_rows import with_test_rows
from terazi.data.schemes import given_test, resample
from terazi.evaluation.comparison import Evaluation, evaluate
from terazi.evaluation.cost_range import CostRange, cost_range
from terazi.evaluation.importance import Importance, across_folds
from terazi.evaluation.learning_curves import CurvePoint
from terazi.evaluation.learning_curves import learning_curves as compute_curves
from terazi.evaluation.result_checks import result_notices
from terazi.evaluation.runner import Job
from terazi.evaluation.summaries import comparison_entries
from terazi.evaluation.workers import Progress, Workers
from terazi.io.files import PathLike, replacing
from terazi.messages.document import Block
from terazi.messages.errors import InputError, Notice, within
from terazi.metrics.costs import Costs
from terazi.models.training import train_model
from terazi.options.reading import TableOptions
from terazi.report.comparison import comparison_blocks

if TYPE_CHECKING:
    from terazi.report.charts import Chart


class Comparison(Reported):
    """The result of `terazi.compare`. Print it, or take its figures from `to_dict`."""

    def __init__(
        self,
        dataset: Dataset,
        evaluation: Evaluation,
        curves: dict[str, list[CurvePoint]],
        importance: list[Importance],
        command: str,
    ) -> None:
        self._dataset, self._evaluation, self._curves = dataset, evaluation, curves
        self._importance, self._command = importance, command

    @cached_property
    def _result_notices(self) -> list[Notice]:
        return result_notices(self._evaluation)

    @property
    def warnings(self) -> list[Notice]:
        return [*self._dataset.notices, *self._result_notices]

    @cached_property
    def _cost_range(self) -> CostRange | None:
        return cost_range(self._evaluation)

    @cached_property
    def model(self) -> Model:
        """The recommended model, trained on all rows when it is first asked for."""
        job, name = self._evaluation.job, self._evaluation.verdict.recommended
        return Model(train_model(self._dataset.table, name, job.learners[name], job.context))

    def save_predictions(self, path: PathLike) -> None:
        """Write every held-out prediction as CSV, a line for each row in each round that tested it.

        The columns are `row`, `round`, the target, and for each model `NAME` and `NAME p(CLASS)`.
        """
        job = self._evaluation.job
        splits, classes = job.resampling.splits, pl.Series(job.table.schema.classes)
        columns = [
            ("row", pl.Series(self._dataset.row_numbers[splits.test_rows])),
            ("round", pl.Series(splits.rounds + 1)),
            (job.table.schema.target, classes.gather(job.table.labels[splits.test_rows])),
        ]
        for score in self._evaluation.scores:
            columns.append((score.name, classes.gather(score.outcomes.decided)))
            chances = zip(classes, score.outcomes.probabilities.T, strict=True)
            columns += [(f"{score.name} p({label})", pl.Series(each)) for label, each in chances]
        with replacing(path) as stream:
            stream.write(csv_bytes(columns))

    def _entries(self) -> dict[str, Any]:
        entries = comparison_entries(self._evaluation)
        entries["verdict"]["cost_range"] = self._cost_range and asdict(self._cost_range)
        for model in entries["models"]:
            model["learning_curve"] = [
                asdict(point) for point in self._curves.get(model["name"], [])
            ]
        entries["importance"] = [asdict(each) for each in self._importance]
        return {"data": self._dataset.to_dict(self._evaluation.scorer.policy.positive), **entries}

    def _blocks(self) -> list[Block]:
        return comparison_blocks(
            self._dataset, self._evaluation, self._cost_range, self._curves, self._importance
        )

    @cached_property
    def _needs(self) -> list[Importance]:
        """Unless asked for, importances are measured only for a model that is not readable."""
        if self._importance or writers.shows_every_column(self.model._trained):
            return self._importance
        return across_folds(self._evaluation.job, self.model.name, Workers(), "holdout:0.33")

    def _charts(self) -> "dict[str, Chart]":
        from terazi.report.gallery import comparison_charts

        return comparison_charts(self._evaluation, self._curves, self._needs)

    def _page(self) -> str:
        from terazi.report.comparison_page import comparison_page

        charts, model = self._charts(), self.model._html(introduced=False)
        return comparison_page(
            self._dataset,
            self._evaluation,
            self._cost_range,
            charts,
            model,
            self.warnings,
            self._command,
        )


def compare(
    data: Any,
    target: str | None = None,
    *,
    models: Models | None = None,
    costs: Costs | None = None,
    cost_file: PathLike | None = None,
    metric: str | None = None,
    positive: object = None,
    threshold: float | None = None,
    recall: float | None = None,
    precision: float | None = None,
    resampling: str | None = None,
    test: Any = None,
    group: str | None = None,
    time: str | None = None,
    margin: float | None = None,
    learning_curves: bool = False,
    importance: bool = False,
    seed: int = 0,
    jobs: int | None = None,
    scheduler: Any = None,
    progress: Progress | None = None,
    **reading: Any,
) -> Comparison:
    """Find out which model is best for a table, how sure that is, and what its mistakes cost.

    Parameters
    ----------
    data, target
        A path, a pandas or Polars frame or a dict of columns; its class column, else the last.
    models
        SPECs such as "knn:k=1/5/15" and scikit-learn classifiers, in a list or a dict by name.
    costs, cost_file
        {(actual, predicted): cost}, or a labelled matrix. Other errors cost 1.
    metric, positive
        What ranks the models, and the class that precision and recall are about.
    threshold, recall, precision
        Decide by a threshold: a fixed one, or one chosen to reach this recall or precision.
    resampling, test, group, time
        A scheme such as "cv:10x5", or a test table; a column whose rows stay together; a column
        of times, to train on the past only.
    margin
        The largest difference in score that is too small to matter.
    learning_curves
        Also score each model on growing shares of the training rows.
    importance
        Also measure how much the recommended model needs each column, on held-out rows.
    seed, jobs, progress
        The seed; the number of threads; a function to call with (tasks done, all tasks).
    scheduler
        A Dask scheduler's address, or a `distributed.Client`, to run the work on.
    **reading
        How to read the table, named as on the command line: ignore, nominal, encoding, ...
    """
    learners, workers = learners_of(models), workers_of(jobs, progress, scheduler)
    rivals = sum(each is not None for each in (group, time, test))
    if rivals > 1 or (resampling and test is not None):
        raise InputError(
            "Give only one of --group, --time and --test, and no --resampling with --test."
        )
    options = TableOptions.from_keywords({"target": target, **reading})
    read = read_dataset(data, options, group=group, time=time)
    table, scheme = read.table, None
    if test is not None:
        read, table, source = with_test_rows(read, test, options)
        scheme = given_test(table, read.table.n_rows, source)
    context = context_of(read.table, costs, cost_file, positive, metric, seed)
    context = with_threshold(context, table, threshold, recall, precision)
    scheme = scheme or resample(table, resampling, seed)
    job = Job(table, scheme, usable(learners, models, table), context)
    evaluation = evaluate(job, workers, None if margin is None else within("margin", margin, 0))
    curves = compute_curves(job, list(evaluation.runs), workers) if learning_curves else {}
    needs = across_folds(job, evaluation.verdict.recommended, workers) if importance else []
    goal = {"costs": costs, "cost_file": cost_file, "metric": metric, "positive": positive}
    goal |= {"threshold": threshold, "recall": recall, "precision": precision, "margin": margin}
    trial = {"test": test, "group": group, "time": time, "seed": seed}
    trial |= {"resampling": job.resampling.spec if test is None else None}
    extras = {"learning_curves": learning_curves, "importance": importance}
    named = {"target": table.schema.target, "models": specs_of(models)}
    command = command_line("compare", [data], asdict(options) | named | goal | trial | extras)
    return Comparison(read, evaluation, curves, needs, command)
