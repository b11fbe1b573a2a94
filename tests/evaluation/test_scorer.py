import math
from itertools import combinations

import numpy as np
import pytest
from scipy import stats

from terazi.evaluation.uncertainty import Design
from terazi.metrics.policy import DecisionPolicy
from tests import oracles
from tests.evaluation.builders import (
    design_of,
    first,
    folds,
    outcomes_of,
    right_on,
    scorer_of,
)

Z = stats.norm.ppf(0.975)
ROWS = np.arange(100)
BETTER = ROWS % 20 < 16
MIXED = (ROWS % 20 > 3) & (ROWS % 20 < 17)
"""In every 20 rows, the better model alone is right on 4, and this one alone on 1."""


def pair_test(scorer, a, b):
    (test,) = scorer.tests([scorer.score("a", a), scorer.score("b", b)])
    return test


def rankers(n_rows=60):
    """The classes, and a good and a poor model's scores, with ties."""
    actual = (np.arange(n_rows) % 3 == 0).astype(int)
    noise = np.random.default_rng(0).random((2, n_rows))
    return actual, ((actual * [[0.5], [0.1]] + noise) / 1.5).round(1)


def test_accuracy_on_one_test_set_has_wilson_s_interval():
    score = scorer_of(Design.plain(100)).score("a", right_on(BETTER))
    assert score.value == pytest.approx(0.8)
    assert score.interval == pytest.approx(
        tuple(stats.binomtest(80, 100).proportion_ci(method="wilson"))
    )


def test_a_blended_score_keeps_its_value_inside_its_interval():
    score = scorer_of(Design.plain(100)).score("a", right_on(BETTER), value=0.9)
    assert score.value == 0.9
    assert score.interval == pytest.approx(oracles.wilson(0.9, 0.9 * 0.1 / (0.8 * 0.2 / 100), Z))


@pytest.mark.parametrize(
    ("metric", "rows", "lowest"),
    [("accuracy", 50, 0), ("recall", 5, 0), ("auc", 5, 0), ("kappa", 5, -1), ("mcc", 5, -1)],
)
def test_a_flawless_score_of_the_classes_rests_on_the_rarest_that_was_tested(metric, rows, lowest):
    actual = np.repeat([0, 2], [45, 5])
    scorer = scorer_of(Design.plain(50), metric, DecisionPolicy.zero_one(3, positive=2))
    score = scorer.score("a", outcomes_of(actual, scores=np.eye(3)[actual]))
    assert score.interval == pytest.approx(
        (lowest + (1 - lowest) * oracles.wilson(1, rows, Z)[0], 1)
    )


def test_the_variance_between_rounds_of_auc_is_that_of_the_rounds_own_areas():
    actual, rounds = ROWS[:80] % 2, ROWS[:80] // 20
    scores = np.random.default_rng(0).random(80) + actual * np.array([1, -0.5, 0.6, 0])[rounds]
    areas = [oracles.pair_wins(actual[rows] == 1, scores[rows]).mean() for rows in folds(80, 4)]
    scorer = scorer_of(design_of(80, folds(80, 4)), "auc")
    unsteady = outcomes_of(actual, scores=scores, rounds=rounds)
    score = scorer.score("a", unsteady)
    variance = np.var(areas, ddof=1) * (1 / 4 + 1 / 3)
    assert (score.value, score.error.size**2) == pytest.approx((np.mean(areas), variance))

    test = pair_test(scorer, unsteady, outcomes_of(actual, scores=np.zeros(80), rounds=rounds))
    difference = np.mean(areas) - 0.5
    t = difference / math.sqrt(variance + difference**2 * (1 / 80 + 1 / 60))
    assert (test.method, test.p) == (
        "corrected_t",
        pytest.approx(2 * stats.t.sf(t, score.error.df)),
    )


@pytest.mark.parametrize(("metric", "difference"), [("accuracy", 0.15), ("error_rate", -0.15)])
def test_accuracies_on_one_test_set_get_mcnemar_s_exact_test(metric, difference):
    test = pair_test(scorer_of(Design.plain(100), metric), right_on(BETTER), right_on(MIXED))
    assert (test.a, test.b, test.method) == ("a", "b", "mcnemar")
    assert (test.difference, test.p) == pytest.approx((difference, stats.binomtest(20, 25).pvalue))


