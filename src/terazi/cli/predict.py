import sys
from contextlib import nullcontext

from terazi.cli.console import warn
from terazi.cli.options import Data, File
from terazi.io.files import check_outputs, replacing
from terazi.options.reading import FileOptions


def predict(
    model: str, data: Data, /, *, output: str | None = None, reading: File = FileOptions()
) -> None:
    """Write a table's rows as CSV, each with its prediction and probabilities.

    Parameters
    ----------
    model
        A model file.
    data
        The rows to predict. Columns are matched by name.
    output
        The file to write, instead of standard output.
    """
    from terazi.api.predictions import write_predictions
    from terazi.modelfile import load

    check_outputs([output], [model, data])
    trained = load(model)
    with replacing(output) if output else nullcontext(sys.stdout.buffer) as stream:
        notices = write_predictions(trained, data, reading, stream)
    warn(notices)
