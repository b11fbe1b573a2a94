"""The ensemble inside a comparison."""

import pickle
from dataclasses import replace

import numpy as np
import polars as pl
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import terazi
from terazi.data.resampling.schemes import resample
from terazi.evaluation.ensembling import drawn_ensembles, mixed_rounds
from terazi.evaluation.job import Job
from terazi.evaluation.run import Run
from terazi.evaluation.workers import Workers
from terazi.learners.bayes.naive import NaiveBayes
from terazi.learners.specs import learner_for
from tests.helpers import context_for, mixed, table_of

pytestmark = pytest.mark.filterwarnings("ignore::terazi.Notice")
FRAME = mixed(150)
MODELS = ["nb", "c45", "logistic", "ensemble"]


def entry(result, name="ensemble"):
    return next(each for each in result.to_dict()["models"] if each["name"] == name)


@pytest.mark.parametrize("scheme", ["cv:5", "cv:3x3", "subsample:4", "bootstrap:4", "loo", "time"])
def test_the_classes_of_a_round_s_rows_have_no_say_in_its_weights(scheme):
    table = table_of(FRAME.head(80))
    if scheme == "time":
        table, scheme = replace(table, times=np.arange(80.0)), "cv:4"
    learners = {name: learner_for(name) for name in ["baseline", *MODELS]}
    job = Job(table, resample(table, scheme, 0), learners, context_for(table))
    mixture, splits = drawn_ensembles(job)["ensemble"], job.resampling.splits
    results = Run(job, Workers()).execute().results

    def round_1_with_flipped(rows):
        def flipped(rounds):
            actual = rounds.held_out.actual ^ np.isin(splits.test_rows, rows)
            return replace(rounds, held_out=replace(rounds.held_out, actual=actual))

        mixed_outcomes = mixed_rounds(job, mixture, {n: flipped(r) for n, r in results.items()})[0]
        return mixed_outcomes.held_out.probabilities[splits.rounds == 1]

    own = splits.test(1)
    silent = own if table.times is None else table.all_rows[own.min() :]
    assert_array_equal(round_1_with_flipped(silent), round_1_with_flipped([]))
    others = np.setdiff1d(table.all_rows, silent)
    assert not np.allclose(round_1_with_flipped(others), round_1_with_flipped([]))


def test_it_costs_no_fit(monkeypatch):
    fits, learn = [], NaiveBayes.learn
    monkeypatch.setattr(NaiveBayes, "learn", lambda *given: fits.append(1) or learn(*given))
    terazi.compare(FRAME, models=MODELS, resampling="cv:4")
    assert len(fits) == 4


def test_a_test_table_has_no_say_at_all(tmp_path):
    def predictions(test):
        terazi.compare(FRAME, models=MODELS, test=test).save_predictions(tmp_path / "p.csv")
        return pl.read_csv(tmp_path / "p.csv")["ensemble p(a)"].to_numpy()

    test = mixed(60, seed=1)
    assert_array_equal(predictions(test), predictions(test.with_columns(test["kind"].reverse())))


def test_members_are_the_other_models_that_keep_no_rows_and_can_be_a_query():
    others = ["knn", "tan", "sklearn.naive_bayes.GaussianNB"]
    result = terazi.compare(FRAME, models=[*others, *MODELS], resampling="cv:3")
    members = entry(result)["members"]
    assert members.keys() <= {"nb", "c45", "logistic"}
    assert sum(members.values()) == pytest.approx(1)
    assert "members" not in entry(result, "nb")

    spec = "ensemble:members=knn+tan"
    named = terazi.compare(FRAME, models=["knn", "tan", "nb", spec], resampling="cv:3")
    assert entry(named, spec)["members"].keys() <= {"knn", "tan"}


def test_the_model_that_is_saved_has_the_weights_that_were_reported(tmp_path):
    random = np.random.default_rng(0)
    x, y, z = random.normal(size=(3, 900))
    signal = 2 * x + 4 * ((y > 0) ^ (z > 0)) - 2 + random.logistic(size=900)
    frame = {"x": x, "y": y, "z": z, "kind": np.where(signal > 0, "p", "q")}
    models = ["logistic", "id3:max_depth=6,min_leaf=10", "ensemble"]
    result = terazi.compare(frame, models=models, metric="brier", margin=0, resampling="cv:5")
    result.model.save(tmp_path / "m")
    members = entry(result)["members"]
    mean = sum(w * terazi.train(frame, model=m).predict_proba(frame) for m, w in members.items())
    assert result.model.name == "ensemble"
    assert_allclose(terazi.load(tmp_path / "m").predict_proba(frame), mean)
    assert "ensemble is the weighted mean of" in " ".join(repr(result).split())


def test_its_threshold_reaches_the_recall():
    result = terazi.compare(mixed(600), models=MODELS, recall=0.95, resampling="cv:5")
    assert entry(result)["metrics"]["recall"] == pytest.approx(0.95, abs=0.02)


@pytest.mark.parametrize(
    "spec",
    [
        "boost:leaves=2/8,trees=20",
        "boost:trees=20,calibrate=sigmoid",
        "additive:pairs=0/2",
        "additive:calibrate=isotonic",
        "ensemble:members=nb+c45/logistic+c45",
        "ensemble:members=nb+c45,calibrate=sigmoid",
    ],
)
def test_the_strong_models_tune_and_calibrate_and_still_save(spec, tmp_path):
    result = terazi.compare(FRAME, models=[spec], resampling="holdout:0.3", importance=True)
    result.model.save(tmp_path / "m")
    assert entry(result, spec)["score"] > 0.7
    assert terazi.load(tmp_path / "m").explain() == result.model.explain()


def test_further_measurements_and_a_copy_use_the_settled_ensemble():
    result = terazi.compare(FRAME, models=MODELS, resampling="cv:3", learning_curves=True)
    assert len(entry(result)["learning_curve"]) == 5
    assert pickle.loads(pickle.dumps(result)).to_dict() == result.to_dict()
