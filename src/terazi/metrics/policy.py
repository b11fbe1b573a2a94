"""The decision policy: the one rule that turns probabilities into classes."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from terazi.compute.arrays import Bools, Floats, Ints, ratio, shares, totals
from terazi.metrics.outcomes import Outcomes
from terazi.metrics.row_costs import RowCosts

TIE = 1e-9
"""Expected costs this close, as a share of the costs' range, differ only by rounding."""
FEW_CLASSES = 64
"""Up to so many, a plain product with the cost matrix is the quickest."""


def times_costs(weights: Floats, costs: Floats) -> Floats:
    """`weights @ costs`. Among many classes most mistakes cost the same, and need no product."""
    if len(costs) <= FEW_CLASSES:
        return weights @ costs
    usual = np.median(costs[0])
    is_unusual = costs != usual
    np.fill_diagonal(is_unusual, np.diag(costs) != 0)
    unusual = np.flatnonzero(is_unusual.any(axis=0))
    expected = weights.sum(axis=-1, keepdims=True, dtype=np.float64) - weights
    expected *= usual
    expected[..., unusual] = weights @ costs[:, unusual]
    return np.asarray(expected)


@dataclass(frozen=True)
class ThresholdTarget:
    """A recall or precision of the positive class, which a threshold is to be chosen to reach."""

    metric: Literal["recall", "precision"]
    value: float

    def threshold(self, scores: Floats, positives: Floats, negatives: Floats) -> Floats:
        """The highest with the recall, or the lowest with the precision or nearest to it.

        Rows are the last axis: each has a score, and its weights in and outside the class.
        """
        order = np.argsort(-scores, axis=-1, kind="stable")
        scores = np.take_along_axis(scores, order, -1)
        hits, alarms = (np.take_along_axis(w, order, -1).cumsum(-1) for w in (positives, negatives))
        next_scores = np.append(scores[..., 1:], np.zeros_like(scores[..., :1]), axis=-1)
        ends_a_tie = scores > next_scores
        ends_a_tie[..., -1] = True
        if self.metric == "recall":
            enough = ends_a_tie & (ratio(hits, hits[..., -1:], 1) >= self.value - 1e-12)
            index = enough.argmax(axis=-1, keepdims=True)
        else:
            precision = np.where(ends_a_tie, ratio(hits, hits + alarms, 0), -1)
            wanted = np.minimum(self.value - 1e-12, precision.max(axis=-1, keepdims=True))
            from_the_end = (precision >= wanted)[..., ::-1].argmax(axis=-1, keepdims=True)
            index = scores.shape[-1] - 1 - from_the_end
        # Halfway to the next score, since the final model's scores differ a little from these.
        return np.take_along_axis((scores + next_scores) / 2, index, -1)[..., 0]


