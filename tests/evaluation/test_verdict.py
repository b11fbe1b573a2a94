import math
from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest
from scipy import stats

from terazi.evaluation.scorer import PairTest, Score
from terazi.evaluation.uncertainty import Design, StandardError
from terazi.evaluation.verdict import reach_verdict
from tests import oracles
from tests.evaluation.builders import design_of, folds, influence_on_mean, right_on, scorer_of

SIMPLEST_FIRST = ["baseline", "rules", "tree", "forest"]
BOTH_WAYS = pytest.mark.parametrize("metric", ["accuracy", "error_rate"])


def on_scale(metric, accuracy):
    return accuracy if metric == "accuracy" else 1 - accuracy


def score_of(name, value, influence, error=None):
    size = np.linalg.norm(influence) if error is None else error
    return Score(name, None, value, influence, StandardError(size, math.inf, 100), (0, 1))


def verdict_of(scores, scorer, p_adjusted=None, seed=0):
    """Every raw p is 0, and every adjusted one 1 unless it is given for the pair."""
    tests = [
        PairTest(a.name, b.name, "", 0, 0, (p_adjusted or {}).get((a.name, b.name), 1), 0)
        for a, b in combinations(scores, 2)
    ]
    names = [*SIMPLEST_FIRST, *(score.name for score in scores)]
    return reach_verdict(scores, tests, {name: names.index(name) for name in names}, scorer, seed)


def certain_verdict(metric, p_adjusted=None, margin=0.01, **accuracies):
    """Of scores that no row influences, given best first."""
    scores = [score_of(name, on_scale(metric, x), np.zeros(100)) for name, x in accuracies.items()]
    return verdict_of(scores, scorer_of(Design.plain(100), metric, margin=margin), p_adjusted)


@pytest.mark.parametrize(("p", "tied"), [(0.049, ("rules",)), (0.05, ("tree", "rules"))])
def test_tied_models_are_those_that_the_adjusted_test_cannot_tell_from_the_best(p, tied):
    p_adjusted = {("forest", "tree"): p, ("forest", "baseline"): 0, ("tree", "rules"): 0}
    verdict = certain_verdict("accuracy", p_adjusted, forest=0.9, tree=0.8, rules=0.7, baseline=0.5)
    assert (verdict.best, verdict.tied) == ("forest", tied)


@BOTH_WAYS
@pytest.mark.parametrize(
    ("margin", "p_adjusted", "recommended"),
    [
        (0, {}, "forest"),
        (0.009, {}, "forest"),
        (0.01, {}, "tree"),
        (0.03, {}, "rules"),
        (0.03, {("forest", "rules"): 0.01}, "tree"),
        (0.03, {("forest", "rules"): 0.01, ("forest", "tree"): 0.01}, "forest"),
    ],
)
def test_the_simplest_tied_model_within_the_margin_is_recommended(
    metric, margin, p_adjusted, recommended
):
    accuracies = {"forest": 0.9, "tree": 0.89, "rules": 0.88, "baseline": 0.5}
    verdict = certain_verdict(metric, p_adjusted, margin, **accuracies)
    assert (verdict.best, verdict.recommended) == ("forest", recommended)
    assert verdict.gain == pytest.approx(accuracies[recommended] - 0.5)
    assert verdict.expected_score == pytest.approx(on_scale(metric, accuracies[recommended]))


def test_a_model_without_a_score_is_neither_tied_nor_recommended():
    verdict = certain_verdict("accuracy", forest=0.9, baseline=0.5, rules=math.nan)
    assert (verdict.tied, verdict.recommended) == (("baseline",), "forest")


@BOTH_WAYS
@pytest.mark.parametrize(("winner", "beats"), [("tree", True), ("forest", False)])
def test_it_is_the_recommended_model_that_must_be_shown_to_beat_the_baseline(metric, winner, beats):
    p_adjusted = {(winner, "baseline"): 0.01}
    verdict = certain_verdict(metric, p_adjusted, forest=0.9, tree=0.895, baseline=0.5)
    assert (verdict.recommended, verdict.beats_baseline) == ("tree", beats)


