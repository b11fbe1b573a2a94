"""What a metric is, and its kinds. Each has a value, a range, a direction and influences.

An entry's influence is how far the metric moves if that entry is counted once more. Influences
sum to 0, and the sum of their squares estimates the metric's variance, whatever the metric.
"""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from itertools import pairwise
from typing import ClassVar

import numpy as np

from terazi.compute.arrays import Floats, Ints, Longs, offsets, ratio, row_blocks, totals
from terazi.messages.errors import Notice
from terazi.messages.translation import gettext
from terazi.metrics.adjustable import Adjustable
from terazi.metrics.confusion import Margins, mean_of_defined
from terazi.metrics.outcomes import Outcomes
from terazi.metrics.policy import DecisionPolicy


@dataclass(frozen=True)
class Metric(ABC):
    """`sign` is 1 where higher is better and -1 where lower is.

    One that `needs_probabilities` cannot be worked out from decisions alone. One that is
    `in_cost_units` is on the cost matrix's scale, and one that `is_total` grows with the rows.
    Results pickle with their metric, so the functions that it holds have names.
    """

    name: str
    untranslated_title: str
    sign: int
    needs_probabilities: bool = field(default=False, kw_only=True)
    in_cost_units: bool = field(default=False, kw_only=True)
    is_total: bool = field(default=False, kw_only=True)
    rows_a_term: ClassVar[int] = 1
    rests_on_rarest_class: ClassVar[bool] = False
    """Whether a flawless score is only as sure as the rarest class's rows can make it."""

    @property
    def title(self) -> str:
        return gettext(self.untranslated_title)

    @property
    def promised_name(self) -> str:
        """What a model file calls it."""
        return self.name

    def notices(self) -> list[Notice]:
        """What may mislead in the metric itself."""
        return []

    @property
    def has_known_range(self) -> bool:
        return True

    @property
    def share_of_rows(self) -> float:
        """That its value rests on."""
        return 1.0

    @property
    def most_df(self) -> float:
        """The degrees of freedom of a variance from its influences, however many the rows."""
        return math.inf

    @abstractmethod
    def value(self, outcomes: Outcomes, policy: DecisionPolicy) -> float: ...

    @abstractmethod
    def influence(self, outcomes: Outcomes, policy: DecisionPolicy) -> Floats: ...

    @abstractmethod
    def bounds(self, policy: DecisionPolicy) -> tuple[float, float]: ...

    @abstractmethod
    def no_information(self, outcomes: Outcomes, policy: DecisionPolicy) -> float:
        """The value if the same predictions were handed out to the rows at random."""

    def unit(self, policy: DecisionPolicy) -> float:
        """What one mistake weighs on this scale: 1, or for cost the mean cost of a mistake."""
        if not self.in_cost_units:
            return 1.0
        regrets = np.abs(policy.costs - np.diag(policy.costs)[:, None])
        return float(regrets.sum() / max(regrets.size - len(regrets), 1))

    def influence_in_units(
        self, outcomes: Outcomes, policy: DecisionPolicy, units: Longs
    ) -> Floats:
        """`influence`, for entries of which those with equal `units` are not independent."""
        return self.influence(outcomes, policy)

    def by_row(self, outcomes: Outcomes, policy: DecisionPolicy) -> "tuple[Metric, Outcomes]":
        """A metric and outcomes that say the same, and that can be taken on part of the rows."""
        return self, outcomes

    def by_round(self, outcomes: Outcomes, policy: DecisionPolicy) -> Floats:
        """The value in each round, of outcomes that are in the rounds' order."""
        bounds = offsets(np.bincount(outcomes.rounds))
        parts = (outcomes.part(slice(start, stop)) for start, stop in pairwise(bounds))
        return np.array([self.value(part, policy) for part in parts])

    def signed_score(self, outcomes: Outcomes, policy: DecisionPolicy) -> float:
        """The value as something to maximise, in which an undefined one loses."""
        value = self.value(outcomes, policy)
        return -math.inf if math.isnan(value) else self.sign * value


@dataclass(frozen=True)
class MeanLoss(Metric):
    """The mean over entries of `loss(outcomes, policy, the actual classes)`."""

    loss: Callable[[Outcomes, DecisionPolicy, Ints], Floats]
    limits: Callable[[DecisionPolicy], tuple[float, float]]

    def value(self, outcomes: Outcomes, policy: DecisionPolicy) -> float:
        return self._mean(self.loss(outcomes, policy, outcomes.actual), outcomes)

    def influence(self, outcomes: Outcomes, policy: DecisionPolicy) -> Floats:
        losses, weights = self.loss(outcomes, policy, outcomes.actual), outcomes.weights
        return np.asarray(weights * (losses - self._mean(losses, outcomes)) / weights.sum())

    def by_round(self, outcomes: Outcomes, policy: DecisionPolicy) -> Floats:
        """At once, since leave-one-out has a round for every row."""
        losses = self.loss(outcomes, policy, outcomes.actual) * outcomes.weights
        return ratio(totals(outcomes.rounds, losses), totals(outcomes.rounds, outcomes.weights))

    def bounds(self, policy: DecisionPolicy) -> tuple[float, float]:
        return self.limits(policy)

    def no_information(self, outcomes: Outcomes, policy: DecisionPolicy) -> float:
        supposed = [np.full_like(outcomes.actual, label) for label in range(outcomes.n_classes)]
        means = [self._mean(self.loss(outcomes, policy, each), outcomes) for each in supposed]
        return float(np.average(means, weights=outcomes.confusion.sum(axis=1)))

    @staticmethod
    def _mean(losses: Floats, outcomes: Outcomes) -> float:
        return float(ratio((losses * outcomes.weights).sum(), outcomes.weights.sum()))


