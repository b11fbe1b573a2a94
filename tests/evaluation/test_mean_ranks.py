import math

import numpy as np
import pytest
from scipy import stats

from terazi.evaluation.mean_ranks import MeanRanks
from terazi.metrics.catalog import METRICS


def ranks_of(lines, metric="accuracy"):
    """A line of scores for each table, of the models a, b and c. The baseline is not ranked."""
    scores = {
        f"table {index}": {"baseline": 0.75, **dict(zip("abc", line, strict=True))}
        for index, line in enumerate(lines)
    }
    return MeanRanks(METRICS[metric], scores, list("abc"))


@pytest.mark.parametrize(("metric", "order"), [("accuracy", "bca"), ("error_rate", "acb")])
def test_the_best_model_has_rank_1_and_comes_first(metric, order):
    ranks = ranks_of([[0.7, 0.9, 0.8]] * 2, metric)
    assert list(ranks.mean_ranks.items()) == list(zip(order, [1, 2, 3], strict=True))
    assert ranks.verdict.best == order[0]


@pytest.mark.parametrize("metric", ["mcc", "log_loss"])
def test_scores_equal_but_for_rounding_share_a_rank_and_an_undefined_one_is_last(metric):
    below_zero = METRICS[metric].sign * -np.array([math.nan, 0.1 + 0.2, 0.3])
    assert ranks_of([below_zero] * 2, metric).mean_ranks == {"b": 1.5, "c": 1.5, "a": 3}


def test_the_test_is_friedman_s_with_nemenyi_s_critical_difference():
    scores = np.random.default_rng(0).random((12, 3)).round(1)
    test = ranks_of(scores).test
    assert (test.chi_square, test.p) == pytest.approx(tuple(stats.friedmanchisquare(*scores.T)))
    # Demšar (2006), table 5: q is 2.343 for three models at 5%.
    assert test.critical_difference == pytest.approx(2.343 * math.sqrt(2 / 12), abs=1e-3)


def test_models_are_tied_with_the_best_within_the_critical_difference():
    ranks = ranks_of([[0.9, 0.8, 0.7]] * 6)
    assert 1 < ranks.test.critical_difference < 2
    assert ranks.verdict.tied == ("b",)
    assert [ranks.differ(*pair) for pair in ("ac", "ca", "bc")] == [True, True, False]


def test_no_pair_differs_unless_friedman_s_test_finds_a_difference():
    lines = [[3, 2, 1]] * 17 + [[1, 2, 3]] * 5
    ranks = ranks_of(lines + [[3, 2, 1], [1, 2, 3]] * 15)
    assert ranks.mean_ranks["c"] - ranks.mean_ranks["a"] > ranks.test.critical_difference
    assert ranks.test.p > 0.05
    assert ranks.verdict.tied == ("b", "c")
