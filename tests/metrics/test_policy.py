import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from terazi.metrics.costs import cost_matrix
from terazi.metrics.policy import DecisionPolicy, ThresholdTarget


@pytest.mark.parametrize(
    ("classes", "costs", "probabilities", "class_weights", "expected"),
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
    classes, costs, probabilities, class_weights, expected
):
    rule = DecisionPolicy(cost_matrix(costs, classes)).for_class_weights(np.array(class_weights))
    assert classes[rule.decide(np.array([probabilities]))[0]] == expected


def test_a_probability_at_the_threshold_is_positive():
    scores = np.array([0.2999, 0.3, 0.31])
    assert DecisionPolicy(1 - np.eye(2), positive=0, threshold=0.3).decide(
        np.c_[scores, 1 - scores]
    ).tolist() == [
        1,
        0,
        0,
    ]


def threshold_by_trying_each(target, scores, positive, weights):
    distinct = [*sorted(set(scores), reverse=True), 0]
    called = [scores >= each for each in distinct[:-1]]
    hits = [weights[rows & positive].sum() for rows in called]
    if target.metric == "recall":
        wanted = target.value * weights[positive].sum()
        place = next(i for i, found in enumerate(hits) if found >= wanted - 1e-9)
    else:
        precisions = [found / weights[rows].sum() for found, rows in zip(hits, called, strict=True)]
        wanted = min(target.value, max(precisions))
        place = max(i for i, precision in enumerate(precisions) if precision >= wanted - 1e-12)
    return (distinct[place] + distinct[place + 1]) / 2


@given(
    rows=st.lists(st.tuples(st.integers(0, 8), st.booleans(), st.integers(1, 3)), min_size=1),
    metric=st.sampled_from(["recall", "precision"]),
    value=st.sampled_from([0, 0.3, 0.5, 0.8, 1]),
)
def test_the_threshold_for_a_target_is_the_one_that_trying_each_finds(rows, metric, value):
    eighths, actual, weights = np.array(rows).T
    scores, target = eighths / 8, ThresholdTarget(metric, value)
    probabilities = np.c_[1 - scores, scores]
    unsettled = DecisionPolicy(1 - np.eye(2), positive=1, target=target)

    policy = unsettled.reaching_target(probabilities, actual, weights * 1.0)

    assert policy.threshold == threshold_by_trying_each(target, scores, actual == 1, weights)
    counts = np.eye(2)[actual] * weights[:, None]
    together = unsettled.decide_for_each_model(
        np.array([probabilities, probabilities[::-1]]), np.array([counts, counts[::-1]])
    )
    expected = policy.decide(probabilities)
    assert together.tolist() == [expected.tolist(), expected[::-1].tolist()]
