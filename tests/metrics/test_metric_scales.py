"""What intervals and tests assume of each metric: its direction, range, unit and chance level."""

import math

import numpy as np
import pytest

from terazi.metrics.catalog import METRICS
from terazi.metrics.policy import DecisionPolicy
from tests.evaluation.builders import TWO_CLASSES, outcomes_of

ACTUAL = np.arange(20) % 2
FLAWLESS, PERVERSE = outcomes_of(ACTUAL, ACTUAL), outcomes_of(ACTUAL, 1 - ACTUAL)


@pytest.mark.parametrize("name", METRICS)
def test_a_flawless_and_a_perverse_model_are_at_the_ends_of_the_range(name):
    metric, policy = METRICS[name], DecisionPolicy(np.array([[-1.0, 4], [4, -1]]), 1)
    best, worst = (metric.value(each, policy) for each in (FLAWLESS, PERVERSE))
    assert metric.signed_score(FLAWLESS, policy) > metric.signed_score(PERVERSE, policy)
    if name == "log_loss":
        assert worst == pytest.approx(-math.log(1e-15))
        worst = math.inf
    if name == "average_precision":  # it nears 0 only as the class grows rare
        assert worst == 0.5
        worst = 0
    assert metric.bounds(policy) == pytest.approx(sorted([best, worst]))


def test_brier_s_score_of_three_classes_reaches_2():
    outcomes = outcomes_of([0, 1, 2], scores=np.eye(3)[[1, 2, 0]])
    brier, policy = METRICS["brier"], DecisionPolicy.zero_one(3)
    assert brier.value(outcomes, policy) == brier.bounds(policy)[1] == 2


def test_an_undefined_score_loses_to_every_other():
    never_positive = outcomes_of(ACTUAL, 0 * ACTUAL)
    assert METRICS["precision"].signed_score(never_positive, TWO_CLASSES) == -math.inf


def test_the_unit_of_cost_is_the_mean_size_of_a_mistake():
    policy = DecisionPolicy(np.array([[-1.0, 2, 3], [4, 0, 5], [6, 1, 2]]))
    assert METRICS["cost"].unit(policy) == pytest.approx(np.mean([3, 4, 4, 5, 4, 1]))
    assert METRICS["accuracy"].unit(policy) == 1


@pytest.mark.parametrize("name", METRICS)
def test_the_no_information_score_is_that_of_every_prediction_with_every_row(name):
    random = np.random.default_rng(0)
    actual, scores = random.choice(3, 20, p=[0.5, 0.3, 0.2]), random.dirichlet([1, 2, 3], 20)
    weights, policy = random.random(20) + 0.5, DecisionPolicy(random.random((3, 3)))
    crossed = outcomes_of(
        np.repeat(actual, 20),
        scores=np.tile(scores, (20, 1)),
        weights=np.outer(weights, weights).ravel(),
    )
    chance = METRICS[name].no_information(
        outcomes_of(actual, scores=scores, weights=weights), policy
    )
    assert chance == pytest.approx(METRICS[name].value(crossed, policy))


@pytest.mark.parametrize("name", ["precision", "recall", "f1", "kappa", "mcc", "g_mean"])
def test_no_row_influences_a_flawless_score(name):
    outcomes = outcomes_of(ACTUAL, ACTUAL, weights=np.linspace(0.3, 1.7, 20))
    assert not METRICS[name].influence(outcomes, TWO_CLASSES).any()
