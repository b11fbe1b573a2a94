"""A fitted multilayer network."""

from dataclasses import dataclass

import numpy as np

from terazi.compute.arrays import Bools, Floats, Ints, Singles, shares
from terazi.data.table import Table
from terazi.learners.contract import Fitted
from terazi.learners.neural.network_encoding import NetworkEncoding
from terazi.learners.neural.workspace import Activation, Loss, Workspace

ROWS_AT_ONCE = 16_384


@dataclass(frozen=True, eq=False)
class NeuralNetModel(Fitted):
    """`losses` has each epoch's training loss, and `held_out_losses` those that stopped it."""

    structure = "layers"

    encoding: NetworkEncoding
    layers: list[Singles]
    activation: Activation
    loss: Loss
    present: Bools
    losses: Floats
    held_out_losses: Floats

    @property
    def n_terms(self) -> int:
        return sum(layer.size for layer in self.layers)

    @property
    def has_one_output(self) -> bool:
        """Whether the first of two output units only mirrors the second."""
        first, *others = self.layers[-1].T
        is_mirrored = len(others) == 1 and np.array_equal(first, -others[0])
        return is_mirrored and self.loss == "squared_error" and bool(self.present.all())

    def workspace(self) -> Workspace:
        return Workspace(
            self.layers, self.encoding.n_numbers, self.activation, self.loss, self.present, 64
        )

    def probabilities(self, table: Table, rows: Ints) -> Floats:
        workspace = self.workspace()
        outputs = np.empty((len(rows), len(self.present)))
        for start in range(0, len(rows), ROWS_AT_ONCE):
            block = slice(start, start + ROWS_AT_ONCE)
            inputs = self.encoding.inputs(table, rows[block])
            workspace.run(inputs, np.arange(len(inputs.labels)), out=outputs[block])
        return shares(np.nan_to_num(outputs))
