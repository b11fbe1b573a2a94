"""What happens to one class against the rest as the threshold moves."""

from dataclasses import dataclass

import numpy as np

from terazi.compute.arrays import Bools, Floats, ratio, totals


@dataclass(frozen=True, eq=False)
class ThresholdCurve:
    """What happens to one class as the threshold moves. Each array has an entry a threshold.

    A row is called positive if it scores at least the threshold, so tied rows move together.

    Attributes
    ----------
    thresholds
        They fall from infinity through every different score.
    true_positives
        The weight of the positive rows that are called positive.
    false_positives
        The weight of the other rows that are called positive.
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
        """The cost a row at each threshold.

        Parameters
        ----------
        miss
            The cost of a false negative.
        false_alarm
            The cost of a false positive.
        hit
            The cost of a true positive.
        rejection
            The cost of a true negative.
        """
        right, wrong = self.true_positives, self.false_positives
        total = hit * right + miss * (right[-1] - right)
        total += false_alarm * wrong + rejection * (wrong[-1] - wrong)
        return ratio(total, right[-1] + wrong[-1])


@dataclass(frozen=True, eq=False)
class CalibrationCurve:
    """How well probabilities match what happened. Each array has an entry a band that has rows.

    Attributes
    ----------
    predicted
        The mean probability.
    observed
        The share of the rows that are positive.
    weight
        The rows' number, or their total weight.
    """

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
