"""That `terazi.compare` puts the statistics together as the manual says."""

import numpy as np
import polars as pl
import pytest
from scipy import stats

import terazi
from tests import oracles
from tests.evaluation.scripted import Scripted, compare_scripted, table_of_accuracies, table_with
from tests.helpers import mixed

FOUR_MODELS = table_of_accuracies(200, c=0.7, a=0.9, d=0.62, b=0.87)


def by_name(result):
    return {model["name"]: model for model in result["models"]}


@pytest.mark.parametrize("metric", ["accuracy", "error_rate"])
def test_the_order_the_adjustment_and_the_verdict_follow_from_the_scores_and_tests(metric):
    result = compare_scripted(FOUR_MODELS, metric=metric, resampling="cv:5")
    assert list(by_name(result)) == ["a", "b", "c", "d", "baseline"]
    for with_baseline, size in [(True, 4), (False, 6)]:
        family = [test for test in result["tests"] if (test["b"] == "baseline") == with_baseline]
        raw, adjusted = ([test[key] for test in family] for key in ("p", "p_adjusted"))
        assert len(family) == size
        assert adjusted == pytest.approx(oracles.holm(raw))
        assert adjusted != pytest.approx(raw)
    verdict = result["verdict"]
    assert (verdict["best"], list(verdict["tied"]), verdict["recommended"]) == ("a", ["b"], "a")
    assert (verdict["gain"], verdict["beats_baseline"]) == (pytest.approx(0.4), True)


class Unsteady(Scripted):
    """Turns its answers round when it was not trained on the only row with a 1."""

    def fit(self, features, labels):
        self.upright_ = np.max(features) == 1
        return super().fit(features, labels)

    def predict_proba(self, features):
        return super().predict_proba(features)[:, :: 1 if self.upright_ else -1]


@pytest.mark.parametrize(("model", "rounds_disagree"), [(Scripted(), False), (Unsteady(), True)])
def test_the_interval_follows_from_the_saved_predictions(model, rounds_disagree, tmp_path):
    # Every "no" is missed, so the stratified folds of a steady model all score the same.
    table = table_with(np.arange(120) >= 40, {"x": np.linspace(0.6, 1, 120)})
    result = terazi.compare(table, models={"m": model}, resampling="cv:4x2", jobs=1)
    result.save_predictions(tmp_path / "held out.csv")
    saved = pl.read_csv(tmp_path / "held out.csv").with_columns(
        right=pl.col("m") == pl.col("truth")
    )
    of_rows, of_rounds = (
        saved.group_by(key).agg(pl.mean("right"))["right"].var() / count
        for key, count in [("row", 120), ("round", 4)]
    )
    assert (of_rounds > of_rows) == rounds_disagree
    variance = max(of_rows, of_rounds)
    df = min(119, variance**2 / (of_rows**2 / 119 + (variance - of_rows) ** 2 / 7))
    accuracy = saved["right"].mean()
    worth = accuracy * (1 - accuracy) / (variance * (1 + 120 / 90))

    entry = by_name(result.to_dict())["m"]
    assert entry["score"] == pytest.approx(accuracy)
    assert entry["interval"] == pytest.approx(
        oracles.wilson(accuracy, worth, stats.t.ppf(0.975, df))
    )
    assert np.sum(entry["confusion"]) == pytest.approx(120)


def test_of_equal_scores_the_simpler_model_comes_first():
    table = {"x": ["a", "b"] * 20, "y": ["no", "yes"] * 20}
    result = terazi.compare(table, models=["tan", "nb"], resampling="cv:2", jobs=1).to_dict()
    assert [model["score"] for model in result["models"]] == [1, 1, 0.5]
    assert list(by_name(result)) == ["nb", "tan", "baseline"]


