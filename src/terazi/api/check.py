"""`Model.check` and its result."""

import shlex
from dataclasses import replace
from typing import TYPE_CHECKING, Any

import polars as pl

from terazi.api.policy import own_metric
from terazi.api.result import Reported
from terazi.data.reading.checked_rows import CheckedRows
from terazi.data.reading.separate_columns import with_classes, with_column
from terazi.data.reading.sources import read_cells
from terazi.data.table import Table
from terazi.messages.document import Block
from terazi.messages.errors import InputError, Notice
from terazi.messages.translation import gettext
from terazi.metrics.own import OwnMetric
from terazi.models.trained import TrainedModel
from terazi.options.command_line import command_line
from terazi.options.decisions import MetricFunction
from terazi.options.jobs import CheckOptions
from terazi.options.python_call import is_array, needs_python

if TYPE_CHECKING:
    from terazi.evaluation.monitoring import Monitoring
    from terazi.evaluation.promises import Measure
    from terazi.report.charts import Chart
    from terazi.report.sections import Section


class Check(Reported):
    """The result of `Model.check`: whether a model still suits new rows.

    Print it to read it, or take all its figures from `to_dict`.
    """

    def __init__(self, monitoring: "Monitoring", command: str) -> None:
        self._monitoring, self._command = monitoring, command

    @property
    def holds(self) -> bool:
        """False if a column has shifted, or if the model falls short of its promise."""
        return self._monitoring.holds

    @property
    def score(self) -> float | None:
        """The model's score on these rows, by the metric that it was chosen with.

        It is None if no row has its class, or if that metric was your own and is not given again.
        """
        return None if self._monitoring.score is None else float(self._monitoring.score.score)

    @property
    def expected_interval(self) -> tuple[float, float] | None:
        """The 95% interval that the model promised for its score; None if it promised none."""
        promise = self._monitoring.trained.promise
        return None if promise is None else promise.interval

    @property
    def drift(self) -> pl.DataFrame:
        """A line for each column, the most shifted first.

        The columns are `column`, `psi` (the population stability index), `p` and `shifted`.
        """
        kinds = {"column": pl.String, "psi": pl.Float64, "p": pl.Float64, "shifted": pl.Boolean}
        return pl.DataFrame(self.to_dict()["drift"], schema=pl.Schema(kinds))

    @property
    def warnings(self) -> list[Notice]:
        groups = self._monitoring.groups
        return [*self._monitoring.notices, *(groups.notices() if groups else [])]

    def _entries(self) -> dict[str, Any]:
        result, promise = self._monitoring, self._monitoring.trained.promise
        entries = {
            "holds": result.holds,
            "rows": result.n_rows,
            "labelled_rows": result.n_labelled,
            "metric": promise.metric if promise else result.score and result.score.metric.name,
            "score": result.score and result.score.score,
            "expected_interval": promise and promise.interval,
            "measures": [_measure_entry(each) for each in result.measures],
            "drift": [
                {"column": each.column.name, "psi": each.psi, "p": each.p, "shifted": each.shifted}
                for each in result.shifts
            ],
            "new_levels": [
                {"column": column, "level": level, "rows": rows}
                for column, levels in result.new_levels.items()
                for level, rows in levels.items()
            ],
        }
        return entries | ({"groups": result.groups.entries()} if result.groups else {})

    def _blocks(self) -> list[Block]:
        from terazi.report.check import check_blocks

        return check_blocks(self._monitoring)

    def _charts(self, wanted: str | None = None) -> "dict[str, Chart]":
        from terazi.report.check_page import check_charts

        return check_charts(self._monitoring)

    def _sections(self) -> "dict[str, Section]":
        """The report's parts, in the language in force."""
        from terazi.report.check_page import check_sections

        sections = check_sections(self._monitoring, self._charts(), self.warnings)
        return {each.name: each for each in sections}

    def _page(self) -> str:
        from terazi.report.check_page import check_title
        from terazi.report.pages import repeating
        from terazi.report.sections import report_page

        sections = [*self._sections().values(), repeating(self._command)]
        return report_page(check_title(self._monitoring), sections)


def _measure_entry(measure: "Measure") -> dict[str, Any]:
    return {
        "metric": measure.metric.name,
        "score": measure.score,
        "interval": measure.interval,
        "expected_score": measure.promise and measure.promise.score,
        "expected_interval": measure.promise and measure.promise.interval,
        "holds": measure.kept,
    }


def check_rows(trained: TrainedModel, options: CheckOptions, file: str = "MODEL") -> Check:
    """`file` is the model's, for the report's command."""
    from terazi.evaluation.monitoring import monitor  # its statistics are slow to import

    rows = CheckedRows.read(trained.schema, trained.weighting, _with_columns(trained, options))
    own = CheckOptions(**options.keywords(CheckOptions))
    command = command_line("check", own)
    if not needs_python(own):
        command = command.replace("check", shlex.join(["check", file]), 1)
    metric = None if options.metric is None else _promised(trained, options.metric, rows.table)
    return Check(monitor(trained, rows, metric), command)


def _with_columns(trained: TrainedModel, options: CheckOptions) -> CheckOptions:
    """With any classes and `by` values that were given beside the table as columns of it."""
    data, by, schema = options.data, options.by, trained.schema
    if options.target is not None:
        data = with_classes(data, options.target, options, schema)
    if is_array(by):
        data, by = with_column(read_cells(data, options, schema), options.data, by, "by")
    return replace(options, data=data, by=by)


def _promised(trained: TrainedModel, function: MetricFunction, table: Table) -> OwnMetric:
    """Only its name can be checked against the promise."""
    metric = own_metric(function, table, trained.policy) if callable(function) else None
    if metric is None or trained.promise is None or trained.promise.metric != metric.promised_name:
        raise InputError(
            gettext("Here metric must be the function or scorer that the model was chosen by.")
        )
    return metric
