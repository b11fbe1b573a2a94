import math

import numpy as np
import pytest
from scipy import stats

from terazi.evaluation.uncertainty import Design, StandardError
from tests import oracles
from tests.evaluation.builders import design_of, first, folds, influence_on_mean

Z = stats.norm.ppf(0.975)
STEADY = np.tile(first(15, 20), 5)
"""100 rows, of which each of five folds gets 75% right."""


def error_of(design, influence):
    return design.error(design.sums(influence), rows_a_term=1)


def figures(error):
    return error.size**2, error.df, error.rows


@pytest.mark.parametrize("right", [95, 70])
def test_a_corrected_score_rests_on_the_same_rows_as_the_measured_one(right):
    error = StandardError(math.sqrt(0.95 * 0.05 / 100), math.inf, 100)
    wilson = stats.binomtest(right, 100).proportion_ci(method="wilson")
    assert error.interval(0.95, (0, 1), right / 100) == pytest.approx(tuple(wilson))


def test_an_interval_is_wilson_s_over_the_rows_that_the_error_is_worth_with_student_s_t():
    error = StandardError(math.sqrt(0.8 * 0.2 / 40), df=7, rows=500)
    assert error.interval(0.8, (0, 1)) == pytest.approx(
        oracles.wilson(0.8, 40, stats.t.ppf(0.975, 7))
    )


def test_an_interval_moves_and_stretches_with_the_metric_s_range():
    error = StandardError(5 * math.sqrt(0.8 * 0.2 / 40), math.inf, 500)
    assert error.interval(2, (-2, 3)) == pytest.approx(5 * np.array(oracles.wilson(0.8, 40, Z)) - 2)


@pytest.mark.parametrize(("value", "size"), [(1, 0), (0, 0), (0.5, 0), (1, 0.1)])
def test_a_score_without_spread_rests_on_the_rows_tested(value, size):
    interval = StandardError(size, math.inf, 30).interval(value, (0, 1))
    assert interval == pytest.approx(oracles.wilson(value, 30, Z))


def test_an_interval_holds_a_score_that_is_outside_the_range():
    error = StandardError(0.1, math.inf, 30)
    assert error.interval(1.2, (0, 1)) == pytest.approx((oracles.wilson(1, 30, Z)[0], 1.2))
    assert error.interval(-0.2, (0, 1)) == pytest.approx((-0.2, oracles.wilson(0, 30, Z)[1]))


def test_a_range_of_one_value_is_its_own_interval():
    assert StandardError(0, math.inf, 30).interval(2, (2, 2)) == (2, 2)


@pytest.mark.parametrize("bounds", [(0, 1), (0, math.inf)])
@pytest.mark.parametrize(
    ("value", "size", "df"), [(math.nan, 0.1, 9), (0.5, math.nan, 9), (0.5, 0.1, math.nan)]
)
def test_an_undefined_score_or_error_has_no_interval(value, size, df, bounds):
    assert np.isnan(StandardError(size, df, 30).interval(value, bounds)).all()


@pytest.mark.parametrize("centre", [0.5, 0.7])
def test_without_a_top_the_interval_is_normal_on_a_log_scale(centre):
    interval = StandardError(0.05, math.inf, 100).interval(0.5, (0, math.inf), centre)
    assert np.log(interval) == pytest.approx(
        stats.norm.interval(0.95, math.log(centre), 0.05 / 0.5)
    )


def test_a_loss_of_zero_may_still_be_a_few_mistakes_in_the_rows_tested():
    assert StandardError(0, math.inf, 50).interval(0, (0, math.inf)) == pytest.approx(
        (0, Z**2 / 50)
    )


def test_a_huge_error_on_a_tiny_loss_does_not_overflow():
    interval = StandardError(1e3, math.inf, 50).interval(0.01, (0, math.inf))
    assert np.log(np.array(interval) / 0.01) == pytest.approx([-10, 10])


@pytest.mark.parametrize("design", [Design.plain(40), design_of(100, [range(60, 100)])])
def test_one_test_of_one_model_has_the_binomial_variance(design):
    error = error_of(design, influence_on_mean(first(30, 40)))
    assert figures(error) == pytest.approx((0.75 * 0.25 / 40, math.inf, 40))