def test_a_model_that_is_shown_to_be_worse_than_the_baseline_does_not_beat_it():
    p_adjusted = {("forest", "baseline"): 0.01, ("baseline", "tree"): 0.01}
    verdict = certain_verdict("accuracy", p_adjusted, forest=0.9, baseline=0.899, tree=0.895)
    assert (verdict.recommended, verdict.beats_baseline) == ("tree", False)


def unrelated_scores(values, error, n_rows=200):
    """Scores whose influences are uncorrelated, and a baseline that is out of the running."""
    noise = np.random.default_rng(0).normal(size=(n_rows, len(values)))
    influences = np.linalg.qr(noise - noise.mean(axis=0)).Q.T
    return [score_of(f"m{i}", value, influences[i], error) for i, value in enumerate(values)]


def mean_expected_score(scores, scorer, p_adjusted=None):
    hopeless = score_of("baseline", on_scale(scorer.metric.name, -9), 0 * scores[0].influence)
    verdicts = [verdict_of([*scores, hopeless], scorer, p_adjusted, seed) for seed in range(6)]
    return np.mean([verdict.expected_score for verdict in verdicts])


@BOTH_WAYS
@pytest.mark.parametrize("n_rows", [100, 1000])
def test_the_best_of_equals_is_marked_down_by_the_expected_maximum_of_their_noise(metric, n_rows):
    scores = unrelated_scores([on_scale(metric, 0.7)] * 10, 0.02, n_rows)
    expected = mean_expected_score(scores, scorer_of(Design.plain(n_rows), metric, margin=0))
    maximum_of_ten_normals = 1.53875
    optimism = maximum_of_ten_normals * 0.02 * math.sqrt(3 / 4)
    assert 0.7 - on_scale(metric, expected) == pytest.approx(optimism, rel=0.05)


def test_the_expected_score_is_that_of_choosing_again_on_slow_bootstrap_samples():
    random = np.random.default_rng(1)
    right = random.random((6, 150)) < 0.7
    right = right[np.argsort(-right.sum(axis=1))]
    copies = random.multinomial(150, np.ones(150) / 150, size=5000)
    picks = (copies @ right.T).argmax(axis=1)
    left_out = (right[picks] * (copies == 0)).sum(axis=1) / (copies == 0).sum(axis=1)

    scores = []
    for index, each in enumerate(right):
        unstretched = math.sqrt(each.var() / 150 / (3 / 4))
        scores.append(score_of(f"m{index}", each.mean(), influence_on_mean(each), unstretched))
    expected = mean_expected_score(scores, scorer_of(Design.plain(150), margin=0))
    assert expected == pytest.approx(left_out.mean(), abs=0.003)
    assert expected < right[0].mean() - 0.02


def test_choosing_again_follows_the_rule_of_the_margin():
    scores, scorer = unrelated_scores([0.7, 0.7], 0.02), scorer_of(Design.plain(200), margin=0.5)
    assert mean_expected_score(scores, scorer) == pytest.approx(0.7)


def test_choosing_again_passes_over_a_model_shown_to_be_worse_unless_it_comes_first():
    forest, tree = unrelated_scores([0.7, 0.69], 0.02)
    scores = [replace(forest, name="forest"), replace(tree, name="tree")]
    with_margin, without = (
        mean_expected_score(scores, scorer_of(Design.plain(200), margin=margin), {pair: 0.01})
        for margin, pair in [(0.5, ("forest", "tree")), (0, ("forest", "baseline"))]
    )
    assert with_margin == pytest.approx(without)
    assert with_margin < 0.695


def test_copies_of_a_row_are_drawn_together():
    once = unrelated_scores([0.7] * 4, 0.02, 100)
    thrice = [replace(score, influence=np.tile(score.influence, 3) / 3) for score in once]
    designs = Design.plain(100), design_of(100, folds(100, 5, 3))
    plain, repeated = (scorer_of(design, margin=0) for design in designs)
    assert mean_expected_score(thrice, repeated) == pytest.approx(mean_expected_score(once, plain))


