from dataclasses import dataclass
from pathlib import Path

from terazi.cli.commands import command
from terazi.cli.console import show_and_save
from terazi.cli.shared_options import JsonOption, ModelArgument, ReportOption
from terazi.options.jobs import CheckOptions


@dataclass(frozen=True)
class CheckCommand(JsonOption, ReportOption, CheckOptions, ModelArgument):
    pass


@command
def check(options: CheckCommand) -> int:
    from terazi.api.check import check_rows
    from terazi.modelfile import load

    result = check_rows(load(options.model), options, Path(options.model).name)
    show_and_save(result, options.as_json, (options.report, result.save_report))
    return 0 if result.holds else 1
