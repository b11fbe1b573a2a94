"""Every cut of many numeric columns at once. In a wide table, a call a column would cost most."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from terazi.compute.arrays import Bools, Floats, Ints, Longs

VALUES_AT_ONCE = 200_000


@dataclass(frozen=True, eq=False)
class Sweep:
    """Some columns' `values` [column, place] in rising order, blanks last, and their `rows`."""

    values: Floats
    rows: Longs

    @property
    def is_cut(self) -> Bools:
        """[column, place]: whether a greater value follows."""
        return np.asarray(np.diff(self.values, axis=1, append=np.nan) > 0)

    def running_weights(self, labels: Ints, weights: Floats, n_classes: int) -> Floats:
        """[class, column, place]: the weight of the known values up to each place."""
        by_class = (labels == np.arange(n_classes)[:, None]) * weights
        return np.cumsum(by_class.take(self.rows, axis=1) * ~np.isnan(self.values), axis=2)


def sweeps(numbers: Floats, n_classes: int) -> Iterator[Sweep]:
    """Of `numbers` [column, row], so many columns at a time as fit in a processor's cache."""
    size = max(VALUES_AT_ONCE // (numbers.shape[1] * n_classes), 1)
    for start in range(0, len(numbers), size):
        some = numbers[start : start + size]
        rows = np.argsort(some, axis=1)
        yield Sweep(np.take_along_axis(some, rows, axis=1), rows)
