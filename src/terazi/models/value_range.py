"""The values that a numeric column took in training, as a range and a step."""

import math
from dataclasses import dataclass

import numpy as np

from terazi.compute.arrays import Floats

MOST_STEPS = 100_000
"""Finer steps would only add digits that nobody acts on."""
MOST_VALUES_READ = 5000
LARGEST_WHOLE = 2.0**53


@dataclass(frozen=True)
class ValueRange:
    """`low`, and every `step` from there to `high`. Each is written with `decimals` places."""

    low: float
    high: float
    step: float
    decimals: int

    @classmethod
    def of(cls, values: Floats, most_decimals: int | None = None) -> "ValueRange | None":
        """None if there are no two values to move between. `values` has no blanks."""
        if not len(values) or not (width := float(np.ptp(values))) > 1e-200:
            return None
        least, greatest = float(values.min()), float(values.max())
        sample = np.append(values[:: len(values) // MOST_VALUES_READ + 1], [least, greatest])
        if most_decimals is None:
            most_decimals = max(math.floor(math.log10(MOST_STEPS / width)), 0)
        exact = [d for d in range(most_decimals + 1) if (sample.round(d) == sample).all()]
        decimals = exact[0] if exact else most_decimals
        step = 10.0**-decimals
        if exact and np.abs(sample).max() / step < LARGEST_WHOLE:  # such as 6, 12, 24: every 6
            multiples = np.rint((sample - least) / step).astype(np.int64)
            return cls(
                least, greatest, round(step * int(np.gcd.reduce(multiples)), decimals), decimals
            )
        low, high = (round(end, decimals) for end in (least, greatest))
        low = round(low + step, decimals) if low < least else low
        high = round(high - step, decimals) if high > greatest else high
        return cls(low, high, step, decimals) if low < high else None

    def nearest(self, values: Floats) -> Floats:
        steps = np.rint((values - self.low) / self.step)
        return np.clip((self.low + steps * self.step).round(self.decimals), self.low, self.high)

    def spread(self, count: int) -> Floats:
        """So many of its values, evenly from end to end; all, if it has no more."""
        return np.unique(self.nearest(np.linspace(self.low, self.high, count)))