@BOTH_WAYS
def test_a_clear_winner_keeps_its_own_score_and_interval(metric):
    scorer, rows = scorer_of(Design.plain(200), metric), np.arange(200)
    tree = scorer.score("tree", right_on(rows % 10 > 0))
    scores = [tree, scorer.score("baseline", right_on(rows % 2 > 0))]
    for seed in range(4):
        verdict = verdict_of(scores, scorer, seed=seed)
        assert verdict.expected_score == pytest.approx(tree.value)
        assert verdict.expected_interval == pytest.approx(tree.interval)


@BOTH_WAYS
def test_the_expected_score_is_never_better_than_the_model_s_own(metric):
    (forest,) = unrelated_scores([on_scale(metric, 0.9)], 0.002)
    tree = score_of("tree", on_scale(metric, 0.85), np.zeros(200))
    baseline = score_of("baseline", 0.5, np.zeros(200))
    verdict = verdict_of(
        [forest, tree, baseline], scorer_of(Design.plain(200), metric, margin=0.05)
    )
    assert (verdict.recommended, verdict.expected_score) == ("tree", pytest.approx(tree.value))


def test_the_expected_interval_is_the_recommended_model_s_around_the_expected_score():
    scores = unrelated_scores([0.7, 0.695, 0.69], 0.03)
    scores[1] = score_of("baseline", 0.695, scores[1].influence, 0.05)
    verdict = verdict_of(scores, scorer_of(Design.plain(200)))
    rows = 0.695 * 0.305 / 0.05**2
    assert (verdict.recommended, verdict.gain, verdict.beats_baseline) == ("baseline", 0, False)
    assert verdict.expected_score < 0.69
    assert verdict.expected_interval == pytest.approx(
        oracles.wilson(verdict.expected_score, rows, stats.norm.ppf(0.975))
    )


@BOTH_WAYS
def test_the_expected_score_stays_in_the_metric_s_range(metric):
    scores = unrelated_scores([on_scale(metric, 0.01)] * 5, 0.1)
    assert mean_expected_score(scores, scorer_of(Design.plain(200), metric)) == on_scale(metric, 0)


def test_the_seed_alone_settles_the_expected_score():
    scores = unrelated_scores([0.7] * 3, 0.02)
    scores[2] = replace(scores[2], name="baseline")
    scorer = scorer_of(Design.plain(200))
    one, same, other = (verdict_of(scores, scorer, seed=seed).expected_score for seed in (1, 1, 2))
    assert one == same != other


@BOTH_WAYS
def test_one_unit_cannot_be_resampled_and_keeps_its_score(metric):
    scores = [score_of("baseline", 0.6, np.zeros(1), math.nan)]
    assert verdict_of(scores, scorer_of(Design.plain(1), metric)).expected_score == 0.6


@pytest.mark.parametrize("influence", [math.nan, 0.01])
def test_a_model_without_an_error_does_not_stop_the_others_from_being_marked_down(influence):
    scores, scorer = unrelated_scores([0.7] * 3, 0.02), scorer_of(Design.plain(200))
    unknown = score_of("rules", 0.1, np.full(200, influence), math.nan)
    assert mean_expected_score([*scores, unknown], scorer) == mean_expected_score(scores, scorer)


def test_a_pattern_in_the_order_of_the_rows_does_not_cancel_within_the_blocks():
    halves = unrelated_scores([0.7, 0.7], 0.02, 300)
    scores = [
        replace(each, influence=np.append(each.influence, -each.influence)) for each in halves
    ]
    expected = mean_expected_score(scores, scorer_of(Design.plain(600), margin=0))
    maximum_of_two_normals = 1 / math.sqrt(math.pi)
    optimism = maximum_of_two_normals * 0.02 * math.sqrt(3 / 4)
    assert 0.7 - expected == pytest.approx(optimism, rel=0.15)


def test_accuracy_and_error_rate_expect_the_same():
    right = np.random.default_rng(0).random((3, 60)) < 0.9
    outcomes = [right_on(each) for each in right[np.argsort(-right.sum(axis=1))]]

    def expected(metric):
        scorer = scorer_of(Design.plain(60), metric)
        scores = list(map(scorer.score, ["tree", "rules", "baseline"], outcomes))
        return verdict_of(scores, scorer).expected_score

    assert expected("accuracy") < right.mean(axis=1).max() - 0.01
    assert expected("accuracy") == pytest.approx(1 - expected("error_rate"))
