from functools import partial

import pytest

from terazi import metrics

close = partial(pytest.approx, abs=1e-6)


def test_two_identical_models_have_p_1_in_every_test():
    actual, guess, scores = list("aabbab"), list("abbbaa"), [0.1, 0.4, 0.3, 0.9, 0.2, 0.6]
    assert metrics.mcnemar_test(actual, guess, guess).p == 1
    assert metrics.delong_test(actual, scores, scores).p == 1
    assert metrics.corrected_t_test(scores, scores, test_share=0.1).p == 1
    assert metrics.friedman_test(list(zip(scores, scores, strict=True))).p == 1


def test_mcnemar_wilson_and_holm_equal_the_references(reference):
    cases = reference("significance")
    for case in cases["mcnemar_exact"]:
        first = [1] * case["only_a_correct"] + [0] * case["only_b_correct"]
        test = metrics.mcnemar_test([1] * len(first), first, [1 - each for each in first])
        assert test.p == close(case["p"])
    for case in cases["wilson"]:
        interval = metrics.wilson_interval(case["successes"], case["n"], case["confidence"])
        assert interval == close(case["interval"])
    for case in cases["holm"]:
        assert metrics.holm(case["p"]) == close(case["adjusted"])


def test_the_corrected_t_test_equals_the_reference(reference):
    for case in reference("significance")["corrected_t"]:
        test = metrics.corrected_t_test(case["a"], case["b"], test_share=1 / case["folds"])
        assert (test.difference / test.error, test.df, test.p) == close(
            (case["t"], case["df"], case["p"])
        )
        assert test.p_negligible(case["bayes"]["rope"]) == close(case["bayes"]["equivalent"])


def test_friedman_s_test_equals_the_reference(reference):
    for case in reference("significance")["friedman"]:
        for alpha, difference in case["nemenyi_cd"].items():
            test = metrics.friedman_test(case["scores"], alpha=float(alpha))
            assert test.critical_difference == close(difference)
        assert test.mean_ranks == close(case["mean_ranks"])
        assert (test.chi_square, test.p) == close((case["chi2"], case["p"]))
        assert (test.f, test.f_p) == close((case["iman_davenport_f"], case["iman_davenport_p"]))
