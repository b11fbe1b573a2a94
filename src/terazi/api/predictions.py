"""Predictions for a file, written a block at a time so that memory does not grow with it."""

from typing import BinaryIO

import polars as pl

from terazi.data.cells import Cells
from terazi.data.csv_output import csv_bytes
from terazi.messages.errors import Notice
from terazi.models.predictor import Prediction, Predictor
from terazi.models.trained import TrainedModel
from terazi.options.reading import FileOptions


def write_predictions(
    trained: TrainedModel, data: object, options: FileOptions, stream: BinaryIO
) -> list[Notice]:
    """Write CSV to the stream, and give the notices of the whole file."""
    for number, (cells, prediction) in enumerate(Predictor(trained, options).predict_blocks(data)):
        stream.write(csv_bytes(_output_columns(cells, prediction), header=not number))
    return list(prediction.notices)


def _output_columns(cells: Cells, prediction: Prediction) -> list[tuple[str, pl.Series]]:
    """The input's columns, then `prediction` and `p(CLASS)` for each class."""
    classes, probabilities = prediction.model.schema.classes, prediction.probabilities
    if classes:
        added = {"prediction": pl.Series(classes).gather(prediction.decisions)}
    else:
        added = {"prediction": pl.Series(prediction.values)}
    added |= {f"p({label})": pl.Series(probabilities[:, i]) for i, label in enumerate(classes)}
    inputs = [
        (f"{name} (input)" if name in added else name, column)
        for name, column in cells.columns.items()
    ]
    return [*inputs, *added.items()]
