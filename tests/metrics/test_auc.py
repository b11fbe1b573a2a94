import numpy as np
import pytest

from terazi.metrics.auc import delong
from terazi.metrics.catalog import METRICS
from terazi.metrics.policy import DecisionPolicy
from tests import oracles
from tests.evaluation.builders import TWO_CLASSES, outcomes_of

AUC = METRICS["auc"]
RANDOM = np.random.default_rng(0)
POSITIVE = RANDOM.random(50) < 0.4
SCORES, RIVAL = (POSITIVE * 0.3 + RANDOM.random((2, 50))).round(1)


@pytest.mark.parametrize("weights", [np.ones(50), RANDOM.random(50) + 0.5])
def test_the_area_is_the_share_of_pairs_within_a_round_that_are_ranked_rightly(weights):
    rounds = np.repeat([0, 1, 2, 3], [8, 1, 16, 25])
    same_round = rounds[POSITIVE][:, None] == rounds[~POSITIVE]
    pairs = np.outer(weights[POSITIVE], weights[~POSITIVE]) * same_round
    expected = np.average(oracles.pair_wins(POSITIVE, SCORES), weights=pairs)
    outcomes = outcomes_of(POSITIVE, scores=SCORES, weights=weights, rounds=rounds)
    assert AUC.value(outcomes, TWO_CLASSES) == pytest.approx(expected)


def test_rounds_of_one_row_have_no_area():
    outcomes = outcomes_of(POSITIVE, scores=SCORES, rounds=np.arange(50))
    assert np.isnan(AUC.value(outcomes, TWO_CLASSES))


def test_a_class_without_rows_changes_neither_the_mean_area_nor_its_influences():
    two = outcomes_of(POSITIVE, scores=SCORES)
    three = outcomes_of(POSITIVE, scores=np.column_stack([two.probabilities, np.zeros(50)]))
    policy = DecisionPolicy.zero_one(3)
    assert AUC.value(three, policy) == pytest.approx(oracles.pair_wins(POSITIVE, SCORES).mean())
    assert AUC.influence(three, policy) == pytest.approx(AUC.influence(two, TWO_CLASSES))


def test_delong_s_error_of_an_area_and_of_a_difference():
    wins, rival_wins = (oracles.pair_wins(POSITIVE, each) for each in (SCORES, RIVAL))
    lead = wins - rival_wins
    assert delong(POSITIVE, SCORES) == pytest.approx((wins.mean(), oracles.delong_error(wins)))
    assert delong(POSITIVE, SCORES, RIVAL) == pytest.approx(
        (lead.mean(), oracles.delong_error(lead))
    )


@pytest.mark.parametrize(
    ("positives", "expected"), [(0, (np.nan, np.nan)), (1, (1, np.nan)), (2, (1, 0))]
)
def test_an_area_needs_one_row_of_each_class_and_its_error_two(positives, expected):
    assert delong(np.arange(5) < positives, -np.arange(5.0)) == pytest.approx(expected, nan_ok=True)
