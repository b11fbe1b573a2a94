"""How a model and its policy are put in words."""

from dataclasses import replace

import numpy as np
import pytest

import terazi
from terazi.evaluation.one_vs_rest import STEPS, OneVsRest
from terazi.metrics.policy import DecisionPolicy, ThresholdTarget
from terazi.models.trained import Promise
from terazi.report.models import decision_blocks, model_blocks
from terazi.report.policy import policy_blocks
from tests.helpers import mixed

COSTS = DecisionPolicy(np.array([[0.0, 1.0], [5.0, 0.0]]), positive=1)
EVEN = DecisionPolicy.zero_one(2, positive=1)


@pytest.fixture(scope="module")
def trained():
    return terazi.train(mixed(), model="nb")._trained


@pytest.mark.parametrize(
    ("policy", "expected"),
    [
        (EVEN, []),
        (
            replace(COSTS, threshold=0.25),
            [
                "Predicting a when the truth is b costs 5. Any other mistake costs 1."
                " A right answer costs 0.",
                "A row is called b when its probability is at least 0.25.",
            ],
        ),
        (
            replace(EVEN, threshold=0.123456, target=ThresholdTarget("recall", 0.8)),
            [
                "A row is called b when its probability is at least 0.1235."
                " That threshold was chosen to reach a recall of 0.8."
            ],
        ),
    ],
)
def test_a_model_states_its_policy_once(trained, policy, expected):
    assert model_blocks(replace(trained, policy=policy, promise=None))[1:] == expected


def test_a_threshold_that_is_yet_to_be_chosen_has_only_its_target():
    policy = replace(EVEN, target=ThresholdTarget("precision", 0.9))
    assert policy_blocks(policy, ("a", "b")) == [
        "The threshold for b is chosen on the training rows to reach a precision of 0.9."
    ]


def test_a_prior_s_shares_stand_apart_from_classes_that_are_numbers():
    (text,) = policy_blocks(replace(EVEN, prior=np.array([0.95, 0.05])), ("0", "1"))
    assert "to be 95% of class 0 and 5% of class 1." in text


def test_a_cost_on_a_whole_class_is_one_sentence():
    costs = (1 - np.eye(4)) * [[1], [5], [1], [1]]
    assert policy_blocks(DecisionPolicy(costs), tuple("abcd")) == [
        "Any wrong answer when the truth is b costs 5. Any other mistake costs 1."
        " A right answer costs 0."
    ]


def test_many_costs_are_counted_rather_than_listed():
    (text,) = policy_blocks(DecisionPolicy((1 - np.eye(4)) * [2, 3, 4, 5]), tuple("abcd"))
    assert text.count("Predicting") == 6
    assert text.endswith("6 more costs are as given. A right answer costs 0.")


@pytest.mark.parametrize(
    ("promise", "expected"),
    [
        (Promise("accuracy", 0.8123, (0.78, 0.8411)), "accuracy to be 0.812 (0.780 to 0.841)."),
        (Promise("log_loss", 0.5, None), "log loss to be 0.500."),
        (Promise("top_3", 0.9, None), "top_3 to be 0.900."),
    ],
)
def test_a_promise_says_what_to_expect(trained, promise, expected):
    last = model_blocks(replace(trained, promise=promise))[-1]
    assert last == f"On new rows expect its {expected}"


@pytest.mark.parametrize(
    ("classes", "expected"),
    [(("no", "yes"), "yes 0.945 and no 0.055."), (("0", "1"), "0.945 for 1 and 0.055 for 0.")],
)
def test_a_class_that_is_a_number_does_not_run_into_its_probability(trained, classes, expected):
    renamed = replace(trained, schema=replace(trained.schema, classes=classes))
    (said,) = decision_blocks(renamed, 3, np.array([0.055, 0.945]), 1)
    assert said == f"Row 3: {classes[1]}. Probabilities: {expected}"


def test_the_cost_curve_calls_positive_the_rows_that_the_policy_does():
    steps = np.arange(STEPS + 1) / STEPS
    scores = np.concatenate([steps, 1 - steps, np.maximum(steps - 1e-6, 0)])
    assert not np.isin(1 - steps, steps).all()  # some miss a step only by rounding
    rows = OneVsRest(scores, np.ones(len(scores), dtype=bool), np.ones(len(scores)))
    curve = rows.stepped()
    called = [
        replace(EVEN, threshold=threshold).decide(np.c_[1 - scores, scores]).sum()
        for threshold in curve.thresholds[1:]
    ]
    assert curve.true_positives[1:].tolist() == called
