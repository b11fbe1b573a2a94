"""Predictions beside the truth."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from functools import cached_property

import numpy as np

from terazi.compute.arrays import Bools, Floats, Ints, cross_counts


@dataclass(frozen=True, eq=False)
class Outcomes:
    """One entry a prediction. Entries of one `round` came from one fitted model."""

    actual: Ints
    decided: Ints
    probabilities: Floats
    weights: Floats
    rounds: Ints

    @classmethod
    def pooled(cls, parts: Sequence["Outcomes"]) -> "Outcomes":
        """The parts end to end, keeping their round numbers."""
        return cls(
            np.concatenate([part.actual for part in parts]),
            np.concatenate([part.decided for part in parts]),
            np.concatenate([part.probabilities for part in parts]),
            np.concatenate([part.weights for part in parts]),
            np.concatenate([part.rounds for part in parts]),
        )

    def part(self, which: slice | Bools) -> "Outcomes":
        return Outcomes(*(getattr(self, field.name)[which] for field in fields(self)))

    @property
    def n_classes(self) -> int:
        return int(self.probabilities.shape[1])

    @cached_property
    def confusion(self) -> Floats:
        """Weighted counts: rows are actual classes, columns are decided classes."""
        return cross_counts(self.actual, self.decided, self.weights, (self.n_classes,) * 2)
