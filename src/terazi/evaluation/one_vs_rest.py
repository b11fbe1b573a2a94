"""One class against the rest, for curves and the threshold explorer. No row survives in these."""

from dataclasses import dataclass

import numpy as np

from terazi.compute.arrays import Bools, Floats, Ints, cross_counts
from terazi.metrics.curves import CalibrationCurve, ThresholdCurve, calibration, sweep
from terazi.metrics.policy import TIE, DecisionPolicy

STEPS = 200
CURVE_POINTS = 200


@dataclass(frozen=True, eq=False)
class OneVsRest:
    scores: Floats
    positive: Bools
    weights: Floats

    @property
    def is_probability(self) -> bool:
        return bool(self.scores.min() >= 0 and self.scores.max() <= 1 + 1e-9)

    def curve(self) -> ThresholdCurve:
        """At points evenly spread along the ROC curve. Tied rows are called positive gradually."""
        full = sweep(self.scores, self.positive, self.weights)
        along = np.nan_to_num(full.recall) + np.nan_to_num(full.false_positive_rate)
        places = np.linspace(0, along[-1], CURVE_POINTS)
        right, wrong = (
            np.interp(places, along, each) for each in (full.true_positives, full.false_positives)
        )
        return ThresholdCurve(full.thresholds[along.searchsorted(places)], right, wrong)

    def calibration(self) -> CalibrationCurve:
        return calibration(self.scores, self.positive, self.weights)

    def steps(self, thresholds: Floats) -> Ints:
        """For each row, the last of these rising thresholds that it reaches."""
        # As in the policy, a score that is short of a threshold by mere rounding reaches it.
        return (thresholds.searchsorted(self.scores + TIE / 2, "right") - 1).astype(np.int32)

    def histogram(self) -> Floats:
        """[the rest or the class, i]: the weight scoring from i / STEPS up to the next step."""
        step = self.steps(np.arange(STEPS + 1) / STEPS)
        return cross_counts(self.positive, step, self.weights, (2, STEPS + 1))

    def stepped(self) -> ThresholdCurve:
        """At every step of the threshold."""
        wrong, right = np.c_[np.zeros(2), self.histogram()[:, ::-1].cumsum(axis=1)]
        return ThresholdCurve(np.append(np.inf, np.arange(STEPS, -1, -1) / STEPS), right, wrong)


def one_vs_rest_costs(policy: DecisionPolicy, label: int) -> dict[str, float]:
    """Those of the matrix; with many classes, their means over the rest."""
    costs, rest = policy.costs, np.arange(len(policy.costs)) != label
    return {
        "miss": float(costs[label, rest].mean()),
        "false_alarm": float(costs[rest, label].mean()),
        "hit": float(costs[label, label]),
        "rejection": float(np.diag(costs)[rest].mean()),
    }


def cheapest_threshold(
    miss: float, false_alarm: float, hit: float, rejection: float
) -> float | None:
    """Where the two decisions' expected costs meet, if the mistakes are the dearer outcomes."""
    alarm, missing = false_alarm - rejection, miss - hit
    return alarm / (alarm + missing) if min(alarm, missing) >= 0 < alarm + missing else None
