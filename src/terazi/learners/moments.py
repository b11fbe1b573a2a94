"""Means and spreads of numeric columns that have blanks."""

import numpy as np

from terazi.compute.arrays import Floats


def known_moments(numbers: Floats, weights: Floats | None = None) -> tuple[Floats, Floats]:
    """Each line's mean and standard deviation; both 0 if it is all blank.

    A constant line has a deviation of exactly 0, since sums are taken from its least value.
    """
    means, deviations = np.zeros(len(numbers)), np.zeros(len(numbers))
    for index, line in enumerate(numbers):
        known = ~np.isnan(line)
        values = line if known.all() else line[known]
        if len(values):
            mass = None if weights is None else weights[known]
            lifted = values - values.min()
            mean = np.average(lifted, weights=mass)
            means[index] = values.min() + mean
            deviations[index] = np.sqrt(np.average((lifted - mean) ** 2, weights=mass))
    return means, deviations
