from dataclasses import dataclass

from terazi.cli.commands import command
from terazi.cli.console import chart_writers, show_and_save
from terazi.cli.shared_options import JsonOption, ReportOption
from terazi.cli.watched_comparison import watched_comparison
from terazi.messages.translation import N_
from terazi.options.charts import ChartOption
from terazi.options.declaration import option
from terazi.options.jobs import CompareOptions


@dataclass(frozen=True, kw_only=True)
class CompareCommand(JsonOption, ChartOption, ReportOption, CompareOptions):
    save: str | None = option(
        None,
        N_("A model file to write: the recommended or picked model, trained on all rows."),
        file="written",
    )
    predictions: str | None = option(
        None,
        N_("A file to write the held-out predictions to: .csv, .xlsx or .parquet."),
        file="written",
    )


@command
def compare(options: CompareCommand) -> int:
    from terazi.data.output.tables import table_format

    table_format(options.predictions)  # a wrong ending is refused before the work
    charts = [each.name for each in options.charts]
    result, code = watched_comparison(CompareOptions(**options.keywords(CompareOptions)), charts)
    show_and_save(
        result,
        options.as_json,
        (options.save, lambda path: result.model.save(path)),
        (options.predictions, result.save_predictions),
        (options.report, result.save_report),
        *chart_writers(result, options.charts),
    )
    return code
