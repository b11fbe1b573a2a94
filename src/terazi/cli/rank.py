from dataclasses import dataclass

import terazi
from terazi.cli.commands import command
from terazi.cli.console import show_and_save
from terazi.cli.progress import progress_bar
from terazi.cli.shared_options import JsonOption, ReportOption
from terazi.options.jobs import RankOptions


@dataclass(frozen=True)
class RankCommand(JsonOption, ReportOption, RankOptions):
    pass


@command
def rank(options: RankCommand) -> None:
    with progress_bar() as progress:
        result = terazi.rank(**options.keywords(RankOptions, progress=progress))
    show_and_save(result, options.as_json, (options.report, result.save_report))
