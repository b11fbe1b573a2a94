"""Predictions for a file, written a block at a time so that memory does not grow with it."""

from typing import BinaryIO

import polars as pl

from terazi.data.csv_output import csv_bytes
from terazi.messages.errors import Notice
from terazi.models.predictor import Application
from terazi.models.trained import TrainedModel
from terazi.options.reading import FileOptions


def write_predictions(
    trained: TrainedModel, data: object, options: FileOptions, stream: BinaryIO
) -> list[Notice]:
    """The input's columns, then `prediction` and `p(CLASS)` for each class."""
    applied, classes = Application(trained, data, options), trained.schema.classes
    for number, (cells, chances) in enumerate(applied):
        decided = pl.Series(chances[:, 0])
        if classes:
            decided = pl.Series(classes).gather(trained.policy.decide(chances))
        added = {"prediction": decided}
        added |= {f"p({label})": pl.Series(chances[:, i]) for i, label in enumerate(classes)}
        given = [
            (f"{name} (input)" if name in added else name, each)
            for name, each in cells.columns.items()
        ]
        stream.write(csv_bytes([*given, *added.items()], header=not number))
    return applied.notices
