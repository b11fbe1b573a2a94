"""The decision policy: the one rule that turns probabilities into classes."""

from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from terazi.compute.arrays import Bools, Floats, Ints, ratio

TIE = 1e-9
"""Expected costs this close, as a share of the costs' range, differ only by rounding."""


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
    Ties go to the class with the greater `class_weights`, then to the first by name. With a
    `threshold`, it gets the `positive` class wherever that has at least this probability.

    The user gives the costs, the positive class, and a threshold or a `target` for one. Training
    settles the rest, through `for_class_weights` and `reaching_target`.
    """

    costs: Floats
    positive: int | None = None
    threshold: float | None = None
    target: ThresholdTarget | None = None
    class_weights: Floats | None = None
    referral_cost: float | None = None

    @classmethod
    def zero_one(cls, n_classes: int, positive: int | None = None) -> "DecisionPolicy":
        """Every mistake costs 1."""
        return cls(1 - np.eye(n_classes), positive)

    @property
    def is_zero_one(self) -> bool:
        return bool(np.array_equal(self.costs, 1 - np.eye(len(self.costs))))

    @property
    def uses_threshold(self) -> bool:
        return self.threshold is not None or self.target is not None

    def for_class_weights(self, class_weights: Floats) -> "DecisionPolicy":
        """With the training part's weight of each class: one line, or a line a row to decide."""
        return replace(self, class_weights=class_weights[..., : len(self.costs)])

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
    def tie_priority(self) -> Floats:
        """Of classes whose expected costs tie, the one that is highest here wins."""
        if self.threshold is not None and self.positive is not None:
            return np.asarray(np.eye(2)[self.positive])
        return np.zeros(len(self.costs)) if self.class_weights is None else self.class_weights

    @property
    def tolerance(self) -> float:
        return TIE * float(np.ptp(self.decision_costs))

    def expected_costs(self, probabilities: Floats) -> Floats:
        """Of deciding for each class. Classes are the last axis."""
        return probabilities @ self.costs

    def referred(self, probabilities: Floats) -> Bools | None:
        """Where a person costs less than the cheapest class; None if nothing is ever referred."""
        if self.referral_cost is None:
            return None
        by_person = self.referral_cost + probabilities @ np.diag(self.costs)
        by_model = self.expected_costs(probabilities).min(axis=-1)
        return np.asarray(by_person < by_model - self.tolerance)

    def decide(self, probabilities: Floats) -> Ints:
        """Classes are the last axis."""
        assert self.target is None or self.threshold is not None, "no threshold was chosen"
        expected = probabilities @ self.decision_costs
        least = expected <= expected.min(axis=-1, keepdims=True) + self.tolerance
        return np.asarray(np.where(least, self.tie_priority, -np.inf).argmax(axis=-1), np.int32)

    def decide_for_each_model(self, probabilities: Floats, counts: Floats) -> Ints:
        """For many models at once, [model, group of rows], each with its own threshold if need be.

        Both arrays are [model, group, class]; `counts` are the groups' actual classes.
        """
        if self.target is None or self.positive is None:
            return self.decide(probabilities)
        scores, other = probabilities[..., self.positive], 1 - self.positive
        thresholds = self.target.threshold(scores, counts[..., self.positive], counts[..., other])
        return np.where(scores >= thresholds[:, None], self.positive, other).astype(np.int32)
