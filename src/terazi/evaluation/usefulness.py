"""Whether models know anything that the baseline does not."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import scipy  # its parts load on first use

from terazi.compute.arrays import ratio, totals
from terazi.evaluation.confidence_set import SIGNIFICANCE, normal_draws
from terazi.evaluation.scorer import PairTest, Score, Scorer
from terazi.learners.catalog import BASELINE
from terazi.metrics.catalog import METRICS
from terazi.metrics.outcomes import Outcomes

LEVEL = SIGNIFICANCE / 2
"""Of each of the two one-sided tests here, which share one level."""


def beating_baseline(scores: Sequence[Score], tests: Sequence[PairTest], sign: int) -> set[str]:
    """The models that the table of pairs shows to score better than the baseline."""
    signed = {score.name: sign * score.value for score in scores}
    return {
        name
        for test in tests
        if BASELINE in (test.a, test.b) and test.p_adjusted < SIGNIFICANCE
        for name in (test.a, test.b)
        if signed[name] > signed[BASELINE]
    }


def ranking_above_chance(scores: Sequence[Score], scorer: Scorer) -> set[str]:
    """The models whose AUC is shown to be above 0.5, allowing for their number by Dunnett's way."""
    policy = (
        scorer.policy if len(scorer.policy.costs) == 2 else replace(scorer.policy, positive=None)
    )
    by_area = replace(scorer, metric=METRICS["auc"], policy=policy)
    areas = [_area(score, by_area) for score in scores if score.name != BASELINE]
    areas = [area for area in areas if not math.isnan(area.value + area.error.size)]
    if not areas:
        return set()
    covariance = scorer.design.covariance([area.influence for area in areas])
    standardised = ratio(normal_draws(covariance), np.sqrt(np.diag(covariance)), 0)
    critical = max(np.quantile(standardised.max(axis=1), 1 - LEVEL), -scipy.special.ndtri(LEVEL))
    # A flawless ranking of three rows has no spread of its own, and yet proves nothing.
    least_error = _error_by_chance(areas[0].outcomes, scorer)
    return {
        area.name
        for area in areas
        if area.value - 0.5 > critical * max(area.error.size, least_error)
    }


def _area(score: Score, by_area: Scorer) -> Score:
    """Where no round holds two classes, rows are paired across rounds, which only lowers it."""
    area = by_area.score(score.name, score.outcomes)
    if math.isnan(area.value):
        pooled = replace(score.outcomes, rounds=np.zeros_like(score.outcomes.rounds))
        return by_area.score(score.name, pooled)
    return area


def _error_by_chance(outcomes: Outcomes, scorer: Scorer) -> float:
    """Of the AUC of a random ranking, from Mann and Whitney's variance for each class."""
    sizes = totals(outcomes.actual, None) / scorer.design.repeats
    sizes = sizes[sizes > 0]
    count, each_class = len(sizes), (1 / sizes + 1 / (sizes.sum() - sizes)) / 12
    # The classes' areas rise together, and with two classes they are one and the same.
    return math.sqrt(each_class.sum() / (count * (count - 1)) * scorer.design.inflation)
