"""Intervals and tests, as formulas."""

import math
from collections.abc import Sequence

import numpy as np
import scipy  # its parts load on first use

from terazi.compute.arrays import Floats


def critical_value(confidence: float, df: float = math.inf) -> float:
    return float(scipy.special.stdtrit(df, (1 + confidence) / 2))


def wilson(share: float, n: float, critical: float) -> tuple[float, float]:
    shrinkage = critical**2 / n
    centre = (share + shrinkage / 2) / (1 + shrinkage)
    half = math.sqrt(shrinkage * share * (1 - share) + shrinkage**2 / 4) / (1 + shrinkage)
    return max(0.0, centre - half), min(1.0, centre + half)


def two_sided_p(difference: float, error: float, df: float = math.inf) -> float:
    """Student's t-test of a difference with this standard error."""
    if error == 0:
        return float(difference == 0)
    return float(2 * scipy.special.stdtr(df, -abs(difference) / error))


def probability_within(margin: float, difference: float, error: float, df: float) -> float:
    """The probability, from a flat prior, that the true difference is within ±`margin`."""
    if error == 0:
        return float(abs(difference) <= margin)
    low, high = scipy.special.stdtr(df, (np.array([-margin, margin]) - difference) / error)
    return float(high - low)


def holm(p_values: Sequence[float] | Floats) -> list[float]:
    """Holm's step-down adjustment of p-values for their number. Undefined ones stay so.

    Parameters
    ----------
    p_values
        Those of tests that were made together.

    Returns
    -------
    list of float
        The adjusted p-values, in the same order.
    """
    raw = np.asarray(p_values, dtype=np.float64)
    order = np.argsort(raw)[: np.isfinite(raw).sum()]
    adjusted = raw.copy()
    adjusted[order] = np.maximum.accumulate(raw[order] * np.arange(len(order), 0, -1))
    return [float(p) for p in np.minimum(adjusted, 1)]


def mcnemar(only_first: int, only_second: int) -> float:
    """The exact two-sided p, from the numbers of rows that only one of two models got right."""
    if only_first == only_second:
        return 1.0
    fewer, more = sorted((only_first, only_second))
    # The binomial's tail as a beta function, since `bdtr` holds its count in 32 bits.
    return min(1.0, 2 * float(scipy.special.betainc(more, fewer + 1, 0.5)))
