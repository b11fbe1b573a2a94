import math

import numpy as np
import pytest
from scipy import stats

from terazi.metrics import significance
from tests import oracles


def test_critical_values_are_those_of_the_printed_tables():
    assert significance.critical_value(0.95) == pytest.approx(1.960, abs=5e-4)
    assert significance.critical_value(0.99, df=5) == pytest.approx(4.032, abs=5e-4)


@pytest.mark.parametrize("n", [1, 7, 20, 33])
def test_wilson_s_interval_solves_the_score_test(n):
    for share in np.arange(n + 1) / n:
        low, high = significance.wilson(share, n, 1.96)
        assert (low, high) == pytest.approx(oracles.wilson(share, n, 1.96))


def test_rounding_never_takes_wilson_s_interval_past_0_or_1():
    ends = [significance.wilson(share, n, 1.96) for share in (0, 1) for n in range(1, 200)]
    assert (np.min(ends), np.max(ends)) == (0, 1)


@pytest.mark.parametrize("shift", [-0.5, 0.8])
def test_the_p_of_a_difference_is_student_s(shift):
    sample = np.random.default_rng(0).normal(shift, size=8)
    p = significance.two_sided_p(sample.mean(), stats.sem(sample), df=7)
    assert p == pytest.approx(stats.ttest_1samp(sample, 0).pvalue)


def test_the_chance_of_a_negligible_difference_is_student_s_mass_within_the_margin():
    belief = stats.t(6, loc=0.03, scale=0.02)
    expected = belief.cdf(0.01) - belief.cdf(-0.01)
    assert significance.probability_within(0.01, 0.03, 0.02, 6) == pytest.approx(expected)


def test_without_an_error_a_difference_is_certain():
    assert [significance.two_sided_p(each, 0) for each in (0, 0.1, -0.1)] == [1, 0, 0]
    differences = (0, 0.01, 0.02, -0.02)
    assert [significance.probability_within(0.01, each, 0, 6) for each in differences] == [
        1,
        1,
        0,
        0,
    ]


@pytest.mark.parametrize("seed", range(10))
def test_holm_s_adjustment_follows_its_definition(seed):
    p_values = (np.random.default_rng(seed).random(seed) ** 2).round(2)
    assert significance.holm(p_values) == pytest.approx(oracles.holm(p_values))


def test_an_undefined_p_stays_so_and_does_not_count_in_the_family():
    assert significance.holm([0.04, math.nan, 0.01]) == pytest.approx(
        [0.04, math.nan, 0.02], nan_ok=True
    )


def test_mcnemar_s_test_is_the_sign_test_of_the_disagreements():
    assert significance.mcnemar(0, 0) == 1
    for only_first in range(9):
        for only_second in range(1, 9):
            p = significance.mcnemar(only_first, only_second)
            assert p == pytest.approx(stats.binomtest(only_first, only_first + only_second).pvalue)
            assert p <= 1
