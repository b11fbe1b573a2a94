import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from terazi.evaluation.uncertainty import Design
from tests.evaluation.builders import contest_of, scorer_of, unrelated_scores

ERROR = 0.02


def contest(accuracies, losses, informative=None, metric="accuracy", margin=0.01):
    """The models m0, m1 and so on, the simplest first."""
    values = accuracies if metric == "accuracy" else 1 - np.array(accuracies)
    scorer = scorer_of(Design.plain(200), metric, margin=margin)
    scores, log_losses = unrelated_scores(values, ERROR), unrelated_scores(losses, ERROR)
    return contest_of(scores, log_losses, scorer, informative)


@pytest.mark.parametrize("metric", ["accuracy", "error_rate"])
@pytest.mark.parametrize(
    ("accuracies", "losses", "winner", "basis"),
    [
        ([0.7, 0.9], [0.1, 0.5], "m1", "score"),
        ([0.9, 0.87], [0.5, 0.4], "m1", "probabilities"),
        ([0.87, 0.9], [0.4, 0.5], "m0", "probabilities"),
        ([0.891, 0.9], [0.4039, 0.4], "m0", "simplicity"),
        ([0.889, 0.9], [0.4039, 0.4], "m1", "probabilities"),
        ([0.891, 0.9], [0.4041, 0.4], "m1", "probabilities"),
        ([0.9, 0.9], [0.4, 0.4], "m0", "simplicity"),
    ],
)
def test_probabilities_settle_a_tie_unless_a_simpler_model_is_within_both_margins(
    metric, accuracies, losses, winner, basis
):
    found = contest(accuracies, losses, metric=metric)
    assert (found.winner.name, found.basis) == (winner, basis)


def test_a_model_that_knows_nothing_is_passed_over_whatever_its_figures():
    assert contest([0.9, 0.89], [0.3, 0.4], [False, True]).winner.name == "m1"


def test_the_best_useful_model_is_picked_even_if_it_is_not_tied():
    found = contest([0.9, 0.6, 0.7], [0.3, 0.4, 0.5], [False, True, True])
    assert (found.winner.name, found.tied.tolist()) == ("m2", [True, False, False])


def test_with_no_useful_model_the_first_is_picked():
    found = contest([0.5, 0.55], [0.7, 0.6], [False, False])
    assert (found.winner.name, found.basis) == ("m0", "simplicity")


def test_a_contest_among_some_models_has_a_tied_set_of_its_own():
    found = contest([0.7, 0.71, 0.9], [0.5, 0.6, 0.2]).among({"m0", "m1"})
    assert (found.winner.name, found.tied.tolist()) == ("m0", [True, True])


@settings(deadline=None, derandomize=True, max_examples=60)
@given(st.integers(0, 10**6), st.integers(2, 6), st.sampled_from([0, 0.01, 0.05]))
def test_the_pick_is_that_of_the_rule_written_out(seed, models, margin):
    random = np.random.default_rng(seed)
    accuracies, losses = random.normal(0.8, 0.03, models), random.normal(0.4, 0.004, models)
    found = contest(accuracies, losses, margin=margin)

    allowed = found.confidence_set.critical * ERROR * 2**0.5
    tied = [m for m in range(models) if accuracies.max() - accuracies[m] <= allowed[m]]
    leader = min(tied, key=losses.__getitem__)
    as_good = [
        m
        for m in tied
        if accuracies.max() - accuracies[m] <= margin and losses[m] <= 1.01 * losses[leader]
    ]
    assert found.winner.name == f"m{min([leader, *as_good])}"
