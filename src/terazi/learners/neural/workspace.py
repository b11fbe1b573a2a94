"""A network laid out in memory for the kernels."""

import math
from collections.abc import Sequence
from typing import Literal, get_args

import numpy as np

from terazi.compute.arrays import Bools, Floats, Longs, Singles, offsets
from terazi.compute.simd import LANES, aligned
from terazi.learners.neural import backpropagation
from terazi.learners.neural.backpropagation import (
    DROPOUT_WINDOWS,
    Batch,
    Dropout,
    Inputs,
    Optimiser,
    Shape,
)

Activation = Literal["relu", "sigmoid", "tanh"]
Loss = Literal["cross_entropy", "squared_error"]
PRODUCTS_AT_ONCE = 10**9
"""So that a call of the kernel ends within about a second, and a run can be stopped."""
_NO_OUTPUTS = np.empty((0, 0))
_NO_DROPOUT = Dropout(np.empty(0, dtype=np.float32), 1.0)


class Workspace:
    """Each of `layers` is [inputs, then the bias, then for the first layer the flags; unit]."""

    def __init__(
        self,
        layers: Sequence[Singles],
        n_numbers: int,
        activation: Activation,
        loss: Loss,
        present: Bools,
        batch_size: int,
    ) -> None:
        sizes = np.array([n_numbers, *(layer.shape[1] for layer in layers)])
        padded = -(-sizes // LANES) * LANES
        starts = offsets(
            [0, *(len(layer) * width for layer, width in zip(layers, padded[1:], strict=True))]
        )
        self._shape = Shape(
            sizes,
            padded,
            starts,
            get_args(Activation).index(activation),
            loss == "squared_error",
            present,
        )
        self._spans = np.array([starts[1:-1], starts[2:], padded[1:], sizes[1:]]).T.tolist()
        self.parameters, self._size = aligned(starts[-1]), batch_size
        for view, layer in zip(self.layers_of(self.parameters), layers, strict=True):
            view[:] = layer
        self._values, self._deltas = aligned(2, len(sizes), batch_size * padded.max())
        self._transposed = aligned((padded[1:-1] * padded[2:]).max(initial=0))
        self._dropout = _NO_DROPOUT
        self._batch: Batch | None = None
        self.prepare(adam=False, momentum=0, decay=0)

    def layers_of(self, flat: Singles) -> list[Singles]:
        """Views of each layer in an array laid out like the parameters."""
        return [
            flat[start:end].reshape(-1, width)[:, :size] for start, end, width, size in self._spans
        ]

    def prepare(self, *, adam: bool, momentum: float, decay: float) -> None:
        decays, gradient, first, second = aligned(4, len(self.parameters))
        for view, bias in zip(self.layers_of(decays), self._shape.sizes, strict=False):
            view[:], view[bias] = decay, 0
        self._state = Optimiser(
            adam, float(momentum), decays, gradient, first, second, np.zeros(1, dtype=np.int64)
        )

    @property
    def decays(self) -> list[Singles]:
        """Each weight's own decay, which may be changed between passes."""
        return self.layers_of(self._state.decays)

    def drop_out(self, share: float, random: np.random.Generator) -> None:
        """From now on, silence this share of the hidden units for each row."""
        scale = 1 / (1 - share)
        kept = random.random(DROPOUT_WINDOWS + self._values.shape[1]) >= share
        self._dropout = Dropout((kept * scale).astype(np.float32), scale)

    def run(
        self, inputs: Inputs, order: Longs, rate: float = 0, out: Floats = _NO_OUTPUTS
    ) -> float:
        """The mean loss over the rows `order`. It learns if `rate` is above 0."""
        batch, loss = self._batch_for(inputs), 0.0
        step = self._size * max(1, PRODUCTS_AT_ONCE // (self._size * len(self.parameters)))
        for start in range(0, len(order), step):
            loss += backpropagation.one_pass(
                self._shape,
                self.parameters,
                inputs,
                order[start : start + step],
                self._size,
                batch,
                self._state,
                self._dropout,
                float(rate),
                out[start : start + step],
            )
        return loss / len(order) if len(order) else math.nan

    def first_row(self) -> tuple[list[Singles], list[Singles]]:
        """Of the last batch: each layer's values from the inputs on, and if it learned, the loss's
        slope at the sums of each layer of units.
        """
        sizes = list(enumerate(self._shape.sizes))
        return (
            [self._values[layer, :size] for layer, size in sizes],
            [self._deltas[layer, :size] for layer, size in sizes[1:]],
        )

    def _batch_for(self, inputs: Inputs) -> Batch:
        if self._batch is None:
            flags = np.empty((self._size, inputs.flags.shape[1]), dtype=np.int32)
            labels, weights = np.empty(self._size, dtype=np.int32), np.empty(self._size)
            self._batch = Batch(
                self._values, self._deltas, self._transposed, flags, labels, weights
            )
        return self._batch
