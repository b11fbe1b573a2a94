"""Where rows lie in the space that neighbours are sought in."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from terazi.compute.arrays import Floats, Ints, ratio
from terazi.learners.moments import known_moments

Distance = Literal["euclidean", "manhattan", "cosine"]
Scaling = Literal["range", "standard", "unit", "none"]


@dataclass(frozen=True, eq=False)
class Geometry:
    """A blank number stands at its column's mean. Where training rows have blanks, being blank is
    also a nominal coordinate; a blank nominal value is one more level."""

    distance: Distance
    unit_length: bool
    means: Floats
    origin: Floats
    scale: Floats
    with_blanks: list[int]
    level_counts: list[int]

    @classmethod
    def fit(
        cls, numbers: Floats, level_counts: list[int], distance: Distance, scaling: Scaling
    ) -> "Geometry":
        means, deviations = known_moments(numbers)
        origin, scale = np.zeros(len(numbers)), np.ones(len(numbers))
        if scaling == "range":
            origin = np.nan_to_num(np.fmin.reduce(numbers, axis=1))
            scale = ratio(1, np.nan_to_num(np.fmax.reduce(numbers, axis=1)) - origin, 0)
        elif scaling == "standard":
            origin, scale = means, ratio(1, deviations, 0)
        elif scaling == "none" and distance != "cosine":
            origin = np.round(means)  # keeps large values within float32's precision
        with_blanks = np.flatnonzero(np.isnan(numbers).any(axis=1)).tolist()
        return cls(distance, scaling == "unit", means, origin, scale, with_blanks, level_counts)

    @property
    def caps(self) -> Floats:
        levels = [*self.level_counts, *[1] * len(self.with_blanks)]
        if self.distance == "cosine":
            return np.full(len(self.means) + sum(levels), np.inf)
        return np.append(np.full(len(self.means), np.inf), np.ones(len(levels)))

    def scaled(self, numbers: Floats) -> Floats:
        """[column, row], as `numbers` is."""
        blank = np.isnan(numbers)
        filled = np.where(blank, self.means[:, None], numbers) if blank.any() else numbers
        scaled = (filled - self.origin[:, None]) * self.scale[:, None]
        return _of_unit_length(scaled) if self.unit_length else scaled

    def place(self, numbers: Floats, codes: Ints) -> Floats:
        """One point a row, from a table's columns."""
        scaled, blank = self.scaled(numbers), np.isnan(numbers[self.with_blanks])
        if self.distance != "cosine":
            return np.ascontiguousarray(np.vstack([scaled, codes, blank]).T)
        flags = [
            column == np.arange(count)[:, None]
            for column, count in zip(codes, self.level_counts, strict=True)
        ]
        whole = _of_unit_length(np.vstack([scaled, *flags, blank]))
        return np.ascontiguousarray(whole.T)

    def lengths(self, sums: Floats) -> Floats:
        """Distances as users know them, from the index's sums."""
        if self.distance == "cosine":
            return sums / 2  # between unit vectors, 1 - cos is half the squared distance
        return np.sqrt(sums) if self.distance == "euclidean" else sums


def _of_unit_length(columns: Floats) -> Floats:
    return ratio(columns, np.linalg.norm(columns, axis=0), 0)
