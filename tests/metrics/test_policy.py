import numpy as np
import pytest

from terazi.metrics.costs import cost_matrix
from terazi.metrics.policy import DecisionPolicy


@pytest.mark.parametrize(
    ("classes", "costs", "probabilities", "commonness", "expected"),
    [
        (["bad", "good"], "bad as good=5", [0.3, 0.7], [3, 7], "bad"),
        (["a", "b", "c"], ["c as a=10", "c as b=10"], [0.5, 0.3, 0.2], [1, 1, 1], "c"),
        (["a", "z"], None, [0.5 + 1e-14, 0.5 - 1e-14], [1, 2], "z"),
        (["a", "z"], None, [0.5, 0.5], [2, 2], "a"),
        (["a", "z"], {("z", "z"): -3}, [0.7, 0.3], [2, 1], "z"),
        (["<=50K", "x as y"], "x as y as <=50K=9", [0.8, 0.2], [2, 1], "x as y"),
    ],
)
def test_the_least_expected_cost_wins_then_the_commoner_then_the_first(
    classes, costs, probabilities, commonness, expected
):
    rule = DecisionPolicy(cost_matrix(costs, classes)).for_class_weights(np.array(commonness))
    assert classes[rule.decide(np.array([probabilities]))[0]] == expected


def test_a_probability_at_the_threshold_is_positive():
    chances = np.array([0.2999, 0.3, 0.31])
    assert DecisionPolicy(1 - np.eye(2), positive=0, threshold=0.3).decide(
        np.c_[chances, 1 - chances]
    ).tolist() == [
        1,
        0,
        0,
    ]