@pytest.mark.parametrize("repeats", [1, 3])
def test_folds_get_nadeau_and_bengio_s_correction_and_repeats_are_no_new_evidence(repeats):
    design = design_of(100, folds(100, 5, repeats))
    error = error_of(design, influence_on_mean(np.tile(STEADY, repeats)))
    correction = 1 / 100 + 1 / 80
    assert figures(error) == pytest.approx((STEADY.var(ddof=1) * correction, 99, 1 / correction))


def test_a_row_that_is_tested_twice_counts_by_its_mean():
    again = np.roll(STEADY, 3)
    error = error_of(design_of(100, folds(100, 5, 2)), influence_on_mean(np.append(STEADY, again)))
    row_means = np.mean([STEADY, again], axis=0)
    assert error.size**2 == pytest.approx(row_means.var(ddof=1) * (1 / 100 + 1 / 80))


def test_only_different_rows_count_as_tested_or_trained_on():
    tests = [range(60, 80), range(80, 100)]
    design = design_of(100, tests, training=lambda _: np.repeat(np.arange(25), 4))
    error = error_of(design, influence_on_mean(STEADY[:40]))
    assert error.size**2 == pytest.approx(STEADY[:40].var(ddof=1) * (1 / 40 + 1 / 25))


@pytest.mark.parametrize("repeats", [1, 2])
def test_rounds_that_disagree_more_than_their_rows_explain_set_the_variance(repeats):
    counts = [20, 8, 17, 11, 19]
    right = np.concatenate([first(count, 20) for count in counts])
    design = design_of(100, folds(100, 5, repeats))
    error = error_of(design, influence_on_mean(np.tile(right, repeats)))

    between_rounds = np.var(np.tile(counts, repeats) / 20, ddof=1)
    assert error.size**2 == pytest.approx(between_rounds * (1 / 5 + 20 / 80))
    # Satterthwaite's degrees of freedom, of the rows' part and what the rounds add to it.
    total, of_rows = between_rounds / 5, right.var(ddof=1) / 100
    assert error.df == pytest.approx(
        total**2 / (of_rows**2 / 99 + (total - of_rows) ** 2 / (5 * repeats - 1))
    )


def test_rounds_count_by_their_weight():
    right = np.concatenate([first(9, 10), first(6, 30), first(19, 20)])
    weights = np.repeat([4.0, 1.0, 0.5], [10, 30, 20])
    design = design_of(60, [range(10), range(10, 40), range(40, 60)], weights=weights)
    between_rounds = np.cov([0.9, 0.2, 0.95], aweights=[40, 30, 10], ddof=0) / (3 - 1)
    error = error_of(design, influence_on_mean(right, weights))
    assert error.size**2 == pytest.approx(between_rounds * (1 + 60 / 40))


def test_many_rounds_give_no_more_degrees_of_freedom_than_the_rows_have():
    values = np.tile([1.3, 1.3, -0.7, -0.7, 0.7, 0.7, -1.3, -1.3], 5)
    error = error_of(design_of(4, folds(4, 2, 10)), influence_on_mean(values))
    between_rounds = values.reshape(20, 2).mean(axis=1).var(ddof=1)
    assert (error.size**2, error.df) == pytest.approx((between_rounds * (1 / 2 + 1), 3))


def test_groups_are_the_units_of_evidence():
    counts = np.array([5, 0, 4, 5, 1, 3])
    design = design_of(50, [range(20, 50)], groups=np.arange(50) // 5)
    error = error_of(design, influence_on_mean(np.concatenate([first(each, 5) for each in counts])))
    assert figures(error) == pytest.approx((stats.sem(counts / 5) ** 2, 5, 6))


def test_one_group_gives_no_error_and_two_do():
    influence = influence_on_mean(first(5, 10))
    one, two = (design_of(20, [range(10)], groups=np.arange(20) // size) for size in (10, 5))
    assert math.isnan(error_of(one, influence).size)
    assert error_of(two, influence).size == pytest.approx(stats.sem([1, 0]))
