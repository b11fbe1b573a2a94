"""The one path that applies a model: from cells to a table, to probabilities, to decisions."""

from collections.abc import Iterator
from contextlib import nullcontext
from dataclasses import dataclass, replace

import numpy as np

from terazi.compute.arrays import Array, Bools, Floats, Ints
from terazi.compute.blas import one_blas_thread
from terazi.data.cells import Cells
from terazi.data.reading.new_rows import read_labelled_rows, read_new_blocks, read_new_row
from terazi.data.table import Table
from terazi.messages.errors import Notice
from terazi.models.drift import DriftMonitor
from terazi.models.trained import TrainedModel
from terazi.options.reading import FileOptions

LEAST_ROWS_TO_HOLD_BLAS = 1000
"""The first search for BLAS's threads takes longer than a few rows do."""


@dataclass(frozen=True, eq=False)
class Prediction:
    """`probabilities` is [row, class], or for a numeric target one column of estimates.

    They are for the classes' shares where the model is used, if its policy has a prior.
    `amounts` is [row, column], for costs that are multiples of a column.
    """

    model: TrainedModel
    probabilities: Floats
    notices: tuple[Notice, ...]
    amounts: Floats | None = None

    @property
    def decisions(self) -> Ints:
        """Each row's place among the schema's classes, by the model's policy."""
        return self.model.policy.decide(self.probabilities, self.amounts)

    @property
    def expected_costs(self) -> Floats:
        """[row, class]: what deciding for each class is expected to cost, for that very row."""
        return self.model.policy.expected_costs(self.probabilities, self.amounts)

    @property
    def referred(self) -> Bools | None:
        """Which rows go to a person; None for a model that never refers."""
        return self.model.policy.referred(self.probabilities, self.amounts)

    @property
    def values(self) -> Array:
        """The decided classes as they were given in training, or a numeric target's estimates."""
        if not self.model.schema.classes:
            return self.probabilities[:, 0]
        return self.model.schema.class_values()[self.decisions]


@dataclass(frozen=True, eq=False)
class Predictor:
    """`data` is a path, a frame or Cells. The `options` overrule what the model remembers."""

    model: TrainedModel
    options: FileOptions = FileOptions()

    def predict(self, data: object) -> Prediction:
        blocks = [prediction for _, prediction in self.predict_blocks(data)]
        if len(blocks) == 1:
            return blocks[0]
        probabilities = np.concatenate([block.probabilities for block in blocks])
        amounts = [block.amounts for block in blocks if block.amounts is not None]
        return replace(
            blocks[-1],
            probabilities=probabilities,
            amounts=np.concatenate(amounts) if amounts else None,
        )

    def predict_blocks(self, data: object) -> Iterator[tuple[Cells, Prediction]]:
        """At least one block. Each has the notices of all the rows so far, so the last has all."""
        return ((cells, prediction) for cells, _, prediction in self.predict_tables(data))

    def predict_tables(self, data: object) -> Iterator[tuple[Cells, Table, Prediction]]:
        """Those blocks, each also as it is encoded."""
        drift = DriftMonitor(self.model.profile, self.model.schema)
        for cells, table in read_new_blocks(self.model.schema, data, self.options):
            drift.add(table)
            yield cells, table, self.predict_table(table.with_notices(*drift.notices()))

    def predict_table(self, table: Table) -> Prediction:
        """For rows that are already encoded by the model's schema."""
        with one_blas_thread() if table.n_rows >= LEAST_ROWS_TO_HOLD_BLAS else nullcontext():
            probabilities = self.model.probabilities(table)
        return Prediction(self.model, probabilities, table.notices, self.model.amounts(table))

    def read_row(self, data: object, number: int) -> Table:
        """Rows count from 1."""
        return read_new_row(self.model.schema, data, self.options, number)

    def read_labelled(self, data: object) -> Table:
        """The rows whose class the model knows."""
        return read_labelled_rows(self.model.schema, data, self.options)
