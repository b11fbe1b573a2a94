"""Piecewise-linear inputs for numbers (Gorishniy, Rubachev and Babenko 2022)."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from terazi.compute.arrays import Floats, Ints, Singles
from terazi.learners.neural.quantiles import SortedColumn

CELLS_AT_ONCE = 30_000
TAIL = 0.005
HEIGHT = 0.7
MOST_SHARE_OF_A_VALUE = 0.04
"""Or a column that is mostly 0 would have all its knots there."""


@dataclass(frozen=True, eq=False)
class Ramps:
    """Each rises by HEIGHT as its column goes from `lows` to `highs`, and is flat outside them.

    It is 0 at its `centres` value, which makes its mean 0 over the training rows, and for a blank.
    """

    columns: Ints
    lows: Floats
    highs: Floats
    centres: Floats

    @classmethod
    def fit(cls, columns: Sequence[SortedColumn], count: int) -> "Ramps":
        """Up to `count` a column, between its quantiles. One alone would repeat the column."""
        found = []
        for index, column in enumerate(columns if count > 1 else []):
            evened = column.with_ties_capped(MOST_SHARE_OF_A_VALUE)
            knots = np.unique(evened.quantiles(np.linspace(TAIL, 1 - TAIL, count + 1)))
            if len(knots) > 2:
                clipped = column.values.clip(knots[:-1, None], knots[1:, None])
                centres = np.average(clipped, axis=1, weights=column.weights)
                found.append([np.full(len(centres), index), knots[:-1], knots[1:], centres])
        places, lows, highs, centres = np.hstack([np.empty((4, 0)), *found])
        return cls(places.astype(np.int32), lows, highs, centres.clip(lows, highs))

    def __len__(self) -> int:
        return len(self.columns)

    def values(self, numbers: Floats) -> Singles:
        """[ramp, row], from [column, row]."""
        values = np.empty((len(self), numbers.shape[1]), dtype=np.float32)
        step = max(1, CELLS_AT_ONCE // max(numbers.shape[1], 1))
        for start in range(0, len(self), step):
            own = slice(start, start + step)
            low, high, centre = (each[own, None] for each in (self.lows, self.highs, self.centres))
            clipped = numbers[self.columns[own]].clip(low, high)
            values[own] = (clipped - centre) / (high - low) * HEIGHT
        values[np.isnan(values)] = 0
        return values