def test_scores_that_differ_only_by_rounding_are_equal():
    table = table_of_accuracies(40, a=1)
    table["a"] = 0.5 + (table["a"] - 0.5) * 1e-14
    result = compare_scripted(table, metric="brier", resampling="cv:2")
    assert by_name(result)["a"]["score"] < by_name(result)["baseline"]["score"]
    assert result["verdict"]["best"] == "baseline"


def test_an_undefined_score_comes_last_and_has_no_fit():
    result = compare_scripted(table_of_accuracies(40, a=0.2), metric="mcc", resampling="cv:2")
    assert list(by_name(result)) == ["a", "baseline"]
    assert by_name(result)["baseline"]["fit"] is None


@pytest.mark.parametrize(
    ("options", "margin"),
    [({}, 0.01), ({"costs": {("yes", "no"): 5}}, 0.03), ({"margin": 0}, 0), ({"margin": 0.2}, 0.2)],
)
def test_the_margin_is_a_hundredth_of_a_mistake_unless_it_is_given(options, margin):
    result = compare_scripted(table_of_accuracies(40, a=0.8), resampling="cv:2", **options)
    assert result["margin"] == pytest.approx(margin)


def test_the_seed_reaches_the_correction_for_choosing():
    random, positive = np.random.default_rng(0), np.arange(200) % 2 == 1
    rights = {name: random.random(200) < share for name, share in (("a", 0.85), ("b", 0.78))}
    table = table_with(
        positive, {name: np.where(right == positive, 0.8, 0.2) for name, right in rights.items()}
    )
    one, other = (compare_scripted(table, test=table, seed=seed)["verdict"] for seed in (1, 2))
    assert one["expected_score"] != other["expected_score"]


def test_only_bootstrap632_blends_the_training_score_in():
    plain, blended = (
        by_name(terazi.compare(mixed(80), models=["nb"], resampling=spec, jobs=1).to_dict())["nb"]
        for spec in ("bootstrap:5", "bootstrap632:5")
    )
    held_out, training = plain["score"], blended["train_score"]
    assert held_out == pytest.approx(np.trace(plain["confusion"]) / np.sum(plain["confusion"]))
    assert training > held_out + 0.01
    # The held-out score's weight is 0.632 and more, the more the model overfits.
    assert 0.632 < (training - blended["score"]) / (training - held_out) < 0.8
    assert blended["metrics"]["accuracy"] == blended["score"]


@pytest.mark.parametrize(
    "options",
    [
        {"metric": "accuracy"},
        {"metric": "error_rate"},
        {"costs": {("yes", "no"): 10, ("no", "yes"): 10}},
    ],
    ids=["accuracy", "error rate", "cost"],
)
@pytest.mark.parametrize(
    ("test_rows", "best", "models"),
    [
        # On many rows the intervals are narrow, and the gaps of 2 and 5 points decide.
        (
            4000,
            0.9,
            [
                (0.875, 0.87, "underfit"),
                (0.885, 0.87, "fit"),
                (0.895, 0.85, "fit"),
                (0.905, 0.85, "overfit"),
            ],
        ),
        # On 50 rows the intervals decide: 80% reaches down to 67%, and 60% up to 72.4%.
        (
            50,
            0.8,
            [
                (0.66, 0.6, "underfit"),
                (0.68, 0.6, "fit"),
                (0.72, 0.6, "fit"),
                (0.73, 0.6, "overfit"),
            ],
        ),
        # Nothing is far from the best, but one model learned no more than the baseline.
        (50, 0.54, [(0.5, 0.5, "underfit"), (0.51, 0.5, "fit")]),
    ],
)
def test_fit_labels(test_rows, best, models, options):
    training, held_out, labels = (
        {f"m{index}": value for index, value in enumerate(column)}
        for column in zip(*models, strict=True)
    )
    result = compare_scripted(
        table_of_accuracies(200, best=best, **training),
        test=table_of_accuracies(test_rows, best=best, **held_out),
        **options,
    )
    fits = {name: model["fit"] for name, model in by_name(result).items()}
    assert fits == labels | {"best": "fit", "baseline": "underfit"}
