"""Predictions beside the truth."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from functools import cached_property

import numpy as np

from terazi.compute.arrays import Bools, Floats, Ints, Longs, cross_counts


@dataclass(frozen=True, eq=False)
class Outcomes:
    """One entry a prediction. Entries of one `round` came from one fitted model.

    `amounts` is [entry, column], for costs that are multiples of a column.
    """

    actual: Ints
    decided: Ints
    probabilities: Floats
    weights: Floats
    rounds: Ints
    amounts: Floats | None = None

    @classmethod
    def pooled(cls, parts: Sequence["Outcomes"]) -> "Outcomes":
        """The parts end to end, keeping their round numbers."""
        amounts = [part.amounts for part in parts if part.amounts is not None]
        return cls(
            np.concatenate([part.actual for part in parts]),
            np.concatenate([part.decided for part in parts]),
            np.concatenate([part.probabilities for part in parts]),
            np.concatenate([part.weights for part in parts]),
            np.concatenate([part.rounds for part in parts]),
            np.concatenate(amounts) if amounts else None,
        )

    def part(self, which: slice | Bools | Longs) -> "Outcomes":
        arrays = {field.name: getattr(self, field.name) for field in fields(self)}
        return Outcomes(**{name: each[which] for name, each in arrays.items() if each is not None})

    @property
    def n_classes(self) -> int:
        return int(self.probabilities.shape[1])

    def scores_for(self, label: int) -> Floats:
        """One class's probabilities side by side in memory, which makes passes over them quick."""
        return np.ascontiguousarray(self.probabilities[:, label])

    @cached_property
    def confusion(self) -> Floats:
        """Weighted counts: rows are actual classes, columns are decided classes."""
        return cross_counts(self.actual, self.decided, self.weights, (self.n_classes,) * 2)
