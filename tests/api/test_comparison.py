import numpy as np
import polars as pl
import pytest
from sklearn.compose import make_column_transformer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import PredefinedSplit, cross_val_score
from sklearn.naive_bayes import GaussianNB
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder
from sklearn.svm import SVC

import terazi
from terazi import metrics
from tests.helpers import mixed


def run(data, **options):
    result = terazi.compare(data, **{"models": ["nb"], "resampling": "cv:5"} | options).to_dict()
    return result | {"by_name": {model["name"]: model for model in result["models"]}}


def codes(result):
    return {warning["code"] for warning in result["warnings"]}


def noise(seed, rows=50, columns=200):
    random = np.random.default_rng(seed)
    return {f"x{i}": random.normal(size=rows) for i in range(columns)} | {
        "y": ["a", "b"] * (rows // 2)
    }


@pytest.mark.parametrize(
    "scheme", ["cv:5x2", "loo", "holdout:0.3", "subsample:5", "bootstrap:9", "bootstrap632:9"]
)
def test_every_scheme_gives_an_interval_and_finds_identical_models_equal(scheme):
    result = run(mixed(240), models={"one": "nb", "same": "nb"}, resampling=scheme)
    model = result["by_name"]["one"]
    assert 0.5 < model["interval"][0] < model["score"] < model["interval"][1] <= 1
    assert result["tests"][0]["p"] == 1
    assert (result["verdict"]["tied"], result["verdict"]["beats_baseline"]) == (["same"], True)


def test_the_score_is_the_mean_over_the_rounds_as_scikit_learn_finds_it(tmp_path):
    frame = mixed(100, blanks=0).select("size", "noise", "kind")
    result = terazi.compare(frame, models={"peer": GaussianNB()}, resampling="cv:5")
    result.save_predictions(tmp_path / "p.csv")
    written = pl.read_csv(tmp_path / "p.csv").sort("row")
    folds = PredefinedSplit(written["round"])
    expected = cross_val_score(GaussianNB(), frame.drop("kind").to_numpy(), frame["kind"], cv=folds)
    assert result.to_dict()["models"][0]["score"] == pytest.approx(expected.mean())
    assert metrics.accuracy(written["kind"], written["peer"]) == pytest.approx(expected.mean())


def test_a_test_table_gets_wilson_s_interval_and_mcnemar_s_test(tmp_path):
    result = terazi.compare(mixed(), models=["nb", "c45"], test=mixed(80, seed=1))
    result.save_predictions(tmp_path / "p.csv")
    written, found = pl.read_csv(tmp_path / "p.csv"), result.to_dict()
    best, test = found["models"][0], found["tests"][0]
    assert (found["data"]["rows"], written["row"].to_list()) == (120, list(range(1, 81)))
    assert best["interval"] == pytest.approx(metrics.wilson_interval(best["score"] * 80, 80))
    assert test["p"] == metrics.mcnemar_test(written["kind"], written["nb"], written["c45"]).p


def test_a_class_that_only_the_test_table_has_is_kept_and_named():
    result = run(mixed(), test=mixed(60, classes=3), resampling=None)
    assert (result["data"]["classes"], "new-class" in codes(result)) == (["a", "b", "c"], True)
    assert sum(result["models"][0]["confusion"][2]) == 20
    assert result["models"][0]["metrics"]["log_loss"] < 35


def test_leave_one_out_never_gives_the_baseline_an_auc_of_0():
    result = run(noise(0, 20, 1), resampling="loo")
    assert result["by_name"]["baseline"]["metrics"]["auc"] is None
    assert "auc-undefined" in codes(result)


def test_rounds_that_all_agree_still_give_an_interval():
    result = run({"x": [0, 0.1, 5, 5.1] * 10, "y": list("aabb") * 10})
    assert result["models"][0]["score"] == 1
    assert result["models"][0]["interval"][0] < 0.95


def test_the_632_rule_is_not_fooled_by_a_model_that_memorises_noise():
    model = run(noise(0, 200, 3), models=["knn:k=1"], resampling="bootstrap632:20")["by_name"][
        "knn:k=1"
    ]
    assert (model["train_score"], model["fit"]) == (1, "overfit")
    assert model["score"] == pytest.approx(0.5, abs=0.08)


@pytest.mark.parametrize("spec", ["knn:k=1/3/5/9", "c45:min_leaf=1/4,calibrate=isotonic"])
def test_choices_made_on_noise_leak_nothing(spec):
    scores = [
        run(noise(seed, columns=60), models=[spec])["by_name"][spec]["score"] for seed in range(4)
    ]
    assert np.mean(scores) == pytest.approx(0.5, abs=0.1)


def test_the_expected_score_of_the_best_of_many_on_noise_is_near_chance():
    models = [f"knn:k={k},distance={d}" for k in (1, 3, 5, 9) for d in ("cosine", "manhattan")]
    results = [run(noise(seed, 60, 5), models=[*models, "c45", "nb"]) for seed in range(20)]
    assert np.mean([result["models"][0]["score"] for result in results]) > 0.56
    assert np.mean([result["verdict"]["expected_score"] for result in results]) < 0.53


def test_settings_are_chosen_in_each_round_and_shown():
    spec = "knn:k=5/500"
    assert run(mixed(), models=[spec])["by_name"][spec]["choices"] == {
        "k": [{"value": "5", "rounds": 5}]
    }


def test_no_margin_lets_a_simpler_model_with_worse_probabilities_win():
    options = {"models": ["c45:max_depth=1", "nb"], "resampling": "cv:5x2", "margin": 0.2}
    verdict = run(mixed(60, seed=2, classes=3, blanks=0), **options)["verdict"]
    assert (verdict["recommended"], verdict["tied"][0]) == ("nb", "c45:max_depth=1")
    assert verdict["basis"] == "probabilities"


@pytest.mark.parametrize("aim", ["recall", "precision"])
def test_a_threshold_is_chosen_to_reach_an_aim(aim):
    frame = mixed(1500, blanks=0.3)
    assert run(frame)["by_name"]["nb"]["metrics"][aim] < 0.9
    assert run(frame, **{aim: 0.95})["by_name"]["nb"]["metrics"][aim] == pytest.approx(
        0.95, abs=0.025
    )


def test_a_cost_file_equals_the_same_costs_named(write):
    matrix = write("costs.csv", "actual,b,a\na,5,-1\nb,0,2\n")
    named = run(mixed(), costs=["a as b=5", "a as a=-1", "b as a=2"])
    assert run(mixed(), cost_file=matrix) == named
    held = named["verdict"]["cost_range"]
    assert (held["actual"], held["predicted"], held["ratio"]) == ("a", "b", 3)
    assert held["low"] < 3 < held["high"]


@pytest.mark.parametrize("method", ["sigmoid", "isotonic"])
def test_calibration_mends_overconfidence(method):
    frame = mixed(600).with_columns(**{f"copy{i}": pl.col("size") for i in range(8)})
    spec = f"nb:calibrate={method}"
    models = run(frame, target="kind", models=["nb", spec], metric="log_loss")["by_name"]
    assert models[spec]["score"] < 0.7 * models["nb"]["score"]


def test_scikit_learn_models_take_part_and_one_failure_loses_nothing_else():
    encoder = make_column_transformer((OneHotEncoder(), ["colour"]), ("passthrough", ["size"]))
    models = {
        "raw": make_pipeline(encoder, LogisticRegression()),
        "no probabilities": SVC(),
        "dotted": "sklearn.tree.DecisionTreeClassifier:max_depth=2/3",
        "broken": SVC(C=-1),
    }
    result = run(mixed(blanks=0), models=models)
    assert [result["by_name"][name]["score"] > 0.7 for name in list(models)[:3]] == [True] * 3
    assert "broken" not in result["by_name"]
    assert "model-failed" in codes(result)


def test_a_class_with_fewer_rows_than_folds_is_a_warning():
    frame = mixed().with_columns(kind=pl.Series(["c", "c"] + ["a", "b"] * 59))
    assert "small-class" in codes(run(frame))


def test_learning_curves_rise_and_a_stump_underfits():
    models = run(mixed(400, classes=4), models=["c45", "c45:max_depth=1"], learning_curves=True)[
        "by_name"
    ]
    curve = models["c45"]["learning_curve"]
    assert [point["rows"] for point in curve] == [32, 64, 128, 224, 320]
    assert curve[0]["score"] < curve[-1]["score"]
    assert models["c45:max_depth=1"]["fit"] == "underfit"


def test_german_credit_is_served_at_no_more_than_056_a_customer(tables):
    result = terazi.compare(tables / "credit-g.arff", costs={("bad", "good"): 5}).to_dict()
    scores = {model["name"]: model["score"] for model in result["models"]}
    assert scores["baseline"] == pytest.approx(0.7)
    assert scores[result["verdict"]["recommended"]] <= 0.56


@pytest.mark.parametrize("name", ["adult", "soybean"])
def test_accuracy_is_within_one_and_a_half_points_of_weka(name, tables, reference):
    weka = reference("weka")["tables"][name]
    peers = {"c45": "J48", "nb": "NaiveBayes", "knn:k=5": "IBk-5"}
    result = terazi.compare(tables / weka["file"], models=list(peers)).to_dict()
    scores = {model["name"]: model["score"] for model in result["models"]}
    for model, peer in peers.items():
        assert scores[model] >= weka["cv"][peer]["accuracy"] - 0.015
