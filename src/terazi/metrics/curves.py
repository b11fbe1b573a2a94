"""What happens to one class against the rest as the threshold moves."""

from dataclasses import dataclass

import numpy as np

from terazi.compute.arrays import Bools, Floats, ratio, totals


@dataclass(frozen=True, eq=False)
class ThresholdCurve:
    """The weights of rows called positive at each threshold: those that score at least that much.

    Thresholds fall from infinity through every different score, so tied rows move together.
    """

    thresholds: Floats
    true_positives: Floats
    false_positives: Floats

    @property
    def recall(self) -> Floats:
        """The true positive rate: the ROC curve's height."""
        return ratio(self.true_positives, self.true_positives[-1])

    @property
    def false_positive_rate(self) -> Floats:
        """The ROC curve's other axis."""
        return ratio(self.false_positives, self.false_positives[-1])

    @property
    def precision(self) -> Floats:
        """Undefined at the first threshold, where no row is called positive."""
        return ratio(self.true_positives, self.true_positives + self.false_positives)

    @property
    def share_called(self) -> Floats:
        """The share of all rows that are called positive: the lift curve's other axis."""
        called = self.true_positives + self.false_positives
        return ratio(called, called[-1])

    @property
    def lift(self) -> Floats:
        """How many times richer in positives the called rows are than all rows."""
        return ratio(self.recall, self.share_called)

    def mean_cost(
        self, miss: float = 1, false_alarm: float = 1, hit: float = 0, rejection: float = 0
    ) -> Floats:
        """The cost a row, given the costs of a false negative and positive and of the true ones."""
        right, wrong = self.true_positives, self.false_positives
        total = hit * right + miss * (right[-1] - right)
        total += false_alarm * wrong + rejection * (wrong[-1] - wrong)
        return ratio(total, right[-1] + wrong[-1])


@dataclass(frozen=True, eq=False)
class CalibrationCurve:
    """For each band of probabilities that has rows: their mean, the share positive, the weight."""

    predicted: Floats
    observed: Floats
    weight: Floats


def sweep(scores: Floats, positive: Bools, weights: Floats) -> ThresholdCurve:
    order = np.argsort(-scores)
    ordered = scores[order]
    last = np.flatnonzero(np.append(ordered[1:] != ordered[:-1], True))
    right, wrong = (np.cumsum((weights * side)[order])[last] for side in (positive, ~positive))
    thresholds = np.append(np.inf, ordered[last])
    return ThresholdCurve(thresholds, np.append(0, right), np.append(0, wrong))


def calibration(
    scores: Floats, positive: Bools, weights: Floats, bins: int = 10
) -> CalibrationCurve:
    band = np.searchsorted(np.linspace(0, 1, bins + 1)[1:-1], scores)
    weight, summed, positives = (totals(band, weights * by) for by in (1, scores, positive))
    used = weight > 0
    return CalibrationCurve(
        summed[used] / weight[used], positives[used] / weight[used], weight[used]
    )
