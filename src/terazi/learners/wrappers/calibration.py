"""Calibrating a learner's probabilities by a map learned from inner folds."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

import numpy as np
import scipy  # its parts load on first use

from terazi.compute.arrays import Bools, Floats, Ints, shares, totals
from terazi.data.table import Table
from terazi.learners.contract import Context, Learner
from terazi.learners.inner_cv import INNER_FOLDS, inner_folds
from terazi.learners.wrappers.base import Wrapped, Wrapper

CalibrationMethod = Literal["sigmoid", "isotonic"]
LEAST = 1e-6


@dataclass(frozen=True, eq=False)
class Calibrated(Wrapped):
    """One map a class, against the rest: a sigmoid's (slope, intercept), or an isotonic's knots."""

    structure = "calibrated"

    method: CalibrationMethod
    maps: list[Floats]
    prior: Floats

    @property
    def adjustment(self) -> Callable[[Floats], Floats]:
        return self._calibrated

    def _calibrated(self, raw: Floats) -> Floats:
        calibrated = [
            scipy.special.expit(parameters[0] * _log_odds(scores) + parameters[1])
            if self.method == "sigmoid"
            else np.interp(scores, parameters[0], parameters[1])
            for scores, parameters in zip(raw.T, self.maps, strict=True)
        ]
        return shares(np.maximum(np.column_stack(calibrated), LEAST) * (self.prior > 0))


class Calibrator(Wrapper):
    def __init__(self, learner: Learner, method: CalibrationMethod) -> None:
        super().__init__(learner)
        self.method = method

    def seconds(self, table: Table) -> float:
        return INNER_FOLDS * self.learner.seconds(table)

    def learn(self, table: Table, rows: Ints, context: Context) -> Calibrated:
        """To the training rows' shares, from which the policy moves it to any prior."""
        splits = inner_folds(table, rows, context)
        held_out = self.learner.held_out_probabilities(table, splits, context)
        actual, weights = table.labels[splits.test_rows], table.weights[splits.test_rows]
        fit = _sigmoid if self.method == "sigmoid" else _isotonic
        maps = [fit(scores, actual == label, weights) for label, scores in enumerate(held_out.T)]
        model = self.learner.learn(table, rows, context)
        return Calibrated(model, self.method, maps, shares(table.class_weights(rows)))


def _log_odds(probabilities: Floats) -> Floats:
    return np.asarray(scipy.special.logit(np.clip(probabilities, LEAST, 1 - LEAST)))


def _sigmoid(scores: Floats, positive: Bools, weights: Floats) -> Floats:
    """Platt's fit, whose softened targets keep the slope finite, held to a rising map."""
    n_positive = positive.sum()
    n_negative = (~positive).sum()
    odds = _log_odds(scores)
    targets = np.where(positive, (n_positive + 1) / (n_positive + 2), 1 / (n_negative + 2))
    row_shares = weights / weights.sum()

    def loss(coefficients: Floats) -> tuple[float, Floats]:
        z = coefficients[0] * odds + coefficients[1]
        errors = row_shares * (scipy.special.expit(z) - targets)
        return row_shares @ (np.logaddexp(0, z) - targets * z), np.array(
            [errors @ odds, errors.sum()]
        )

    return scipy.optimize.minimize(loss, np.zeros(2), jac=True, bounds=[(0, None), (None, None)]).x


def _isotonic(scores: Floats, positive: Bools, weights: Floats) -> Floats:
    distinct, place = np.unique(scores, return_inverse=True)
    tied_weights = totals(place, weights)
    fitted = scipy.optimize.isotonic_regression(
        totals(place, weights * positive) / tied_weights, weights=tied_weights
    )
    knots = np.union1d(fitted.blocks[:-1], fitted.blocks[1:] - 1)
    return np.array([distinct[knots], fitted.x[knots]])
