"""Ridge regression on sparse inputs, for several targets at once."""

from typing import Any

import numpy as np

from terazi.compute.arrays import Floats, ratio, shares

STEPS = 20


def ridge_weights(inputs: Any, targets: Floats, row_weights: Floats, penalty: float) -> Floats:
    """[input, target], by conjugate gradients. The intercept is free, and is not returned."""
    row_shares, transposed = shares(row_weights), inputs.T

    def correlations(values: Floats) -> Floats:
        return np.asarray(transposed @ (row_weights[:, None] * (values - row_shares @ values)))

    residual = correlations(targets)
    weights, direction = np.zeros_like(residual), residual
    size = (residual**2).sum(axis=0)
    for _ in range(STEPS):
        change = correlations(inputs @ direction) + penalty * direction
        step = ratio(size, (direction * change).sum(axis=0), 0)
        weights += step * direction
        residual = residual - step * change
        size, previous = (residual**2).sum(axis=0), size
        direction = residual + ratio(size, previous, 0) * direction
    return weights
