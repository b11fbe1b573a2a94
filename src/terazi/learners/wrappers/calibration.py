"""Mending a learner's probabilities by a map learned from inner folds."""

from dataclasses import dataclass, replace
from typing import Literal

import numpy as np
import scipy  # its parts load on first use

from terazi.compute.arrays import Bools, Floats, Ints, shares, totals
from terazi.data.schema import Schema
from terazi.data.table import Table
from terazi.learners.contract import Context, Learner
from terazi.learners.explaining import Explanation, View
from terazi.learners.inner_cv import INNER_FOLDS, held_out, inner_folds
from terazi.learners.validation import distributions, require, shaped
from terazi.learners.wrappers.base import Wrapped, Wrapper

Form = Literal["sigmoid", "isotonic"]
LEAST = 1e-6


@dataclass(frozen=True, eq=False)
class Calibrated(Wrapped):
    """One map a class, against the rest: a sigmoid's (slope, intercept), or an isotonic's knots."""

    structure = "calibrated"

    method: Form
    maps: list[Floats]
    prior: Floats

    def probabilities(self, table: Table, rows: Ints) -> Floats:
        return self._mended(self.model.probabilities(table, rows))

    def _mended(self, raw: Floats) -> Floats:
        mended = [
            scipy.special.expit(its[0] * _log_odds(scores) + its[1])
            if self.method == "sigmoid"
            else np.interp(scores, its[0], its[1])
            for scores, its in zip(raw.T, self.maps, strict=True)
        ]
        return shares(np.maximum(np.column_stack(mended), LEAST) * (self.prior > 0))

    def inner_view(self, view: View) -> View:
        return replace(view, adjust=self._mended)

    def preface(self, view: View) -> Explanation:
        said = f"Its probabilities are calibrated ({self.method}) before each decision."
        return Explanation([said], {"calibration": self.method})

    def check(self, schema: Schema) -> None:
        distributions(self.prior, len(schema.classes))
        require(len(self.maps) == len(self.prior), "a class has no calibration")
        for its in self.maps:
            shape = (2,) if self.method == "sigmoid" else (2, max(its.size // 2, 1))
            shaped(its, *shape, low=-1e9, high=1e9)
        super().check(schema)


class Calibrating(Wrapper):
    def __init__(self, learner: Learner, method: Form) -> None:
        super().__init__(learner)
        self.method = method

    def seconds(self, table: Table) -> float:
        return INNER_FOLDS * self.learner.seconds(table)

    def learn(self, table: Table, rows: Ints, context: Context) -> Calibrated:
        inner = held_out(self.learner, table, inner_folds(table, rows, context), context)
        fit = _sigmoid if self.method == "sigmoid" else _isotonic
        maps = [
            fit(scores, inner.actual == label, inner.weights)
            for label, scores in enumerate(inner.probabilities.T)
        ]
        model = self.learner.learn(table, rows, context)
        return Calibrated(model, self.method, maps, shares(table.class_weights(rows)))


def _log_odds(probabilities: Floats) -> Floats:
    return np.asarray(scipy.special.logit(np.clip(probabilities, LEAST, 1 - LEAST)))


def _sigmoid(scores: Floats, positive: Bools, weights: Floats) -> Floats:
    """Platt's fit, whose softened targets keep the slope finite, held to a rising map."""
    found = positive.sum()
    others = (~positive).sum()
    odds = _log_odds(scores)
    targets = np.where(positive, (found + 1) / (found + 2), 1 / (others + 2))
    mass = weights / weights.sum()

    def loss(line: Floats) -> tuple[float, Floats]:
        z = line[0] * odds + line[1]
        errors = mass * (scipy.special.expit(z) - targets)
        return mass @ (np.logaddexp(0, z) - targets * z), np.array([errors @ odds, errors.sum()])

    return scipy.optimize.minimize(loss, np.zeros(2), jac=True, bounds=[(0, None), (None, None)]).x


def _isotonic(scores: Floats, positive: Bools, weights: Floats) -> Floats:
    distinct, place = np.unique(scores, return_inverse=True)
    mass = totals(place, weights)
    fitted = scipy.optimize.isotonic_regression(
        totals(place, weights * positive) / mass, weights=mass
    )
    knots = np.union1d(fitted.blocks[:-1], fitted.blocks[1:] - 1)
    return np.array([distinct[knots], fitted.x[knots]])
