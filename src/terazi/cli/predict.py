import sys
from contextlib import nullcontext
from dataclasses import dataclass

from terazi.cli.commands import ModelArgument, OutputOption, command
from terazi.cli.console import warn
from terazi.io.files import replacing
from terazi.options.reading import DataArgument, FileOptions


@dataclass(frozen=True)
class PredictCommand(OutputOption, FileOptions, DataArgument, ModelArgument):
    pass


@command
def predict(options: PredictCommand) -> None:
    from terazi.api.predictions import write_predictions
    from terazi.modelfile import load

    trained = load(options.model)
    with replacing(options.output) if options.output else nullcontext(sys.stdout.buffer) as stream:
        notices = write_predictions(trained, options.data, options, stream)
    warn(notices)
