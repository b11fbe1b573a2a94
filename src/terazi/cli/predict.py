import sys
from contextlib import nullcontext
from dataclasses import dataclass

from terazi.cli.commands import command
from terazi.cli.console import warn
from terazi.cli.progress import progress_bar
from terazi.cli.shared_options import JsonOption, ModelArgument, TableOutputOption
from terazi.io.files import replacing
from terazi.messages.errors import InputError
from terazi.messages.language import in_english
from terazi.messages.translation import N_, gettext
from terazi.options.declaration import option
from terazi.options.predicting import PredictOptions


@dataclass(frozen=True, kw_only=True)
class PredictCommand(JsonOption, TableOutputOption, PredictOptions, ModelArgument):
    match_input: bool = option(
        False, N_("Write the CSV with the table's own separator, decimal mark and encoding.")
    )


@command
def predict(options: PredictCommand) -> None:
    from terazi.api.predictions import DecidedRows, write_json
    from terazi.data.output.csv_files import write_csv
    from terazi.data.output.tables import save_table, table_format
    from terazi.modelfile import load

    path, is_csv = options.output, table_format(options.output) == "csv"
    if options.match_input and (options.as_json or not is_csv):
        raise InputError(gettext("--match-input is for writing CSV. Leave it out."))
    if options.as_json and not is_csv:
        raise InputError(gettext("--json cannot be written to {path!r}.").format(path=path))
    rows = DecidedRows(load(options.model), options, progress_bar)
    if options.as_json:
        with in_english(), replacing(path) if path else nullcontext(sys.stdout.buffer) as stream:
            write_json(rows.blocks(), stream)
    else:
        blocks, style = rows.styled_blocks(match_input=options.match_input)
        if path:
            save_table(blocks, path, style)
        else:
            write_csv(blocks, sys.stdout.buffer, style)
    warn(rows.notices)