@pytest.mark.parametrize("positive", [0, 1])
def test_areas_on_one_test_set_get_delong_s_test_of_the_positive_class(positive):
    actual = np.arange(60) % 3
    a, b = np.random.default_rng(0).dirichlet(np.ones(3), (2, 60))
    scorer = scorer_of(Design.plain(60), "auc", DecisionPolicy.zero_one(3, positive))
    test = pair_test(scorer, outcomes_of(actual, scores=a), outcomes_of(actual, scores=b))
    wins_a, wins_b = (oracles.pair_wins(actual == positive, each[:, positive]) for each in (a, b))
    z = (wins_a - wins_b).mean() / oracles.delong_error(wins_a - wins_b)
    assert (test.method, test.p) == ("delong", pytest.approx(2 * stats.norm.sf(abs(z))))


def test_a_mean_of_areas_has_no_exact_test():
    actual, (good, poor) = rankers()
    scorer = scorer_of(Design.plain(60), "auc", DecisionPolicy.zero_one(2))
    a, b = outcomes_of(actual, scores=good), outcomes_of(actual, scores=poor)
    assert pair_test(scorer, a, b).method == "paired_t"


def test_the_paired_test_of_mistakes_is_mcnemar_s_chi_square():
    test = pair_test(scorer_of(Design.plain(100), "cost"), right_on(BETTER), right_on(MIXED))
    assert (test.method, test.p) == (
        "paired_t",
        pytest.approx(stats.chi2.sf((20 - 5) ** 2 / 25, 1)),
    )


def test_unequal_weights_and_groups_rule_out_an_exact_test():
    def method(design, weights=None):
        a, b = right_on(BETTER, weights=weights), right_on(MIXED, weights=weights)
        return pair_test(scorer_of(design), a, b).method

    assert method(Design.plain(100), np.full(100, 2)) == "mcnemar"
    assert method(Design.plain(100), 1 + ROWS % 2) == "paired_t"
    assert method(design_of(120, [ROWS], groups=np.arange(120) // 2)) == "paired_t"


def test_folds_get_the_corrected_t_test_of_the_rows_differences():
    scorer = scorer_of(design_of(100, folds(100, 5)), margin=0.1)
    test = pair_test(scorer, right_on(BETTER), right_on(MIXED))
    lead = BETTER.astype(int) - MIXED
    error = math.sqrt((lead.var(ddof=1) + 0.15**2) * (1 / 100 + 1 / 80))
    belief = stats.t(99, loc=0.15, scale=error)
    assert (test.method, test.p) == ("corrected_t", pytest.approx(2 * stats.t.sf(0.15 / error, 99)))
    assert test.p_negligible == pytest.approx(belief.cdf(0.1) - belief.cdf(-0.1))


@pytest.mark.parametrize(("metric", "mistake"), [("accuracy", 1), ("cost", 3)])
def test_models_that_never_disagreed_might_by_one_mistake(metric, mistake):
    policy = DecisionPolicy(np.array([[0, 1.0], [5, 0]]), 1)
    scorer = scorer_of(Design.plain(100), metric, policy, margin=0.02)
    test = pair_test(scorer, right_on(BETTER), right_on(BETTER))
    assert (test.difference, test.p) == (0, 1)
    assert test.p_negligible == pytest.approx(1 - 2 * stats.norm.sf(0.02, scale=mistake / 100))


def test_rounding_is_no_difference():
    scorer, outcomes = scorer_of(design_of(100, folds(100, 5))), right_on(BETTER)
    (test,) = scorer.tests([scorer.score("a", outcomes, 1e-15), scorer.score("b", outcomes, 0)])
    assert (test.difference, test.p) == (0, 1)


@pytest.mark.parametrize("place", [0, 2, 4])
def test_holm_adjusts_the_pairs_with_the_baseline_and_the_other_pairs_apart(place):
    names = ["a", "b", "c", "d"]
    names.insert(place, "baseline")
    scorer, counts = scorer_of(Design.plain(100)), [90, 86, 81, 75, 68]
    scores = [
        scorer.score(name, right_on(first(count, 100)))
        for name, count in zip(names, counts, strict=True)
    ]
    tests = scorer.tests(scores)
    assert [(test.a, test.b) for test in tests] == list(combinations(names, 2))
    assert [test.p for test in tests] == pytest.approx(
        [2 / 2 ** (a - b) for a, b in combinations(counts, 2)]
    )
    with_baseline = [test for test in tests if "baseline" in (test.a, test.b)]
    for family in (with_baseline, [test for test in tests if test not in with_baseline]):
        assert [test.p_adjusted for test in family] == pytest.approx(
            oracles.holm([t.p for t in family])
        )
