"""The models that may be the best, by Hsu's multiple comparisons with the best.

Each model faces one test, against whichever rival leads it most clearly. The true best therefore
stays in the set 95% of the time, however many models run.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import scipy  # its parts load on first use

from terazi.compute.arrays import Bools, Floats, ratio
from terazi.evaluation.scorer import PairTest, Score, Scorer

SIGNIFICANCE = 0.05
NORMAL_DRAWS = 4000
ROUNDING = 1e-12


@dataclass(frozen=True, eq=False)
class ConfidenceSet:
    """`errors` and `covariance` are indexed [model, rival], in the order of the scores given.

    A model is out once a rival leads it by more than its `critical` number of the pair's `errors`.
    """

    errors: Floats
    covariance: Floats

    @classmethod
    def of(
        cls, scores: Sequence[Score], tests: Sequence[PairTest], scorer: Scorer
    ) -> "ConfidenceSet":
        """A pair's error is the one that gives its test's p, so exact tests stay exact."""
        covariance = scorer.design.covariance([score.influence for score in scores])
        errors = np.sqrt(_variances_of_differences(covariance))
        place = {score.name: index for index, score in enumerate(scores)}
        for test in tests:
            if test.difference and test.a in place and test.b in place:
                z = -scipy.special.ndtri(test.p / 2)
                error = abs(test.difference) / z if z > 0 else math.inf
                errors[place[test.a], place[test.b]] = errors[place[test.b], place[test.a]] = error
        return cls(errors, covariance)

    def among(self, which: Bools) -> "ConfidenceSet":
        pairs = np.ix_(which, which)
        return ConfidenceSet(self.errors[pairs], self.covariance[pairs])

    @cached_property
    def critical(self) -> Floats:
        """Never under a two-sided test's, so that two equal models are rarely told apart."""
        least = -scipy.special.ndtri(SIGNIFICANCE / 2)
        # By model, since NumPy is slow along a short last axis.
        draws = np.ascontiguousarray(normal_draws(self.covariance).T)
        deviations = np.sqrt(_variances_of_differences(self.covariance))
        clearest_leads = [
            ratio(draws - draws[model], deviations[model, :, None], 0).max(axis=0)
            for model in range(len(deviations))
        ]
        return np.asarray(np.maximum(np.quantile(clearest_leads, 1 - SIGNIFICANCE, axis=1), least))

    def members(self, signed_scores: Floats, widening: float = 1.0) -> Bools:
        """Models are the last axis."""
        leads = signed_scores[..., None, :] - signed_scores[..., :, None]
        allowed = widening * self.critical[:, None] * self.errors
        return np.asarray((leads <= allowed + ROUNDING).all(axis=-1))


def tied_with_best(scores: list[Score], tests: Sequence[PairTest], scorer: Scorer) -> list[str]:
    """Of `scores`, which come best first, the others that are not shown to be worse."""
    by_name = sorted(
        (score for score in scores if not math.isnan(score.value)), key=lambda score: score.name
    )
    if not by_name:
        return []
    signed_scores = scorer.metric.sign * np.array([score.value for score in by_name])
    members = ConfidenceSet.of(by_name, tests, scorer).members(signed_scores)
    tied = {score.name for score, member in zip(by_name, members, strict=True) if member}
    return [score.name for score in scores[1:] if score.name in tied]


def normal_draws(covariance: Floats) -> Floats:
    """[draw, model], always the same ones: they only stand in for a table of critical values."""
    variances, axes = np.linalg.eigh(covariance)
    root = (axes * np.sqrt(np.maximum(variances, 0))) @ axes.T
    return np.asarray(np.random.default_rng(0).normal(size=(NORMAL_DRAWS, len(root))) @ root)


def _variances_of_differences(covariance: Floats) -> Floats:
    own = np.diag(covariance)
    sums = own[:, None] + own
    variances = sums - 2 * covariance
    return np.where(variances > ROUNDING * sums, variances, 0)
