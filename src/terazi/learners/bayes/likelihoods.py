"""What one column says of the class, estimated from sums.

Classes are the last axis. Any leading axis is free, so that leave-one-out can estimate for every
row at once, from the table's sums less that row's.
"""

import numpy as np

from terazi.compute.arrays import Floats, Ints, ratio

NEVER = -1e4
"""Stands for log 0. Where every class has met a zero, the one that met fewest still wins."""

LEAST_VARIANCE = 1e-3
"""As a share of the column's own variance, so that no result depends on units."""

FARTHEST_Z = 1e6


def log_of(probabilities: Floats) -> Floats:
    return np.log(probabilities, out=np.full_like(probabilities, NEVER), where=probabilities > 0)


def level_likelihoods(counts: Floats, totals: Floats, n_levels: int, smoothing: float) -> Floats:
    """P(level | class). A level that no training row has is no evidence: 1 for every class."""
    smoothed = ratio(counts + smoothing, totals + smoothing * n_levels, 1 / max(n_levels, 1))
    return np.where(counts.sum(axis=-1, keepdims=True) > 1e-12 * totals.max(initial=0), smoothed, 1)


def class_sums(values: Floats, labels: Ints, weights: Floats, n_classes: int) -> Floats:
    """For each class the weight, the sum and the sum of squares of the values that are known."""
    known = ~np.isnan(values)
    values, known_weights = np.where(known, values, 0), weights * known
    terms = (known_weights, known_weights * values, known_weights * values * values)
    return np.array([np.bincount(labels, term, minlength=n_classes) for term in terms])


def normal_parameters(sums: Floats) -> tuple[Floats, Floats]:
    """Each class's mean and sample standard deviation. A class without values gets the column's."""
    overall_mean, overall_variance = _mean_and_variance(sums.sum(axis=-1, keepdims=True))
    means, variances = _mean_and_variance(sums)
    present = sums[0] > 1e-12 * sums[0].sum(axis=-1, keepdims=True)
    variances = np.maximum(variances, LEAST_VARIANCE * overall_variance)
    deviations = np.sqrt(np.where(present, variances, overall_variance))
    return np.where(present, means, overall_mean), deviations


def variance_parts(sums: Floats) -> tuple[Floats, Floats]:
    """The sum of squared distances from the mean, and the degrees of freedom that divide it."""
    weight, total, squares = sums
    degrees = np.maximum(weight - 1, weight / 2)  # n - 1, unless the weights are no counts
    return np.maximum(squares - total * ratio(total, weight, 0), 0), degrees


def _mean_and_variance(sums: Floats) -> tuple[Floats, Floats]:
    return ratio(sums[1], sums[0], 0), ratio(*variance_parts(sums), 0)


def log_densities(values: Floats, means: Floats, deviations: Floats) -> Floats:
    """Log normal densities [value, class]. A blank or a constant column is no evidence: 0."""
    usable = deviations > 0
    spread = np.where(usable, deviations, 1)
    logs = values[:, None] - means  # worked on in place, since with many classes it is large
    logs /= spread
    np.clip(logs, -FARTHEST_Z, FARTHEST_Z, out=logs)
    logs *= logs
    logs *= -0.5
    logs -= np.log(spread * np.sqrt(2 * np.pi))
    logs[np.isnan(values)] = 0
    return logs if usable.all() else np.where(usable, logs, 0)
