"""The array types used throughout. Each other dtype would be another kernel compilation."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Singles = NDArray[np.float32]
Bytes = NDArray[np.int8]
Octets = NDArray[np.uint8]
RowNumbers = NDArray[np.uint32]
"""Unsigned, so that a kernel indexes by them without a test for negative ones."""
Ints = NDArray[np.int32]
Longs = NDArray[np.int64]
Bools = NDArray[np.bool_]
Array = NDArray[Any]

MISSING = -1
"""The code of a blank in a nominal column. A blank number is NaN."""
CELLS_IN_CACHE = 65_536


def ratio(top: Array | float, bottom: Array | float, otherwise: Array | float = np.nan) -> Floats:
    """Divide, giving `otherwise` wherever the divisor is 0."""
    with np.errstate(divide="ignore", invalid="ignore"):
        return np.where(np.equal(bottom, 0), otherwise, np.divide(top, bottom))


def shares(counts: Array) -> Floats:
    """Scale the last axis to sum to 1. Where it is all zeros the shares are even."""
    return ratio(counts, counts.sum(axis=-1, keepdims=True), 1 / max(counts.shape[-1], 1))


def softmax(logs: Floats) -> Floats:
    """Probabilities from unnormalised logarithms, each row having a finite one."""
    return shares(np.exp(logs - logs.max(axis=-1, keepdims=True)))


def totals(codes: Array, weights: Array | None, size: int = 0) -> Floats:
    """The summed weight of each code from 0, for at least `size` codes."""
    return np.bincount(codes, weights, minlength=size).astype(np.float64, copy=False)


def cross_counts(first: Array, second: Array, weights: Floats, shape: tuple[int, int]) -> Floats:
    """Total weight of each pair of codes. Pairs whose first code is MISSING are left out."""
    cells = (first.astype(np.int64) + 1) * shape[1] + second
    return totals(cells, weights, (shape[0] + 1) * shape[1])[shape[1] :].reshape(shape)


def offsets(sizes: Array | list[int]) -> Longs:
    """Where each of several runs starts when they are laid end to end, and where the last ends."""
    return np.concatenate(([0], np.cumsum(sizes))).astype(np.int64)


def row_blocks(n_rows: int, width: int) -> Iterator[slice]:
    """Runs of rows so short that several passes over one stay in the processor's cache."""
    size = max(1, CELLS_IN_CACHE // max(width, 1))
    return (slice(start, start + size) for start in range(0, n_rows, size))


def midpoints(low: Array, high: Array) -> Floats:
    """Thresholds t with low <= t < high, rounded so that 0.1 and 0.2 give 0.15."""
    middle = low / 2 + high / 2
    with np.errstate(all="ignore"):
        scale = 10.0 ** np.clip(6 - np.floor(np.log10(high - low)), 0, 22)
        rounded = np.round(middle * scale) / scale
    middle = np.where((low <= rounded) & (rounded < high), rounded, middle)
    return np.where(middle < high, middle, low)
