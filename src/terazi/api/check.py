"""`Model.check` and its result."""

import shlex
from typing import TYPE_CHECKING, Any

from terazi.api.result import Reported
from terazi.data.checked_rows import CheckedRows
from terazi.messages.document import Block
from terazi.messages.errors import Notice
from terazi.models.trained import TrainedModel
from terazi.options.check import CheckOptions
from terazi.options.command_line import command_line

if TYPE_CHECKING:
    from terazi.evaluation.monitoring import Monitoring
    from terazi.evaluation.promises import Measure
    from terazi.report.charts import Chart
    from terazi.report.sections import Section


class Check(Reported):
    """The result of `Model.check`. Print it, or take its figures from `to_dict`."""

    def __init__(self, monitoring: "Monitoring", command: str) -> None:
        self._monitoring, self._command = monitoring, command

    @property
    def holds(self) -> bool:
        """False if a column has shifted, or if the model falls short of its promise."""
        return self._monitoring.holds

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

    rows = CheckedRows.read(trained.schema, trained.weighting, options)
    own = CheckOptions(**options.keywords(CheckOptions))
    command = command_line("check", own).replace("check", shlex.join(["check", file]), 1)
    return Check(monitor(trained, rows), command)
