"""The metrics of a list that can take only a share of the rows.

Rounds are pooled, as for average precision: one fold's part of a short list may be a single row.
"""

from abc import abstractmethod
from dataclasses import dataclass, replace

import numpy as np

from terazi.compute.arrays import Floats, Ints, ratio
from terazi.messages.translation import N_
from terazi.metrics.budget import gains_of_acting, shares_selected
from terazi.metrics.catalog import AT_TOP, METRICS
from terazi.metrics.metric import Metric
from terazi.metrics.outcomes import Outcomes
from terazi.metrics.policy import DecisionPolicy

PRECISION_AT_TOP, COST_AT_TOP = AT_TOP


def priorities(outcomes: Outcomes, policy: DecisionPolicy) -> Floats:
    """What the list is sorted by: the positive class's probability or, with costs, the gain."""
    assert policy.positive is not None
    if policy.is_zero_one:
        return outcomes.probabilities[:, policy.positive]
    costs = policy.expected_costs(outcomes.probabilities, outcomes.amounts)
    return gains_of_acting(costs, policy.positive)


def _decisions(outcomes: Outcomes, policy: DecisionPolicy) -> tuple[Ints, Ints]:
    """Each entry's class on the list, and off it, where it gets the cheapest of the others."""
    assert policy.positive is not None
    costs = policy.expected_costs(outcomes.probabilities, outcomes.amounts)
    others = np.delete(np.arange(outcomes.n_classes, dtype=np.int32), policy.positive)
    return np.full_like(outcomes.actual, policy.positive), others[costs[:, others].argmin(axis=1)]


@dataclass(frozen=True)
class AtTop(Metric):
    """The mean, over entries, of one term for those on the list and another for those off it."""

    share: float

    @abstractmethod
    def terms(self, outcomes: Outcomes, policy: DecisionPolicy) -> tuple[Floats, Floats]: ...

    def value(self, outcomes: Outcomes, policy: DecisionPolicy) -> float:
        on, off = self.terms(outcomes, policy)
        (selected,) = shares_selected(priorities(outcomes, policy), outcomes.weights, self.share)
        return _mean(off + selected * (on - off), outcomes.weights)

    def influence(self, outcomes: Outcomes, policy: DecisionPolicy) -> Floats:
        """One more entry on the list pushes off one at its end, so that one's worth is taken off.

        That worth is the mean of the entries near the end: of about k^(2/3) on each side, for k.
        """
        (on, off), weights, share = self.terms(outcomes, policy), outcomes.weights, self.share
        room = min(share, 1 - share)
        reach = room / max(room * len(weights), 1) ** (1 / 3)
        shorter, selected, longer = shares_selected(
            priorities(outcomes, policy), weights, share - reach, share, share + reach
        )
        at_the_end = _mean(on - off, weights * (longer - shorter))
        moved = off + selected * (on - off - at_the_end)
        return np.asarray(weights * (moved - _mean(moved, weights)) / weights.sum())

    def no_information(self, outcomes: Outcomes, policy: DecisionPolicy) -> float:
        shares = outcomes.confusion.sum(axis=1) / outcomes.weights.sum()
        alike = np.broadcast_to(shares, outcomes.probabilities.shape)
        return self.value(replace(outcomes, probabilities=alike), policy)

    def listed(self, outcomes: Outcomes, policy: DecisionPolicy) -> Outcomes:
        """As the list decides them. Equal entries at its end are drawn by a lot that is fixed."""
        lots = np.random.default_rng(0).random(len(outcomes.actual))
        order = np.lexsort((lots, -priorities(outcomes, policy)))
        weights, selected = outcomes.weights[order], np.empty(len(order), dtype=bool)
        selected[order] = np.cumsum(weights) - weights / 2 < self.share * weights.sum()
        return replace(outcomes, decided=np.where(selected, *_decisions(outcomes, policy)))


@dataclass(frozen=True)
class PrecisionAtTop(AtTop):
    """The share of the list that is of the positive class."""

    @property
    def share_of_rows(self) -> float:
        return self.share

    def terms(self, outcomes: Outcomes, policy: DecisionPolicy) -> tuple[Floats, Floats]:
        return (outcomes.actual == policy.positive) / self.share, np.zeros(len(outcomes.actual))

    def value(self, outcomes: Outcomes, policy: DecisionPolicy) -> float:
        return min(super().value(outcomes, policy), 1.0)  # rounding can pass it

    def bounds(self, policy: DecisionPolicy) -> tuple[float, float]:
        return 0.0, 1.0

    def by_row(self, outcomes: Outcomes, policy: DecisionPolicy) -> tuple[Metric, Outcomes]:
        precision = replace(METRICS["precision"], untranslated_title=self.untranslated_title)
        return precision, self.listed(outcomes, policy)


@dataclass(frozen=True)
class CostAtTop(AtTop):
    """The cost a row, over all rows, when just those on the list are acted on."""

    def terms(self, outcomes: Outcomes, policy: DecisionPolicy) -> tuple[Floats, Floats]:
        on, off = (replace(outcomes, decided=each) for each in _decisions(outcomes, policy))
        return policy.incurred_costs(on), policy.incurred_costs(off)

    def bounds(self, policy: DecisionPolicy) -> tuple[float, float]:
        return policy.cost_limits

    def by_row(self, outcomes: Outcomes, policy: DecisionPolicy) -> tuple[Metric, Outcomes]:
        return METRICS["cost"], self.listed(outcomes, policy)


def metric_at_top(name: str, share: float) -> AtTop:
    if name == COST_AT_TOP:
        title = N_("budgeted cost")
        return CostAtTop(name, title, -1, share, needs_probabilities=True, in_cost_units=True)
    return PrecisionAtTop(name, N_("precision at top"), 1, share, needs_probabilities=True)


def _mean(values: Floats, weights: Floats) -> float:
    return float(ratio((values * weights).sum(), weights.sum()))
