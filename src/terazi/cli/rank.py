from dataclasses import dataclass

import terazi
from terazi.cli.commands import JsonOption, ReportOption, command
from terazi.cli.console import progress_bar, show_and_save
from terazi.options.jobs import RankOptions


@dataclass(frozen=True)
class RankCommand(JsonOption, ReportOption, RankOptions):
    pass


@command
def rank(options: RankCommand) -> None:
    with progress_bar() as progress:
        result = terazi.rank(**options.keywords(RankOptions, progress=progress))
    show_and_save(result, options.as_json, (options.report, result.save_report))
