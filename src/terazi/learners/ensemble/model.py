"""A fitted ensemble."""

from dataclasses import dataclass

import numpy as np

from terazi.compute.arrays import Floats, Ints
from terazi.data.table import Table
from terazi.learners.contract import Fitted


@dataclass(frozen=True, eq=False)
class EnsembleModel(Fitted):
    """The `members` by name, the heaviest first. Their `weights` sum to 1."""

    structure = "ensemble"

    members: dict[str, Fitted]
    weights: Floats

    @classmethod
    def of(cls, members: dict[str, Fitted], weights: dict[str, float]) -> "EnsembleModel":
        names = sorted(filter(weights.__getitem__, weights), key=lambda name: -weights[name])
        return cls({name: members[name] for name in names}, np.array([weights[n] for n in names]))

    def probabilities(self, table: Table, rows: Ints) -> Floats:
        mean = np.zeros((len(rows), table.n_classes))
        for member, weight in zip(self.members.values(), self.weights, strict=True):
            mean += weight * member.probabilities(table, rows)
        return mean

    def member_weights(self) -> dict[str, float]:
        return dict(zip(self.members, self.weights.tolist(), strict=True))

    @property
    def n_terms(self) -> int:
        return sum(member.n_terms for member in self.members.values())
