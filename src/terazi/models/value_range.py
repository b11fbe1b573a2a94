"""The values that a numeric column took in training, as a range and a step."""

import math
from dataclasses import dataclass, replace

import numpy as np

from terazi.compute.arrays import Floats

MOST_STEPS = 10_000
"""Finer steps than this, below 1, would only add digits that nobody acts on."""
MOST_VALUES_READ = 5000
LEAST_WIDTH = 1e-200
LARGEST_WHOLE = 2.0**53


@dataclass(frozen=True)
class ValueRange:
    """`low`, and every `step` from there to `high`. Each is written with `decimals` places."""

    low: float
    high: float
    step: float
    decimals: int

    @classmethod
    def between(cls, least: float, greatest: float, *, whole: bool) -> "ValueRange | None":
        """None if there are no two values to move between."""
        if not (width := greatest - least) > LEAST_WIDTH:
            return None
        decimals = 0 if whole else max(math.floor(math.log10(MOST_STEPS / width)), 0)
        step = 10.0**-decimals
        low, high = round(least, decimals), round(greatest, decimals)
        low = round(low + step, decimals) if low < least else low
        high = round(high - step, decimals) if high > greatest else high
        return cls(low, high, step, decimals) if low < high else None

    @classmethod
    def of(cls, values: Floats, *, whole: bool) -> "ValueRange | None":
        """With the largest step that the values keep to: 6, for 6, 12 and 24."""
        ends = (float(values.min()), float(values.max())) if len(values) else (0.0, 0.0)
        if (finest := cls.between(*ends, whole=whole)) is None:
            return None
        sample = np.append(values[:: len(values) // MOST_VALUES_READ + 1], ends)
        for decimals in range(finest.decimals + 1):
            scaled = sample * 10.0**decimals
            if np.abs(scaled).max() < LARGEST_WHOLE and (sample.round(decimals) == sample).all():
                gaps = np.rint(scaled - scaled.min()).astype(np.int64)
                step = int(np.gcd.reduce(gaps)) / 10**decimals
                return replace(finest, step=step, decimals=decimals)
        return finest

    def nearest(self, values: Floats) -> Floats:
        steps = np.rint((values - self.low) / self.step)
        return np.clip((self.low + steps * self.step).round(self.decimals), self.low, self.high) + 0

    def spread(self, count: int) -> Floats:
        """So many of its values, evenly from end to end; all, if it has no more."""
        return np.unique(self.nearest(np.linspace(self.low, self.high, count)))
