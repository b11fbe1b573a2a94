"""Contributions and reasons for a table of new rows."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import dataclass

import numpy as np
import polars as pl

from terazi.compute.arrays import MISSING, Ints
from terazi.data.cells import Cells
from terazi.data.columns.reader import ColumnReader
from terazi.data.reading.new_rows import with_blank_marks
from terazi.data.table import Table
from terazi.messages.errors import InputError
from terazi.messages.message import plain
from terazi.messages.notices import warn
from terazi.messages.translation import gettext
from terazi.models.predictor import Prediction, Predictor
from terazi.models.trained import TrainedModel
from terazi.options.predicting import PredictOptions
from terazi.options.reading import FileOptions
from terazi.reasons.contributions import Explainer, Progress
from terazi.reasons.one_row import NEGLIGIBLE, Part, spelled_cells
from terazi.report.reasons import reason

MOST_REASONS = 100
ProgressBar = Callable[[], AbstractContextManager[Progress | None]]


def contributions_frame(predictor: Predictor, data: object) -> pl.DataFrame:
    """The notices of `data` are raised as warnings."""
    trained, frames = predictor.model, []
    explainer, names = Explainer.of(trained), [column.name for column in trained.schema.used]
    positive = None
    if len(trained.schema.classes) == 2:
        positive = 1 if trained.policy.positive is None else trained.policy.positive
    for _, table, prediction in predictor.predict_tables(data):
        found = explainer.toward(table, _labels(prediction, positive))
        frames.append(pl.DataFrame(np.column_stack([found.base, found.values]), orient="row"))
    warn(prediction.notices)
    whole = pl.concat(frames)
    whole.columns = ["base", *(_beside_base(name, names) for name in names)]
    return whole


def _beside_base(name: str, names: list[str]) -> str:
    """A column that is itself named `base` is marked as the input's, as `predict` would."""
    if name == "base":
        while name in names:
            name = f"{name} (input)"
    return name


def _labels(prediction: Prediction, wanted: int | None) -> Ints:
    """The class to explain in each row: the `wanted` one, or else the one decided on."""
    if wanted is None and prediction.model.schema.classes:
        return prediction.decisions
    return np.full(len(prediction.probabilities), wanted or 0, dtype=np.int32)


@dataclass(frozen=True, eq=False)
class Reasons:
    """The columns `reason 1` to `reason N`: those that pushed a row most toward its class.

    That is the class `sought`, if there is one, and else the row's prediction.
    """

    explainer: Explainer
    count: int
    sought: int | None
    options: FileOptions
    progress_bar: ProgressBar

    @classmethod
    def asked_for(
        cls, trained: TrainedModel, options: PredictOptions, sought: int | None, bar: ProgressBar
    ) -> "Reasons | None":
        if options.reasons is None:
            return None
        if options.reasons > MOST_REASONS:
            message = gettext("A row can be given at most {limit} reasons.")
            raise InputError(message.format(limit=MOST_REASONS))
        return cls(Explainer.of(trained), options.reasons, sought, options, bar)

    def columns(self, cells: Cells, table: Table, prediction: Prediction) -> dict[str, pl.Series]:
        schema, labels = table.schema, _labels(prediction, self.sought)
        with self.progress_bar() as progress:
            values = self.explainer.toward(table, labels, progress).values
        # An estimate has no class to be pushed toward, so its largest moves are its reasons.
        pushes = values if schema.classes else np.abs(values)
        strongest = np.argsort(-pushes.round(12), axis=1, kind="stable")[:, : self.count]
        strongest[np.take_along_axis(pushes, strongest, axis=1) <= NEGLIGIBLE] = MISSING
        reasons = np.full((self.count, table.n_rows), None, dtype=object)
        encoded = table.by_name()
        for place, column in enumerate(schema.used):
            rows, ranks = np.nonzero(strongest == place)
            spelled = spelled_cells(column, encoded[column.name].take(rows))
            if column.has_levels and None in spelled:
                # A level that the model has not seen is a blank in the table, but not to the user.
                given = self._given(cells, column.name).gather(rows)
                spelled = [own or other for own, other in zip(spelled, given, strict=True)]
            parts = zip(spelled, values[rows, place].tolist(), labels[rows].tolist(), strict=True)
            reasons[ranks, rows] = [
                plain(reason(Part(column.name, value, size), (schema.classes or [None])[label]))
                for value, size, label in parts
            ]
        return {
            f"reason {rank}": pl.Series(line.tolist(), dtype=pl.String)  # not a message
            for rank, line in enumerate(reasons, 1)
        }

    def _given(self, cells: Cells, name: str) -> pl.Series:
        options = with_blank_marks(self.options, self.explainer.model.schema)
        return ColumnReader(cells, cells.name(name), options).text
