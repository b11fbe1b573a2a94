import sys
from contextlib import nullcontext
from dataclasses import dataclass

from terazi.cli.commands import JsonOption, ModelArgument, OutputOption, command
from terazi.cli.console import progress_bar, warn
from terazi.io.files import replacing
from terazi.options.predicting import PredictOptions


@dataclass(frozen=True)
class PredictCommand(JsonOption, OutputOption, PredictOptions, ModelArgument):
    pass


@command
def predict(options: PredictCommand) -> None:
    from terazi.api.predictions import DecidedRows, write_csv, write_json
    from terazi.modelfile import load

    rows = DecidedRows(load(options.model), options, progress_bar)
    write = write_json if options.as_json else write_csv
    with replacing(options.output) if options.output else nullcontext(sys.stdout.buffer) as stream:
        write(rows.blocks(), stream)
    warn(rows.notices)
