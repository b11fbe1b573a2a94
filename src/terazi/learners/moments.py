"""Means and spreads of numeric columns that have blanks."""

import numpy as np

from terazi.compute.arrays import Floats


def known_moments(numbers: Floats, weights: Floats | None = None) -> tuple[Floats, Floats]:
    """Each column's mean and standard deviation; both 0 if it is all blank.

    A constant column has a deviation of exactly 0, since sums are taken from its least value.
    """
    means, deviations = np.zeros(len(numbers)), np.zeros(len(numbers))
    alone = np.ones(len(numbers), dtype=bool)
    if len(numbers) > numbers.shape[1] > 0:  # short columns without blanks are quicker together
        alone = np.asarray(np.isnan(numbers).any(axis=1))
        means[~alone], deviations[~alone] = _moments(numbers[~alone], weights)
    for index in np.flatnonzero(alone):
        column = numbers[index]
        known = ~np.isnan(column)
        values = column if known.all() else column[known]
        if len(values):
            known_weights = None if weights is None else weights[known]
            means[index], deviations[index] = _moments(values, known_weights)
    return means, deviations


def _moments(values: Floats, weights: Floats | None) -> tuple[Floats, Floats]:
    """Along the last axis."""

    def average(terms: Floats) -> Floats:
        if weights is None:
            return np.asarray(terms.mean(axis=-1))
        return np.asarray((terms * weights).sum(axis=-1) / weights.sum())

    least = values.min(axis=-1)
    lifted = values - least[..., None]
    mean = average(lifted)
    return least + mean, np.sqrt(average((lifted - mean[..., None]) ** 2))
