from dataclasses import dataclass

import terazi
from terazi.cli.commands import JsonOption, ReportOption, command
from terazi.cli.console import progress_bar, show
from terazi.options.jobs import RankOptions


@dataclass(frozen=True)
class RankCommand(JsonOption, ReportOption, RankOptions):
    pass


@command
def rank(options: RankCommand) -> None:
    with progress_bar() as progress:
        result = terazi.rank(**options.keywords(RankOptions, progress=progress))
    show(result, options.as_json)
    if options.report:
        result.save_report(options.report)
