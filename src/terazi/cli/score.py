from dataclasses import dataclass

import terazi
from terazi.cli.commands import command
from terazi.cli.console import chart_writers, show_and_save
from terazi.cli.shared_options import JsonOption, ReportOption
from terazi.options.charts import ChartOption
from terazi.options.jobs import ScoreOptions


@dataclass(frozen=True)
class ScoreCommand(JsonOption, ChartOption, ReportOption, ScoreOptions):
    pass


@command
def score(options: ScoreCommand) -> None:
    result = terazi.score(**options.keywords(ScoreOptions))
    for each in options.charts:
        result._chart(each.name)  # a wrong name is refused before anything is written
    charts = chart_writers(result, options.charts)
    show_and_save(result, options.as_json, (options.report, result.save_report), *charts)
