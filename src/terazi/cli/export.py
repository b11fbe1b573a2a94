from dataclasses import dataclass

import terazi
from terazi.cli.commands import command
from terazi.cli.console import print_exactly
from terazi.cli.shared_options import ModelArgument, OutputOption
from terazi.io.files import write_text
from terazi.options.jobs import ExportOptions


@dataclass(frozen=True)
class ExportCommand(OutputOption, ExportOptions, ModelArgument):
    pass


@command
def export(options: ExportCommand) -> None:
    query = terazi.load(options.model).to_sql(**options.keywords(ExportOptions))
    if options.output:
        write_text(options.output, query + "\n")
    else:
        print_exactly(query)