@dataclass(frozen=True)
class OfConfusion(Metric):
    """A formula of the matrix. A `per_class` one is the positive class's, or the classes' mean."""

    formula: Callable[[Margins], Floats]
    per_class: bool = False
    lowest: float = 0.0
    rests_on_rarest_class = True

    def of(self, margins: Margins, policy: DecisionPolicy) -> Floats:
        scores = self.formula(margins)
        if not self.per_class:
            return scores
        if policy.positive is None:
            return mean_of_defined(scores)
        return scores[..., policy.positive]

    def value(self, outcomes: Outcomes, policy: DecisionPolicy) -> float:
        return float(self.of(Margins.of(outcomes.confusion), policy))

    def influence(self, outcomes: Outcomes, policy: DecisionPolicy) -> Floats:
        margins = np.array(Margins.of(outcomes.confusion))
        slope = self._slopes(margins, policy)
        actual, decided = outcomes.actual, outcomes.decided
        hit = np.where(actual == decided, slope.hits[actual], 0)
        # Rounded, so that the differencing's noise does not pass for variance.
        total = outcomes.weights.sum()
        moved = np.round((slope.actual[actual] + slope.decided[decided] + hit) * total, 7)
        return np.asarray(outcomes.weights * moved / total)

    def _slopes(self, margins: Floats, policy: DecisionPolicy) -> Margins:
        """By central differences, for a block of the margins' cells at a time."""
        steps, cells = 1e-6 * margins.ravel(), np.arange(margins.size)
        rises = np.empty(margins.size)
        for block in row_blocks(margins.size, margins.size):
            nudges = (steps * (cells[block, None] == cells)).reshape(-1, *margins.shape)
            up, down = (Margins(*(margins + way * nudges).swapaxes(0, 1)) for way in (1, -1))
            rises[block] = self.of(up, policy) - self.of(down, policy)
        return Margins(*ratio(rises, 2 * steps, 0.0).reshape(margins.shape))

    def bounds(self, policy: DecisionPolicy) -> tuple[float, float]:
        return self.lowest, 1.0

    def no_information(self, outcomes: Outcomes, policy: DecisionPolicy) -> float:
        matrix = outcomes.confusion
        return float(self.of(Margins.of(np.outer(matrix.sum(axis=1), matrix.sum(axis=0))), policy))


@dataclass(frozen=True)
class WithSettings(OfConfusion):
    """Its name holds its settings, so `metric_named` can make it again from a model file."""

    formula: Adjustable

    @property
    def title(self) -> str:
        return self.formula.title


@dataclass(frozen=True)
class OfRanking(Metric):
    """How well probabilities put a class's rows first: the positive class's, or the classes' mean.

    `of_class(outcomes, label, influence)` adds each entry's influence to the last, if given.
    """

    of_class: Callable[[Outcomes, int, Floats | None], float]
    rests_on_rarest_class = True

    def value(self, outcomes: Outcomes, policy: DecisionPolicy) -> float:
        return float(mean_of_defined(self._by_class(outcomes, policy, None)))

    def influence(self, outcomes: Outcomes, policy: DecisionPolicy) -> Floats:
        total = np.zeros(len(outcomes.actual))
        values = self._by_class(outcomes, policy, total)
        return ratio(total, np.isfinite(values).sum())

    def bounds(self, policy: DecisionPolicy) -> tuple[float, float]:
        return 0.0, 1.0

    def no_information(self, outcomes: Outcomes, policy: DecisionPolicy) -> float:
        return self.value(replace(outcomes, probabilities=0 * outcomes.probabilities), policy)

    def _by_class(
        self, outcomes: Outcomes, policy: DecisionPolicy, influence: Floats | None
    ) -> Floats:
        labels = range(outcomes.n_classes) if policy.positive is None else [policy.positive]
        return np.array([self.of_class(outcomes, label, influence) for label in labels])


@dataclass(frozen=True)
class Area(OfRanking):
    """The AUC, whose terms are pairs of rows."""

    rows_a_term: ClassVar[int] = 2
