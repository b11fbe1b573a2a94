from dataclasses import dataclass

import terazi
from terazi.cli.commands import JsonOption, ReportOption, command
from terazi.cli.console import show_and_save
from terazi.options.jobs import ScoreOptions


@dataclass(frozen=True)
class ScoreCommand(JsonOption, ReportOption, ScoreOptions):
    pass


@command
def score(options: ScoreCommand) -> None:
    result = terazi.score(**options.keywords(ScoreOptions))
    show_and_save(result, options.as_json, (options.report, result.save_report))
