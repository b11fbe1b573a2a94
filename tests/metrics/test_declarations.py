"""What each metric of the catalogue declares about itself is true."""

import pickle
from dataclasses import replace

import numpy as np
import pytest

from terazi.metrics.catalog import METRICS
from terazi.metrics.outcomes import Outcomes
from terazi.metrics.policy import DecisionPolicy

POLICY = DecisionPolicy(np.array([[0.0, 1.0], [5.0, 0.0]]), positive=1)
each_metric = pytest.mark.parametrize("metric", METRICS.values(), ids=METRICS)


def outcomes(seed):
    """The same decisions whatever the seed, with other probabilities."""
    actual, decided = np.random.default_rng(0).integers(2, size=(2, 50), dtype=np.int32)
    probabilities = np.random.default_rng(seed).dirichlet([1, 1], size=50)
    return Outcomes(
        actual=actual,
        decided=decided,
        weights=np.ones(50),
        probabilities=probabilities,
        rounds=np.zeros(50, dtype=np.int32),
    )


@each_metric
def test_a_metric_pickles(metric):
    assert pickle.loads(pickle.dumps(metric)) == metric


@each_metric
def test_a_metric_needs_probabilities_if_they_change_its_value(metric):
    changes = metric.value(outcomes(1), POLICY) != metric.value(outcomes(2), POLICY)
    assert changes == metric.needs_probabilities


@each_metric
def test_a_metric_is_in_cost_units_if_the_costs_change_its_value(metric):
    doubled = replace(POLICY, costs=2 * POLICY.costs)
    changes = metric.value(outcomes(1), POLICY) != metric.value(outcomes(1), doubled)
    assert changes == metric.in_cost_units
