"""A network laid out in memory for the kernels."""

from collections.abc import Sequence
from typing import Literal, get_args

import numpy as np

from terazi.compute.arrays import Bools, Floats, Longs, Singles, offsets
from terazi.compute.simd import LANES, aligned
from terazi.learners.neural import backpropagation
from terazi.learners.neural.backpropagation import Batch, Inputs, Optimiser, Shape

Activation = Literal["relu", "sigmoid", "tanh"]
Loss = Literal["cross_entropy", "squared_error"]
_NO_OUTPUTS = np.empty((0, 0))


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
            float(rate),
            out,
        )
