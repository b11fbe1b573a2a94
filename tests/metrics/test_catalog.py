from dataclasses import replace

import numpy as np
import pytest

from terazi.metrics.catalog import METRICS, metric_named
from terazi.metrics.outcomes import Outcomes
from terazi.metrics.policy import DecisionPolicy


@pytest.mark.parametrize("classes", [2, 3])
@pytest.mark.parametrize("name", [*METRICS, "f_score:beta=2", "weighted_accuracy:tp=3,fp=5"])
def test_an_influence_is_the_slope_of_the_metric_in_that_row_s_weight(name, classes):
    random = np.random.default_rng(0)
    probabilities = random.dirichlet(np.ones(classes), 60)
    actual, decided = random.integers(classes, size=(2, 60))
    outcomes = Outcomes(
        actual, decided, probabilities, random.random(60) + 0.5, np.arange(60) // 20
    )
    metric = metric_named(name)
    policy = DecisionPolicy(random.random((classes,) * 2), 1 if classes == 2 else None)
    nudged = [replace(outcomes, weights=outcomes.weights * (1 + 1e-6 * row)) for row in np.eye(60)]
    slopes = [
        (metric.value(each, policy) - metric.value(outcomes, policy)) / 1e-6 for each in nudged
    ]
    assert metric.influence(outcomes, policy) == pytest.approx(slopes, abs=1e-6)


def test_the_no_information_error_rate():
    labels = np.array([0, 0, 0, 1])
    outcomes = Outcomes(labels, labels, np.eye(2)[labels], np.ones(4), labels * 0)
    assert METRICS["error_rate"].no_information(outcomes, DecisionPolicy.zero_one(2)) == 0.375
