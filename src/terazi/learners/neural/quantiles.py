"""Quantiles of a numeric column, and a measure of its spread that wild values cannot move."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from terazi.compute.arrays import Floats


@dataclass(frozen=True, eq=False)
class SortedColumn:
    """The known `values` in rising order, with their `weights` unless those are all alike."""

    values: Floats
    weights: Floats | None

    @classmethod
    def of(cls, values: Floats, weights: Floats | None) -> "SortedColumn":
        known = ~np.isnan(values)
        if weights is None or not known.any() or weights.min() == weights.max():
            return cls(np.sort(values[known]), None)
        order = np.argsort(values[known])
        return cls(values[known][order], weights[known][order])

    def quantiles(self, shares: ArrayLike) -> Floats:
        """The least values with these shares of the weight at or below them; 0 if all are blank."""
        wanted = np.asarray(shares) * (1 - 1e-12)  # so that rounding cannot decide an exact tie
        if not len(self.values):
            return np.zeros(wanted.shape)
        if self.weights is None:
            return np.asarray(self.values[(wanted * len(self.values)).astype(int)])
        reached = np.cumsum(self.weights)
        return np.asarray(self.values[np.searchsorted(reached, wanted * reached[-1])])

    def with_ties_capped(self, most_share: float) -> "SortedColumn":
        """Each distinct value once, with no more than this share of the whole weight."""
        firsts = np.flatnonzero(np.diff(self.values, prepend=-np.inf))
        weights = np.ones(len(self.values)) if self.weights is None else self.weights
        capped = np.minimum(np.add.reduceat(weights, firsts), most_share * weights.sum())
        return SortedColumn(self.values[firsts], capped)

    def median(self) -> float:
        return float(self.quantiles(0.5))

    def spread(self) -> float:
        """The interquartile range or, if it is greater, the median distance from the median of
        the values that are not at it. So it is 1 for a 0/1 column, and 0 only for a constant one.
        """
        lower, median, upper = self.quantiles([0.25, 0.5, 0.75])
        distances = np.where(self.values == median, np.nan, np.abs(self.values - median))
        return max(float(upper - lower), SortedColumn.of(distances, self.weights).median())


def quantiles_and_spreads(
    numbers: Floats, weights: Floats, shares: list[float]
) -> tuple[Floats, Floats]:
    """Each column's, as [share, column] and [column]. Many short ones are sorted together."""
    if len(numbers) <= numbers.shape[1] or weights.min() < weights.max():
        quantiles, spreads = np.zeros((len(shares), len(numbers))), np.zeros(len(numbers))
        for index, values in enumerate(numbers):
            column = SortedColumn.of(values, weights)
            quantiles[:, index], spreads[index] = column.quantiles(shares), column.spread()
        return quantiles, spreads
    found = _unweighted_quantiles(numbers, [0.25, 0.5, 0.75, *shares])
    lower, median, upper = found[:3]
    distances = np.abs(numbers - median[:, None])
    distances[distances == 0] = np.nan
    return found[3:], np.maximum(upper - lower, _unweighted_quantiles(distances, [0.5])[0])


def _unweighted_quantiles(numbers: Floats, shares: list[float]) -> Floats:
    n_known = np.count_nonzero(~np.isnan(numbers), axis=1)
    places = np.outer(np.array(shares) * (1 - 1e-12), n_known).astype(int)
    return np.where(n_known > 0, np.sort(numbers, axis=1)[np.arange(len(numbers)), places], 0)
