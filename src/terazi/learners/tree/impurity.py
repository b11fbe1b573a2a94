"""Impurities scaled by weight: w·entropy in bits, or w·Gini.

Both are `impurity(w, sum of term(class weight))`, so moving one row across a threshold changes one
term on each side.
"""

import math

import numpy as np

from terazi.compute.arrays import Floats
from terazi.compute.kernels import inner, wide

GINI, ENTROPY, WHOLE_ENTROPY = range(3)  # whole weights have their terms in a table

_LOG2_E = math.log2(math.e)
_MANTISSAS = 1 + np.arange(1024) / 1024
_LOG_TABLE = np.column_stack((np.log2(_MANTISSAS), 2.0**-52 / _MANTISSAS))


@inner
def x_log_x(weight: float) -> float:
    """From the number's exponent, a table and a cubic: right to 1e-13, and quicker than a call."""
    bits = wide(np.float64(max(weight, 1e-300)).view(np.int64))
    step = bits >> 42 & 1023
    rest = float(bits & (1 << 42) - 1) * _LOG_TABLE[step, 1]
    mantissa = _LOG_TABLE[step, 0] + rest * (_LOG2_E + rest * (rest * (_LOG2_E / 3) - _LOG2_E / 2))
    return float(max(weight, 0.0) * ((bits >> 52) - 1023 + mantissa))


@inner
def term(weight: float, measure: int, table: Floats) -> float:
    if measure == GINI:
        return weight * weight
    return (
        float(table[np.uint32(wide(weight + 0.5))]) if measure == WHOLE_ENTROPY else x_log_x(weight)
    )


@inner
def impurity(weight: float, terms: float, measure: int, table: Floats) -> float:
    return weight - terms / weight if measure == GINI else term(weight, measure, table) - terms
