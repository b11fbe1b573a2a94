import math

import numpy as np
import pytest
from scipy import stats

from terazi.evaluation.confidence_set import ConfidenceSet, tied_with_best
from terazi.evaluation.uncertainty import Design
from tests.evaluation.builders import first, right_on, score_of, scorer_of, unrelated_scores

SCORER = scorer_of(Design.plain(200))


def set_of(scores):
    return ConfidenceSet.of(scores, [], SCORER)


@pytest.mark.parametrize(("models", "dunnett"), [(4, 2.06), (6, 2.23), (10, 2.42)])
def test_unrelated_models_face_the_one_sided_value_of_dunnett_s_table(models, dunnett):
    critical = set_of(unrelated_scores([0.7] * models, 0.02)).critical
    assert critical == pytest.approx([dunnett] * models, abs=0.08)


def test_two_models_face_the_two_sided_value():
    assert set_of(unrelated_scores([0.7] * 2, 0.02)).critical == pytest.approx([1.96] * 2, abs=1e-3)


def test_copies_of_a_rival_cost_nothing():
    one, other = unrelated_scores([0.7] * 2, 0.02)
    assert set_of([one, *[other] * 9]).critical[0] == pytest.approx(1.96, abs=1e-3)


@pytest.mark.parametrize("models", [3, 12])
def test_one_of_many_equal_models_stays_95_times_in_100(models):
    observed = np.random.default_rng(1).normal(0.7, 0.02, size=(5000, models))
    kept = set_of(unrelated_scores([0.7] * models, 0.02)).members(observed)
    assert kept.mean() == pytest.approx(0.95, abs=0.01)


def test_a_model_is_dropped_by_a_rival_that_is_not_the_best_if_that_one_leads_it_clearly():
    noisy, steady = unrelated_scores([0.8, 0.79], 0.05)
    shadow = score_of("shadow", 0.78, steady.influence)
    members = set_of([noisy, steady, shadow]).members(np.array([0.8, 0.79, 0.78]))
    assert members.tolist() == [True, True, False]


@pytest.mark.parametrize(("only_best_is_right", "tied"), [(0, True), (5, True), (6, False)])
@pytest.mark.parametrize("metric", ["accuracy", "error_rate"])
def test_two_models_on_a_test_table_are_tied_as_the_sign_test_says(
    metric, only_best_is_right, tied
):
    scorer = scorer_of(Design.plain(200), metric)
    scores = [
        scorer.score("best", right_on(first(150 + only_best_is_right, 200))),
        scorer.score("other", right_on(first(150, 200))),
    ]
    assert (2 * stats.binom.cdf(0, only_best_is_right, 0.5) >= 0.05) == tied
    assert tied_with_best(scores, scorer.tests(scores), scorer) == (["other"] if tied else [])


def test_a_model_without_a_score_is_not_tied():
    scores = [SCORER.score(name, right_on(first(150, 200))) for name in "ab"]
    tests = SCORER.tests(scores)
    scores = [*scores, score_of("c", math.nan, np.zeros(200))]
    assert tied_with_best(scores, tests, SCORER) == ["b"]
