import math
from dataclasses import replace

import numpy as np
import pytest

from terazi.evaluation.selection_bias import expected_score
from terazi.evaluation.uncertainty import Design
from tests.evaluation.builders import (
    contest_of,
    design_of,
    folds,
    influence_on_mean,
    score_of,
    scorer_of,
    unrelated_scores,
)

ERROR = 0.02
PLAIN = scorer_of(Design.plain(200), margin=0)


def in_step(scores, sign=1):
    """Log losses that rise and fall with the error rate, so that both pick the same model."""
    return [
        replace(each, value=2 - sign * each.value, influence=-sign * each.influence)
        for each in scores
    ]


def mean_expected(scores, scorer=PLAIN, log_losses=None, informative=None):
    log_losses = log_losses or in_step(scores, scorer.metric.sign)
    contest = contest_of(scores, log_losses, scorer, informative)
    return np.mean([expected_score(contest, seed) for seed in range(6)])


def chosen_again(values, trials=200_000):
    """For normal scores: out of the bag, a score moves as far as in the bag, the other way."""
    moves = np.random.default_rng(0).normal(0, ERROR * math.sqrt(3 / 4), (trials, len(values)))
    return (values - moves)[np.arange(trials), (values + moves).argmax(axis=1)].mean()


SPREAD = np.array([0.74, 0.71, 0.7, 0.7, 0.69])


@pytest.mark.parametrize("metric", ["accuracy", "error_rate"])
@pytest.mark.parametrize("n_rows", [100, 1000])
def test_a_lucky_best_is_marked_down(metric, n_rows):
    scorer = scorer_of(Design.plain(n_rows), metric, margin=0)
    values = SPREAD if metric == "accuracy" else 1 - SPREAD
    expected = mean_expected(unrelated_scores(values, ERROR, n_rows), scorer)
    accuracy = expected if metric == "accuracy" else 1 - expected
    assert accuracy == pytest.approx(chosen_again(SPREAD), abs=0.002)
    assert accuracy < SPREAD[0] - 0.01


def test_the_expected_score_is_that_of_choosing_again_on_slow_bootstrap_samples():
    random = np.random.default_rng(1)
    right = np.array([random.permutation(150) < count for count in (117, 110, 108, 105, 105, 102)])
    copies = random.multinomial(150, np.ones(150) / 150, size=5000)
    picks = (copies @ right.T).argmax(axis=1)
    left_out = (right[picks] * (copies == 0)).sum(axis=1) / (copies == 0).sum(axis=1)

    scores = []
    for index, each in enumerate(right):
        unstretched = math.sqrt(each.var() / 150 / (3 / 4))
        scores.append(score_of(f"m{index}", each.mean(), influence_on_mean(each), unstretched))
    expected = mean_expected(scores, scorer_of(Design.plain(150), margin=0))
    assert expected == pytest.approx(left_out.mean(), abs=0.003)
    assert right.mean() < expected < right.mean(axis=1).max() - 0.01


def test_the_best_of_models_that_all_score_alike_keeps_that_score():
    assert mean_expected(unrelated_scores([0.7] * 10, 0.1)) == pytest.approx(0.7)


def test_a_choice_that_the_probabilities_settle_costs_the_score_nothing():
    scores = unrelated_scores([0.71, 0.7, 0.7], ERROR)
    by_far = mean_expected(scores, log_losses=unrelated_scores([0.3, 0.6, 0.6], ERROR))
    assert by_far == pytest.approx(0.71, abs=0.002)
    assert mean_expected(scores) < 0.705


def test_a_clear_winner_keeps_its_own_score():
    assert mean_expected(unrelated_scores([0.5, 0.9], ERROR)) == pytest.approx(0.9)


def test_the_expected_score_is_never_better_than_the_model_s_own():
    scores, log_losses = (unrelated_scores(each, ERROR) for each in ([0.68, 0.7], [0.3, 0.31]))
    assert mean_expected(scores, log_losses=log_losses) == pytest.approx(0.68)


def test_the_baseline_keeps_its_own_score():
    scores = unrelated_scores([0.55, 0.5, 0.5], ERROR)
    assert mean_expected(scores, informative=[False] * 3) == pytest.approx(0.55)


def test_copies_of_a_row_are_drawn_together():
    once = unrelated_scores(SPREAD, ERROR, 100)
    thrice = [replace(score, influence=np.tile(score.influence, 3) / 3) for score in once]
    designs = Design.plain(100), replace(design_of(100, folds(100, 5, 3)), inflation=1)
    plain, repeated = (scorer_of(design, margin=0) for design in designs)
    assert mean_expected(thrice, repeated) == pytest.approx(mean_expected(once, plain))


def test_the_seed_alone_settles_the_expected_score():
    scores = unrelated_scores(SPREAD, ERROR)
    contest = contest_of(scores, in_step(scores), PLAIN)
    one, same, other = (expected_score(contest, seed) for seed in (1, 1, 2))
    assert one == same != other


def test_one_unit_cannot_be_resampled_and_keeps_its_score():
    scores = [score_of("tree", 0.6, np.zeros(1), math.nan)]
    assert mean_expected(scores, scorer_of(Design.plain(1))) == pytest.approx(0.6)


def test_a_pattern_in_the_order_of_the_rows_does_not_cancel_within_the_blocks():
    scores = [
        replace(each, influence=np.append(each.influence, -each.influence) / math.sqrt(2))
        for each in unrelated_scores(SPREAD, ERROR, 300)
    ]
    expected = mean_expected(scores, scorer_of(Design.plain(600), margin=0))
    assert expected == pytest.approx(chosen_again(SPREAD), abs=0.003)
