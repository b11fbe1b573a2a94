"""Ridge regression on sparse inputs, for several targets at once."""

from typing import Any

import numpy as np

from terazi.compute.arrays import Floats, ratio, shares
from terazi.compute.cancellation import checkpoint

STEPS = 15


def ridge_weights(inputs: Any, targets: Floats, row_weights: Floats, penalty: float) -> Floats:
    """[input, target], by conjugate gradients. The intercept is free, and is not returned."""
    row_shares, transposed = shares(row_weights), inputs.T

    def correlations(values: Floats) -> Floats:
        return np.asarray(transposed @ (row_weights[:, None] * (values - row_shares @ values)))

    residual = correlations(targets)
    weights, direction = np.zeros_like(residual), residual
    size = _dots(residual, residual)
    for _ in range(STEPS):
        checkpoint()
        change = correlations(inputs @ direction) + penalty * direction
        step = ratio(size, _dots(direction, change), 0)
        weights += step * direction
        residual = residual - step * change
        size, previous = _dots(residual, residual), size
        direction = residual + ratio(size, previous, 0) * direction
    return weights


def _dots(first: Floats, second: Floats) -> Floats:
    return np.asarray(np.einsum("it,it->t", first, second))
