"""The one rule that turns probabilities into classes."""

from dataclasses import dataclass

import numpy as np

from terazi.arrays import Floats, Ints

TIE = 1e-9
"""Expected costs this close, as a share of the costs' range, differ only by rounding."""


@dataclass(frozen=True, eq=False)
class DecisionRule:
    """The least expected cost; ties go to the commoner class, then to the first by name.

    `costs` is indexed [actual, decided]. `commonness` has one figure a class, or a line of them
    for each row to decide.
    """

    costs: Floats
    commonness: Floats

    @classmethod
    def at_threshold(cls, threshold: float, positive: int) -> "DecisionRule":
        """Of two classes, the positive one wherever its probability is at least `threshold`."""
        costs = np.zeros((2, 2))
        costs[positive, 1 - positive], costs[1 - positive, positive] = 1 - threshold, threshold
        return cls(costs, np.eye(2)[positive])

    @property
    def tolerance(self) -> float:
        return TIE * float(np.ptp(self.costs))

    def decide(self, probabilities: Floats) -> Ints:
        expected = probabilities @ self.costs
        least = expected <= expected.min(axis=1, keepdims=True) + self.tolerance
        return np.asarray(np.where(least, self.commonness, -np.inf).argmax(axis=1), dtype=np.int32)
