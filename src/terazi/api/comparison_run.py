"""`terazi.compare`, and the run behind it."""

import os
import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from importlib import import_module
from typing import TypeVar

from terazi.api.arrays import with_named_columns
from terazi.api.budget import comparison_context
from terazi.api.chart_names import chart_kind
from terazi.api.comparison import Comparison, Extras
from terazi.api.line_up import LineUp
from terazi.api.picking import checked_pick, tested_model
from terazi.api.policy import with_positive_notice
from terazi.compute.cancellation import in_background
from terazi.data.cells import Cells
from terazi.data.reading.dataset import Dataset, read_dataset
from terazi.data.reading.new_rows import with_test_rows
from terazi.data.reading.separate_columns import with_classes, with_column
from terazi.data.reading.sources import read_cells
from terazi.data.resampling.given_splits import GivenSplitter
from terazi.data.resampling.schemes import given_test
from terazi.data.schema import Schema
from terazi.evaluation.comparison import Evaluation
from terazi.evaluation.importance import across_folds
from terazi.evaluation.learning_curves import learning_curves
from terazi.evaluation.pool import ClusterLostError
from terazi.evaluation.run import Run
from terazi.evaluation.validation_curves import require_series, validation_curves
from terazi.evaluation.workers import Workers
from terazi.evaluation.workload import raced
from terazi.messages.errors import InputError, Notice
from terazi.messages.names import find
from terazi.messages.translation import gettext
from terazi.messages.wording import sentences
from terazi.metrics.costs import amount_columns
from terazi.options.command_line import command_line
from terazi.options.jobs import CompareOptions
from terazi.options.keywords import function_of
from terazi.options.python_call import is_array, is_splitter, name_in

Extra = TypeVar("Extra")


@function_of(CompareOptions, listed=("weight", "ignore"))
def compare(options: CompareOptions) -> Comparison:
    """Find out which model is best for a table, how sure that is, and what its mistakes cost.

    Every model is tested on the same held-out rows, beside a baseline that ignores the columns.
    Call it as `compare(X, y)`, or with a table and the name of its class column.

    Returns
    -------
    Comparison
        Its `verdict` names the model to use, and its `model` is that model trained on all rows.

    Raises
    ------
    InputError
        If the table or an option is wrong. The message says what to try.

    Examples
    --------
    >>> from sklearn.datasets import load_iris
    >>> X, y = load_iris(return_X_y=True)
    >>> result = compare(X, y, models=["nb"], resampling=5)
    >>> result.verdict.recommended
    'nb'
    """
    return ComparisonRun(options).execute()