@dataclass(frozen=True, eq=False)
class DecisionPolicy:
    """What mistakes cost, and how a class is decided.

    A row gets the class of least expected cost under `costs`, which is indexed [actual, decided].
    Ties go to the commoner class, then to the first by name. With a `threshold`, it gets the
    `positive` class wherever that has at least this probability.

    With `row_costs`, some costs are multiples of a row's amounts. `costs` are then those of a row
    with the mean amounts, which is what a method assumes if it is given no amounts.

    With a `referral_cost`, a row may also go to a person, who is right. It still has a class.

    `prior` holds the classes' shares where the model is used, and `class_weights` their weights in
    training. A learner's probabilities go through `after_prior` before any other method sees them.

    Training settles `class_weights`, and the threshold for a `target`, through `for_class_weights`
    and `reaching_target`. The user gives the rest.
    """

    costs: Floats
    positive: int | None = None
    threshold: float | None = None
    target: ThresholdTarget | None = None
    class_weights: Floats | None = None
    referral_cost: float | None = None
    row_costs: RowCosts | None = None
    prior: Floats | None = None

    @classmethod
    def zero_one(cls, n_classes: int, positive: int | None = None) -> "DecisionPolicy":
        """Every mistake costs 1."""
        return cls(1 - np.eye(n_classes), positive)

    @property
    def is_zero_one(self) -> bool:
        """Whether every mistake costs 1, and nothing else costs anything."""
        return self.is_one_matrix and np.array_equal(self.costs, 1 - np.eye(len(self.costs)))

    @property
    def is_one_matrix(self) -> bool:
        """Whether `costs` and a confusion matrix are enough to give the total cost."""
        return self.row_costs is None and self.referral_cost is None

    @property
    def uses_threshold(self) -> bool:
        return self.threshold is not None or self.target is not None

    @property
    def decides_by_amounts(self) -> bool:
        return self.row_costs is not None and not self.uses_threshold

    def for_class_weights(self, class_weights: Floats) -> "DecisionPolicy":
        """With the training part's weight of each class: one line, or a line a row to decide."""
        return replace(self, class_weights=class_weights[..., : len(self.costs)])

    @property
    def prior_ratios(self) -> Floats:
        """How many times as common each class is in use as in training; 0 if training lacked it."""
        if self.prior is None:
            return np.ones(len(self.costs))
        assert self.class_weights is not None, "the training shares are not known yet"
        return ratio(self.prior, shares(self.class_weights), 0)

    def after_prior(self, probabilities: Floats) -> Floats:
        """A learner's probabilities, moved by Bayes' rule to the classes' shares in use."""
        return probabilities if self.prior is None else shares(probabilities * self.prior_ratios)

    def before_prior(self, probabilities: Floats) -> Floats:
        """The inverse of `after_prior`."""
        if self.prior is None:
            return probabilities
        return shares(ratio(probabilities, self.prior_ratios, 0))

    def weights_in_use(self, actual: Ints, weights: Floats) -> Floats:
        """These rows' weights, scaled by class so that they have the prior's shares."""
        if self.prior is None:
            return weights
        own = totals(actual, weights, len(self.prior))
        wanted = shares(self.prior * (own > 0)) * own.sum()
        return np.asarray(weights * ratio(wanted, own, 0)[actual])

    def class_weights_in_use(self, class_weights: Floats) -> Floats:
        """The same total, shared out by the prior if there is one."""
        return class_weights if self.prior is None else self.prior * class_weights.sum()

    def reaching_target(
        self, probabilities: Floats, actual: Ints, weights: Floats
    ) -> "DecisionPolicy":
        """With the threshold that reaches the target on these held-out rows, if there is one."""
        if self.target is None:
            return self
        positives = weights * (actual == self.positive)
        scores = probabilities[:, self.positive]
        threshold = self.target.threshold(scores, positives, weights - positives)
        return replace(self, threshold=float(threshold))

    @property
    def decision_costs(self) -> Floats:
        """The costs whose least expected value gives the decisions: a threshold implies its own."""
        if self.threshold is None or self.positive is None:
            return self.costs
        costs, other = np.zeros((2, 2)), 1 - self.positive
        costs[self.positive, other] = 1 - self.threshold
        costs[other, self.positive] = self.threshold
        return costs

    @property
    def costs_before_prior(self) -> Floats:
        """Costs that give the same decisions from a learner's own probabilities or counts."""
        return self.decision_costs * self.prior_ratios[:, None]

    @property
    def fixed_costs(self) -> Floats:
        """`costs`, with 0 for those that are multiples of an amount."""
        if self.row_costs is None:
            return self.costs
        return np.where(self.row_costs.varies, 0, self.costs)

    @property
    def cost_limits(self) -> tuple[float, float]:
        """The least and the most that one row like the training rows can cost."""
        costs = self.costs[None]
        if self.row_costs is not None:
            costs = np.array([self.fixed_costs] * 2)
            costs[1] += self.row_costs.at(self.row_costs.largest)
        return float(costs.min()), float(costs.max())

    @property
    def tie_priority(self) -> Floats:
        """Of classes whose expected costs tie, the one that is highest here wins."""
        if self.threshold is not None and self.positive is not None:
            return np.asarray(np.eye(2)[self.positive])
        if self.prior is not None:
            return self.prior
        return np.zeros(len(self.costs)) if self.class_weights is None else self.class_weights

    @property
    def tolerance(self) -> float:
        return TIE * float(np.ptp(self.decision_costs))

    def _summed(self, of_matrix: Callable[[Floats], Floats], amounts: Floats | None) -> Floats:
        """A figure that is linear in the costs, at each row's amounts. Rows are its first axis."""
        if self.row_costs is None or amounts is None:
            return of_matrix(self.costs)
        total = of_matrix(self.fixed_costs)
        for factors, amount in zip(
            self.row_costs.factors, self.row_costs.counted(amounts).T, strict=True
        ):
            total = total + (of_matrix(factors).T * amount).T
        return total

    def expected_costs(self, probabilities: Floats, amounts: Floats | None = None) -> Floats:
        """Of deciding for each class. Classes are the last axis."""
        return self._summed(lambda costs: times_costs(probabilities, costs), amounts)

    def expected_referral_costs(
        self, probabilities: Floats, amounts: Floats | None = None
    ) -> Floats:
        """The person's fee, and whatever the right answer costs."""
        assert self.referral_cost is not None, "this policy never refers"
        right = self._summed(lambda costs: probabilities @ np.diag(costs), amounts)
        return self.referral_cost + right

    def referred(self, probabilities: Floats, amounts: Floats | None = None) -> Bools | None:
        """Where a person costs less than the cheapest class; None if nothing is ever referred."""
        if self.referral_cost is None:
            return None
        by_person = self.expected_referral_costs(probabilities, amounts)
        by_model = self.expected_costs(probabilities, amounts).min(axis=-1)
        return np.asarray(by_person < by_model - self.tolerance)

    def incurred_costs(self, outcomes: Outcomes, actual: Ints | None = None) -> Floats:
        """What each entry costs, if its class is the one in `actual`, or by default its own."""
        truth = outcomes.actual if actual is None else actual
        decided, fees = outcomes.decided, np.zeros(len(truth))
        if (referred := self.referred(outcomes.probabilities, outcomes.amounts)) is not None:
            decided, fees[referred] = np.where(referred, truth, decided), self.referral_cost
        cells = truth * np.intp(len(self.costs)) + decided
        return fees + self._summed(lambda costs: costs.take(cells), outcomes.amounts)

    def decide(self, probabilities: Floats, amounts: Floats | None = None) -> Ints:
        """Classes are the last axis."""
        assert self.target is None or self.threshold is not None, "no threshold was chosen"
        if self.decides_by_amounts:
            return self.cheapest(self.expected_costs(probabilities, amounts))
        return self.cheapest(times_costs(probabilities, self.decision_costs))

    def cheapest(self, expected: Floats) -> Ints:
        """The class of least cost along the last axis, by the rule for ties."""
        priority, tolerance = self.tie_priority, self.tolerance
        if expected.shape[-1] == 2:  # NumPy is slow along a short last axis
            first, second = expected[..., 0], expected[..., 1]
            wins_ties = priority[..., 1] > priority[..., 0]
            wins = np.where(wins_ties, second <= first + tolerance, second + tolerance < first)
            return wins.astype(np.int32)
        least = expected <= expected.min(axis=-1, keepdims=True) + tolerance
        return np.asarray(np.where(least, priority, -np.inf).argmax(axis=-1), np.int32)

    def decide_for_each_model(self, probabilities: Floats, counts: Floats) -> Ints:
        """For many models at once, [model, group of rows], each with its own threshold if need be.

        Both arrays are [model, group, class]; `counts` are the groups' actual classes.
        """
        if self.target is None or self.positive is None:
            return self.decide(probabilities)
        scores, other = probabilities[..., self.positive], 1 - self.positive
        thresholds = self.target.threshold(scores, counts[..., self.positive], counts[..., other])
        return np.where(scores >= thresholds[:, None], self.positive, other).astype(np.int32)
