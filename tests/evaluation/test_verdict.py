import numpy as np
import pytest
from scipy import stats

import terazi
from tests import oracles
from tests.evaluation.scripted import compare_scripted, table_of_accuracies, table_with
from tests.helpers import mixed

RANDOM = np.random.default_rng(0)
RISK = RANDOM.beta(1, 12, 1500).clip(0.001, 0.45)
RARE = RANDOM.random(1500) < RISK


def verdict_of(table, **options):
    return compare_scripted(table, test=table, **options)["verdict"]


def test_a_model_that_ranks_well_is_recommended_though_it_never_says_yes():
    result = compare_scripted(table_with(RARE, {"ranker": RISK}), resampling="cv:5")
    verdict = result["verdict"]
    assert (verdict["best"], verdict["recommended"]) == ("baseline", "ranker")
    assert (verdict["gain"], verdict["beats_baseline"]) == (0, False)
    assert "nothing-beats-baseline" not in {warning["code"] for warning in result["warnings"]}


def test_a_model_that_ranks_backwards_or_at_random_is_not():
    table = table_with(RARE, {"backwards": 0.45 - RISK, "random": RANDOM.permutation(RISK)})
    result = compare_scripted(table, resampling="cv:5")
    assert result["verdict"]["recommended"] == "baseline"
    assert result["verdict"]["expected_score"] == pytest.approx(1 - RARE.mean())
    assert "nothing-beats-baseline" in {warning["code"] for warning in result["warnings"]}


@pytest.mark.parametrize(("each_class", "recommended"), [(2, "baseline"), (8, "flawless")])
def test_a_flawless_ranking_of_a_few_rows_proves_nothing(each_class, recommended):
    positive = np.arange(2 * each_class) % 2 == 1
    table = table_with(positive, {"flawless": np.where(positive, 0.2, 0.1)})
    assert verdict_of(table)["recommended"] == recommended


def test_on_noise_the_baseline_is_nearly_always_recommended():
    picks = []
    for seed in range(60):
        random = np.random.default_rng(seed)
        guesses = {f"m{index}": random.random(100) for index in range(5)}
        picks.append(verdict_of(table_with(random.random(100) < 0.3, guesses))["recommended"])
    assert picks.count("baseline") >= 55


def test_a_rare_and_dear_class_gets_a_model_that_finds_it():
    fraud = np.arange(3000) % 500 == 0
    table = table_with(fraud, {"finder": fraud * 1.0})
    assert verdict_of(table, costs={("yes", "no"): 100})["recommended"] == "finder"


def test_a_baseline_without_a_score_is_not_recommended():
    table = table_with(RARE, {"random": RANDOM.random(1500)})
    result = compare_scripted(table, test=table, metric="precision")
    assert result["verdict"]["recommended"] == "random"
    assert "nothing-beats-baseline" in {warning["code"] for warning in result["warnings"]}


def test_the_interval_is_the_recommended_model_s_around_the_expected_score():
    verdict = verdict_of(table_of_accuracies(200, a=0.9))
    assert (verdict["expected_score"], verdict["gain"]) == pytest.approx((0.9, 0.4))
    assert verdict["expected_interval"] == pytest.approx(
        oracles.wilson(0.9, 200, stats.norm.ppf(0.975))
    )


def two_near_models(n_rows):
    """Of each 100 rows, 6 are right only for `a` and 4 only for `b`."""
    rows = np.arange(n_rows)
    positive, place = rows % 2 == 1, rows % 100
    rights = {"a": place < 86, "b": (place >= 6) & (place < 90)}
    return table_with(
        positive, {name: np.where(right == positive, 0.9, 0.1) for name, right in rights.items()}
    )


def test_the_rows_to_settle_are_those_of_mcnemar_s_sample_size():
    by_formula = (1.96 + 0.84) ** 2 * 0.1 / 0.02**2
    # The exact test is the more cautious on few rows.
    assert by_formula <= verdict_of(two_near_models(800))["rows_to_settle"] <= 1.35 * by_formula


def test_no_rows_are_asked_for_once_it_is_settled_or_if_it_never_will_be():
    assert verdict_of(two_near_models(2000))["rows_to_settle"] is None
    assert verdict_of(table_of_accuracies(200, a=0.9, b=0.9))["rows_to_settle"] is None


def test_the_readable_model_is_named_with_what_it_gives_up():
    random = np.random.default_rng(0)
    x, y = random.normal(size=(2, 300))
    table = {"x": x, "y": y, "kind": np.where(x * y > 0, "same", "apart")}
    result = terazi.compare(table, models=["knn", "logistic", "nb"], resampling="cv:3").to_dict()
    scores = {model["name"]: model["score"] for model in result["models"]}
    readable = result["verdict"]["readable"]
    assert result["verdict"]["recommended"] == "knn"
    assert readable["name"] in ("logistic", "nb")
    assert readable["behind"] == pytest.approx(scores["knn"] - scores[readable["name"]])


@pytest.mark.parametrize(
    ("model", "readable"), [("nb", {"name": "nb", "behind": 0}), ("knn", None)]
)
def test_the_readable_model_may_be_the_recommended_one_or_none(model, readable):
    result = terazi.compare(mixed(), models=[model], resampling="cv:3").to_dict()
    assert result["verdict"]["readable"] == readable


def test_leave_one_out_does_not_let_noise_beat_a_baseline_of_even_classes():
    table = {"x": np.random.default_rng(0).normal(size=60), "y": ["a", "b"] * 30}
    result = terazi.compare(table, models=["nb"], resampling="loo").to_dict()
    assert {model["name"]: model["score"] for model in result["models"]}["baseline"] == 0.5
    assert result["verdict"]["recommended"] == "baseline"


def test_leave_one_out_still_finds_a_model_that_only_ranks_well():
    table = table_with(RARE[:300], {"ranker": np.where(RARE[:300], 0.3, 0.1)})
    assert compare_scripted(table, resampling="loo")["verdict"]["recommended"] == "ranker"


@pytest.mark.parametrize(("model", "widening"), [("c45", 2.5), ("nb", 1)])
def test_leave_one_out_widens_the_interval_of_a_model_that_one_row_can_reshape(model, widening):
    result = terazi.compare(mixed(100), models=[model], resampling="loo").to_dict()
    found = next(each for each in result["models"] if each["name"] == model)
    rows = 99 / (1 + 100 / 99) / widening
    assert found["interval"] == pytest.approx(
        oracles.wilson(found["score"], rows, stats.t.ppf(0.975, 99)), abs=0.002
    )