class ComparisonRun:
    """Making one reads the table and refuses what is wrong. No model is fitted until `execute`.

    Any thread may `stop` it, or ask how far it is. `has_verdict` tells whether a stop would give a
    result, and `lost_cluster` whether a cluster failed before the end. `options` are as settled.
    """

    def __init__(self, options: CompareOptions) -> None:
        self._time_limit = options.time_limit
        self.restart_clock()
        self.has_verdict = self.lost_cluster = False
        self._unfinished: list[Notice] = []
        _refuse_rival_splits(options)
        given, options = options, with_named_columns(options)
        line_up, dataset = _line_up_and_dataset(options)
        dataset = with_positive_notice(dataset, options.positive)
        table = dataset.table
        if is_splitter(options.resampling):
            group = name_in(options.group)
            splitter = GivenSplitter(options.resampling, given.data, options.data, group)
            resampling = splitter.resampling(dataset)
        elif options.test is None:
            resampling = line_up.resampling(table, name_in(options.resampling), options.seed)
        else:
            test, by = _test_table(options, table.schema)
            if is_array(given.weight):
                test = _with_own_weights(test, options, table.schema)
            dataset, table, source = with_test_rows(dataset, test, options, by)
            resampling = given_test(table, dataset.table.n_rows, source)
        job = line_up.job(table, resampling, comparison_context(dataset.table, table, options))
        pick = None if options.pick is None else checked_pick(options.pick, job)
        if line_up.is_default:
            job = raced(job, in_full=[pick] if pick else [])
        if options.validation_curves:
            require_series(job)
        self._dataset, self._job = dataset, job
        self._workers = Workers(options.jobs, options.progress, options.scheduler)
        self._run = Run(job, self._workers, options.margin)
        self.options = replace(
            given,
            target=given.target if is_array(given.target) else table.schema.target,
            models=line_up.specs,
            pick=pick,
        )
        if options.test is None and not resampling.is_given:
            self.options = replace(self.options, resampling=resampling.spec)

    def restart_clock(self) -> None:
        """The time limit counts from now: for a run that has had to wait its turn."""
        limit = self._time_limit
        self._deadline = None if limit is None else time.monotonic() + limit

    def expect_charts(self, names: Sequence[str]) -> None:
        """Before `execute`: refuses a chart that cannot be had, and asks for any curves."""
        for name in names:
            kind = chart_kind(name, self._job, has_groups=self._dataset.subgroups is not None)
            if kind == "learning":
                self.options = replace(self.options, learning_curves=True)
            if kind == "validation":
                self.options = replace(self.options, validation_curves=True)

    @property
    def progress(self) -> tuple[int, int]:
        """The comparison's tasks that are done, and all of them. Curves and importances follow."""
        return self._run.progress

    def evaluation_so_far(self) -> Evaluation | None:
        """None while no model can be scored."""
        try:
            return self._run.evaluation() if self._run.has_verdict else None
        except InputError:
            return None

    @property
    def seconds_left(self) -> float | None:
        """An estimate, and no more than the time limit leaves. None if nothing is known."""
        known = [self._run.seconds_left or None]
        if self._deadline is not None:
            known.append(max(self._deadline - time.monotonic(), 0))
        return min((each for each in known if each is not None), default=None)

    def _is_overdue(self) -> bool:
        """The time limit waits for a first verdict, since a late one is of more use than none."""
        self.has_verdict = self.has_verdict or self._run.has_verdict
        return self.has_verdict and self._deadline is not None and time.monotonic() > self._deadline

    def stop(self) -> None:
        """From any thread: make `execute` give its result from what is done."""
        self._run.stop()

    def execute(self) -> Comparison:
        options = self.options
        with self._workers.stopping_when(self._is_overdue):
            evaluation = self._evaluation()
            extras = self._extras(evaluation)
        command = command_line("compare", options)
        return Comparison(self._dataset, evaluation, extras, command, options.pick, options.working)

    def _evaluation(self) -> Evaluation:
        try:
            return self._run.execute()
        except ClusterLostError as error:
            if not self._run.has_verdict:
                raise
            self._note_loss(error)
            return self._run.evaluation()

    def _extras(self, evaluation: Evaluation) -> Extras:
        options, workers, job = self.options, self._workers, evaluation.job
        curves, validation, importance = None, None, None
        if options.learning_curves:
            curves = self._extra(
                partial(learning_curves, job, _tested_on_all_rows(evaluation), workers),
                gettext("The run was stopped before the learning curves were done."),
            )
        if options.validation_curves:
            validation = self._extra(
                partial(validation_curves, evaluation, workers),
                gettext("The run was stopped before the validation curves were done."),
            )
        if options.importance and (picked := tested_model(options.pick, evaluation)):
            importance = self._extra(
                partial(across_folds, job, picked, workers),
                gettext("The run was stopped before the importances were measured."),
            )
        return Extras(curves or {}, validation or [], importance or [], self._unfinished)

    def _extra(self, work: Callable[[], Extra], if_stopped: str) -> Extra | None:
        """None unless all of it is done, since a part would look like the whole."""
        try:
            extra = work()
            if not self._workers.is_stopped:
                return extra
        except InputError as error:
            if self.options.scheduler is None:
                raise
            self._note_loss(error)  # a cluster that is gone by now cannot even be reached
        self._unfinished.append(Notice("stopped-early", if_stopped))
        return None

    def _note_loss(self, error: InputError) -> None:
        self.stop()
        self.lost_cluster = True
        kept = gettext("The result rests on the work that was finished by then.")
        self._unfinished.append(Notice("cluster-lost", sentences(str(error), kept)))


def _line_up_and_dataset(options: CompareOptions) -> tuple[LineUp, Dataset]:
    """Polars parses a file outside the GIL, so the learners are imported meanwhile."""

    def read() -> Dataset:
        return read_dataset(
            options.data,
            options,
            group=name_in(options.group),
            time=name_in(options.time),
            by=name_in(options.by) if options.test is None else None,
            amounts=amount_columns(options.costs),
        )

    if not (isinstance(options.data, str | os.PathLike) and os.path.isfile(options.data)):  # noqa: PTH113
        return LineUp.of(options.models), read()  # a pipe could keep an error waiting for ever
    with in_background(read) as reading:
        line_up = LineUp.of(options.models)
        import_module("scipy.special")  # every verdict needs it
        return line_up, reading.result()


def _test_table(options: CompareOptions, schema: Schema) -> tuple[object, str | None]:
    """With any classes and `by` values that were given beside it, and the name of the latter."""
    test = features = options.test
    if isinstance(test, tuple) and len(test) == 2:
        features, y = test
        test = with_classes(features, y, options, schema)
    if is_array(options.by):
        return with_column(read_cells(test, options, schema), features, options.by, "by")
    return test, name_in(options.by)


def _with_own_weights(test: object, options: CompareOptions, schema: Schema) -> Cells:
    """Refuses a test table without the column that the training rows' weights became."""
    cells = read_cells(test, options, schema)
    if find(str(options.weight), list(cells.columns)) is None:
        raise InputError(
            gettext(
                "weight has no weights for the rows of test. Put the weights in a column of both"
                " tables, and give that column's name."
            )
        )
    return cells


def _tested_on_all_rows(evaluation: Evaluation) -> list[str]:
    """With the models that were stopped, unless a sample was all that they were worth."""
    stopped = [name for name, look in evaluation.stopped.items() if not look.job.trial_rows]
    return [*evaluation.results, *stopped]


def _refuse_rival_splits(options: CompareOptions) -> None:
    rivals = sum(each is not None for each in (options.group, options.time, options.test))
    has_resampling = is_splitter(options.resampling) or bool(options.resampling)
    if rivals > 1 or (has_resampling and options.test is not None):
        raise InputError(
            gettext("Give only one of --group, --time and --test, and no --resampling with --test.")
        )
