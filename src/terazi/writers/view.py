"""What a writer knows besides the fitted model."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace

import numpy as np

from terazi.compute.arrays import Floats
from terazi.data.schema import Column, Schema
from terazi.data.table import Table
from terazi.metrics.policy import DecisionPolicy
from terazi.models.trained import TrainedModel


@dataclass(frozen=True, eq=False)
class View:
    """The columns that a model sees, and how its probabilities become decisions.

    `training_shares` has, for each of the user's own columns, the share of blanks and then of each
    level or band. `adjustments` are what wrappers do to the probabilities, innermost first.
    `amounts` are those of the one row that is explained; without them, costs are at the mean.
    `ranks_columns` is off where the columns are ranked beside the model, by another measure.
    """

    schema: Schema
    policy: DecisionPolicy
    training_shares: Mapping[Column, Floats]
    adjustments: tuple[Callable[[Floats], Floats], ...] = ()
    amounts: Floats | None = None
    ranks_columns: bool = True

    @classmethod
    def of(cls, model: TrainedModel) -> "View":
        shares = dict(zip(model.schema.features, model.profile.shares, strict=True))
        return cls(model.schema, model.policy, shares)

    @classmethod
    def of_row(cls, model: TrainedModel, row: Table) -> "View":
        return replace(cls.of(model), amounts=model.amounts(row))

    @property
    def positive(self) -> int:
        """Of two classes, the one that weights and effects are shown to speak for."""
        return 1 if self.policy.positive is None else self.policy.positive

    def decide(self, probabilities: Floats) -> list[int]:
        """The decisions actually taken, which costs can turn from the likeliest class."""
        for adjust in self.adjustments:
            probabilities = adjust(probabilities)
        decided = self.policy.decide(self.policy.after_prior(probabilities), self.amounts)
        return [int(label) for label in decided]

    def decision_and_runner_up(self, probabilities: Floats) -> tuple[int, int]:
        """One row's decision, and the likeliest other class."""
        decision = self.decide(probabilities[None])[0]
        others = np.where(np.arange(len(probabilities)) == decision, -1, probabilities)
        return decision, int(others.argmax())

    def by_class(self, values: Floats) -> dict[str, float]:
        return dict(zip(self.schema.classes, values.tolist(), strict=True))
