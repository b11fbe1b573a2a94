"""Means and spreads of numeric columns that have blanks."""

import numpy as np

from terazi.compute.arrays import Floats


def known_moments(numbers: Floats, weights: Floats | None = None) -> tuple[Floats, Floats]:
    """Each column's mean and standard deviation; both 0 if it is all blank.

    A constant column has a deviation of exactly 0, since sums are taken from its least value.
    """
    means, deviations = np.zeros(len(numbers)), np.zeros(len(numbers))
    for index, column in enumerate(numbers):
        known = ~np.isnan(column)
        values = column if known.all() else column[known]
        if len(values):
            known_weights = None if weights is None else weights[known]
            lifted = values - values.min()
            mean = np.average(lifted, weights=known_weights)
            means[index] = values.min() + mean
            deviations[index] = np.sqrt(np.average((lifted - mean) ** 2, weights=known_weights))
    return means, deviations
