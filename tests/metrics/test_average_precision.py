from dataclasses import replace

import numpy as np
import pytest
from sklearn.metrics import average_precision_score

from terazi.metrics.catalog import METRICS
from terazi.metrics.policy import DecisionPolicy
from tests.evaluation.builders import TWO_CLASSES, outcomes_of

AVERAGE_PRECISION = METRICS["average_precision"]
RANDOM = np.random.default_rng(0)
POSITIVE = RANDOM.random(60) < 0.3
TIED_SCORES = (POSITIVE * 0.3 + RANDOM.random(60)).round(1)
each_weighting = pytest.mark.parametrize(
    "weights",
    [np.ones(60), np.full(60, 2.5), RANDOM.random(60) + 0.5, RANDOM.integers(3, size=60)],
    ids=["none", "even", "uneven", "some zero"],
)


@each_weighting
def test_it_is_scikit_learn_s_over_the_pooled_rounds(weights):
    outcomes = outcomes_of(POSITIVE, scores=TIED_SCORES, weights=weights, rounds=np.arange(60) // 9)
    expected = average_precision_score(POSITIVE, TIED_SCORES, sample_weight=weights)
    assert AVERAGE_PRECISION.value(outcomes, TWO_CLASSES) == pytest.approx(expected)


@each_weighting
def test_of_many_classes_it_is_the_mean_over_those_that_have_rows(weights):
    random = np.random.default_rng(1)
    actual, scores = random.integers(3, size=60), random.dirichlet(np.ones(4), 60).round(1)
    expected = average_precision_score(actual, scores[:, :3], sample_weight=weights)
    outcomes = outcomes_of(actual, scores=scores, weights=weights)
    assert AVERAGE_PRECISION.value(outcomes, DecisionPolicy.zero_one(4)) == pytest.approx(expected)


@each_weighting
def test_influences_are_its_slopes_where_scores_tie(weights):
    def peer(factors):
        return average_precision_score(POSITIVE, TIED_SCORES, sample_weight=weights * factors)

    slopes = [(peer(1 + 1e-6 * row) - peer(1)) / 1e-6 for row in np.eye(60)]
    outcomes = outcomes_of(POSITIVE, scores=TIED_SCORES, weights=weights)
    assert AVERAGE_PRECISION.influence(outcomes, TWO_CLASSES) == pytest.approx(slopes, abs=1e-6)


@pytest.mark.parametrize(
    "change",
    [{"rounds": np.arange(60)}, {"actual": np.zeros(60, int)}, {"actual": np.ones(60, int)}],
    ids=["one row a round", "no row of the class", "no other row"],
)
def test_it_is_undefined_where_the_auc_is(change):
    outcomes = replace(outcomes_of(POSITIVE, scores=TIED_SCORES), **change)
    assert np.isnan(METRICS["auc"].value(outcomes, TWO_CLASSES))
    assert np.isnan(AVERAGE_PRECISION.value(outcomes, TWO_CLASSES))
