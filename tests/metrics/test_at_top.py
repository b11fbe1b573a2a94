from dataclasses import replace
from itertools import permutations

import numpy as np
import pytest

from terazi.evaluation.scorer import Scorer
from terazi.evaluation.uncertainty import Design
from terazi.metrics.at_top import metric_at_top
from terazi.metrics.outcomes import Outcomes
from terazi.metrics.policy import DecisionPolicy

POLICY = DecisionPolicy.zero_one(2, 1)


def outcomes_of(actual, probabilities):
    actual = actual.astype(np.int32)
    return Outcomes(actual, actual, probabilities, np.ones(len(actual)), actual * 0)


def sample(random, n_rows):
    """Two columns of equal worth."""
    first, second = random.random((2, n_rows))
    actual = random.random(n_rows) < 0.4 * (first + second)
    return [outcomes_of(actual, np.c_[1 - each, each]) for each in (first, second)]


@pytest.mark.parametrize("classes", [2, 3])
@pytest.mark.parametrize("seed", range(4))
def test_the_value_is_the_mean_over_every_way_to_break_the_ties(classes, seed):
    random = np.random.default_rng(seed)
    probabilities = random.dirichlet(np.ones(classes), 3)[random.integers(0, 3, 6)]
    actual, costs = random.integers(0, classes, 6), random.normal(size=(classes, classes))
    expected = [row @ costs for row in probabilities]
    otherwise = [1 + np.argmin(each[1:]) for each in expected]
    precisions, mean_costs = [], []
    for order in permutations(range(6)):
        likeliest = sorted(order, key=lambda row: -probabilities[row, 0])[:2]
        precisions.append(np.mean(actual[likeliest] == 0))
        listed = sorted(order, key=lambda row: expected[row][0] - min(expected[row][1:]))[:2]
        decided = [0 if row in listed else otherwise[row] for row in range(6)]
        mean_costs.append(costs[actual, decided].mean())

    outcomes = outcomes_of(actual, probabilities)
    precision, cost = (metric_at_top(name, 1 / 3) for name in ("precision_at_top", "cost_at_top"))
    plain = DecisionPolicy.zero_one(classes, 0)
    assert precision.value(outcomes, plain) == pytest.approx(np.mean(precisions))
    assert cost.value(outcomes, DecisionPolicy(costs, 0)) == pytest.approx(np.mean(mean_costs))


def test_a_weight_counts_as_so_many_copies():
    random = np.random.default_rng(0)
    outcomes, copies = sample(random, 50)[0], random.integers(1, 4, 50)
    repeated = outcomes.part(np.repeat(np.arange(50), copies))
    metric = metric_at_top("precision_at_top", 0.17)
    weighted = replace(outcomes, weights=copies.astype(float))
    assert metric.value(weighted, POLICY) == pytest.approx(metric.value(repeated, POLICY))


@pytest.mark.parametrize("name", ["precision_at_top", "cost_at_top"])
def test_the_standard_error_is_the_spread_between_samples_and_equals_seldom_differ(name):
    random = np.random.default_rng(0)
    policy = (
        POLICY if name == "precision_at_top" else DecisionPolicy(np.array([[0, 1], [5, 0.0]]), 1)
    )
    scorer = Scorer(metric_at_top(name, 0.2), policy, Design.plain(1000), 0.01)
    pairs = [[scorer.score("m", each) for each in sample(random, 1000)] for _ in range(400)]
    spread = np.std([first.value for first, _ in pairs])
    assert np.mean([first.error.size for first, _ in pairs]) == pytest.approx(spread, rel=0.08)
    assert 0.02 < np.mean([scorer.tests(pair)[0].p < 0.05 for pair in pairs]) < 0.075
