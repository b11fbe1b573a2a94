"""A network laid out in memory for the kernels."""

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
        self.parameters, self._size = aligned(starts[-1]), batch_size
        for view, layer in zip(self.layers_of(self.parameters), layers, strict=True):
            view[:] = layer
        self._values, self._deltas = aligned(2, len(sizes), batch_size * padded.max())
        self._transposed = aligned((padded[1:-1] * padded[2:]).max(initial=0))
        self._dropout = _NO_DROPOUT
        self.prepare(adam=False, momentum=0, decay=0)

    def layers_of(self, flat: Singles) -> list[Singles]:
        """Views of each layer in an array laid out like the parameters."""
        parts = zip(
            np.split(flat, self._shape.starts[2:-1]),
            self._shape.padded[1:],
            self._shape.sizes[1:],
            strict=True,
        )
        return [part.reshape(-1, width)[:, :size] for part, width, size in parts]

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
        flags = np.empty((self._size, inputs.flags.shape[1]), dtype=np.int32)
        labels, weights = np.empty(self._size, dtype=np.int32), np.empty(self._size)
        batch = Batch(self._values, self._deltas, self._transposed, flags, labels, weights)
        return backpropagation.one_pass(
            self._shape,
            self.parameters,
            inputs,
            order,
            self._size,
            batch,
            self._state,
            self._dropout,
            float(rate),
            out,
        )
