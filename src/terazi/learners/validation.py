"""Checks on a model that came from a file. Kernels check no bounds, so these must."""

import numpy as np

from terazi.compute.arrays import Array


class Inconsistent(Exception):
    """A model's parts do not fit one another or its schema."""


def require(holds: object, what: str) -> None:
    if not holds:
        raise Inconsistent(what)


def shaped(array: Array, *shape: int, low: float = -1e300, high: float = 1e300) -> None:
    """Require this shape, and values from `low` to `high`."""
    require(array.shape == shape, f"an array has the shape {array.shape}, not {shape}")
    require(((array >= low) & (array <= high)).all(), "an array holds a value out of range")


def distributions(array: Array, *shape: int) -> None:
    """Require this shape, and probabilities that sum to 1 along the last axis."""
    shaped(array, *shape, low=0, high=1 + 1e-9)
    require(np.allclose(array.sum(axis=-1), 1), "probabilities do not sum to 1")


def length(array: Array) -> int:
    require(array.ndim, "an array has no length")
    return len(array)
