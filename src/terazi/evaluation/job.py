"""What a comparison is asked to do, and what it keeps of each learner."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal

from terazi.compute.arrays import Floats
from terazi.data.resampling.schemes import Resampling, resample
from terazi.data.table import Table
from terazi.learners.contract import Context, Learner
from terazi.metrics.outcomes import Outcomes

Unsuited = Literal["only-text", "too-costly"]
MOST_LIGHTER_ROUNDS = 10


@dataclass(frozen=True, eq=False)
class Job:
    """`own_seeds` are those of the learners that do not follow the context's.

    The `stoppable` learners race, and those `left_out` do not suit the table. In a trial, every
    learner is given a sample of `trial_rows`.
    """

    table: Table
    resampling: Resampling
    learners: Mapping[str, Learner]
    context: Context
    own_seeds: Mapping[str, int] = field(default_factory=dict)
    stoppable: frozenset[str] = frozenset()
    left_out: Mapping[str, Unsuited] = field(default_factory=dict)
    trial_rows: int | None = None

    def context_of(self, name: str) -> Context:
        return replace(self.context, seed=self.own_seeds.get(name, self.context.seed))

    @property
    def is_in_time_order(self) -> bool:
        """Whether a round must learn nothing from the rounds after it."""
        if self.resampling.is_given:
            return self.resampling.kind == "forward"
        return self.table.times is not None

    @cached_property
    def scoring_weights(self) -> Floats:
        """Each tested row's. A prior's shares hold over all the rounds, and not in each."""
        table, tested = self.table, self.resampling.splits.test_rows
        if self.context.policy.prior is None:
            return table.weights
        weights = table.weights.copy()
        weights[tested] = self.context.policy.weights_in_use(table.labels[tested], weights[tested])
        return weights

    def lighter(self, scheme: str) -> "Job":
        """For further measurements: on the splits of `scheme`, unless it has but one split.

        A user's own rounds may keep apart rows that ours would mix, so the first of them serve.
        """
        if len(self.resampling.splits) == 1:
            return self
        if self.resampling.is_given and self.resampling.kind != "loo":
            return replace(self, resampling=self.resampling.first(MOST_LIGHTER_ROUNDS))
        return replace(self, resampling=resample(self.table, scheme, self.context.seed))


@dataclass(frozen=True, eq=False)
class Rounds:
    """One learner's outcomes over consecutive rounds, and what each round chose and tried.

    `training` holds outcomes on the first round's training rows, if that round is among them.
    `n_terms` is the size of one of its models.
    """

    held_out: Outcomes
    training: Outcomes | None
    choices: list[dict[str, object]]
    trials: list[dict[str, float]]
    member_weights: list[dict[str, float]]
    n_terms: int

    @classmethod
    def joined(cls, parts: Sequence["Rounds"]) -> "Rounds":
        return cls(
            Outcomes.pooled([part.held_out for part in parts]),
            parts[0].training,
            [choice for part in parts for choice in part.choices],
            [trial for part in parts for trial in part.trials],
            [weights for part in parts for weights in part.member_weights],
            parts[0].n_terms,
        )

    def first(self, count: int) -> "Rounds":
        tested = slice(int(self.held_out.rounds.searchsorted(count)))
        return replace(
            self,
            held_out=self.held_out.part(tested),
            choices=self.choices[:count],
            trials=self.trials[:count],
            member_weights=self.member_weights[:count],
        )


@dataclass(frozen=True)
class Failure:
    """Why a learner could not be fitted to this table with these settings."""

    message: str
