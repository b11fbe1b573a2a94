"""What a link between two columns adds to the rows' marginal likelihood, given the class."""

import math

import numpy as np

from terazi.bayesnet.counting import Observations
from terazi.bayesnet.search import MOST_FAMILY_CELLS
from terazi.compute.arrays import MISSING, Floats, Ints, Longs
from terazi.compute.kernels import inner, kernel, subroutine, wide

CELLS_AT_ONCE = 10**7
"""So that a call of the kernel ends within about a second, and a run can be stopped."""


def link_gains(data: Observations, smoothing: float) -> Floats:
    """[column, column], as the mean over a link's two directions. The class is the last variable.

    Pairs that would need too large a table gain nothing.
    """
    codes, sizes = np.ascontiguousarray(data.codes, np.int32), np.array(data.sizes, np.int64)
    gains = np.zeros((len(sizes) - 1, len(sizes) - 1))
    varied = np.flatnonzero(sizes[:-1] > 1)
    counts = np.zeros(min(MOST_FAMILY_CELLS, int(sizes.max()) ** 2 * int(sizes[-1])))
    step = max(1, CELLS_AT_ONCE // (len(data.weights) + len(counts)))
    for place, first in enumerate(varied.tolist()):
        for start in range(0, place, step):
            seconds = varied[start : min(start + step, place)]
            _fill_gains(codes, sizes, data.weights, first, seconds, float(smoothing), counts, gains)
    return np.round(gains + gains.T, 9)  # so that no link is made for a rounding error


@subroutine
def _log_rise(prior: float, count: float) -> float:
    return math.lgamma(prior + count) - math.lgamma(prior) if count else 0.0


@inner
def _margin_terms(counts: Floats, own: int, own_step: int, other: int, prior: float) -> float:
    """For one class, the terms of the column of `own` levels, which are `own_step` cells apart."""
    other_step = own if own_step == 1 else 1
    terms = in_class = 0.0
    for level in range(own):
        alone = 0.0
        for other_level in range(other):
            alone += counts[level * own_step + other_level * other_step]
        terms -= _log_rise(prior * other, alone) + _log_rise(prior, alone)
        in_class += alone
    return terms + _log_rise(prior * own, in_class)


@kernel
def _fill_gains(
    codes: Ints, sizes: Longs, weights: Floats, first: int, seconds: Longs, prior: float,
    counts: Floats, gains: Floats,
) -> None:  # fmt: skip
    """`counts` is room for one pair's [class, first, second], and is all 0 before and after."""
    labels, n_classes, height = codes[len(codes) - 1], sizes[len(sizes) - 1], sizes[first]
    for second in seconds:
        width = sizes[second]
        if n_classes * height * width > len(counts):
            continue
        for row in range(len(labels)):
            if codes[first, row] != MISSING and codes[second, row] != MISSING:
                cell = (labels[row] * height + codes[first, row]) * width + codes[second, row]
                counts[cell] += weights[row]
        total = 0.0
        for label in range(n_classes):
            own = counts[label * height * width : (label + 1) * height * width]
            total += _margin_terms(own, height, width, width, prior)
            total += _margin_terms(own, width, wide(1), height, prior)
            for cell in range(len(own)):
                total += 2 * _log_rise(prior, own[cell])
                own[cell] = 0.0
        gains[first, second] = total / 2
