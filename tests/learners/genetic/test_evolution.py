import json

import numpy as np
import pytest

import terazi
from terazi import metrics
from tests.helpers import mixed


def facts(model):
    return json.loads(model.explain(format="json"))


def test_a_planted_rule_is_found_and_fitness_never_falls():
    frame = mixed(400, blanks=0)
    frame = frame.with_columns(kind=(frame["colour"] == "red") & (frame["count"] > 2))
    model = terazi.train(frame, model="genetic")
    assert model.predict(frame).tolist() == frame["kind"].to_list()
    assert len(facts(model)["rules"]) <= 3
    assert len(facts(model)["fitness"]) == 100
    assert (np.diff(facts(model)["fitness"]) >= 0).all()


@pytest.mark.parametrize("metric", ["accuracy", "cost", "mcc", "auc"])
def test_fitness_is_the_user_s_metric(metric):
    frame, costs = mixed(200), {("a", "b"): 4}
    model = terazi.train(
        frame, model="genetic:penalty=0,generations=5,population=20", metric=metric, costs=costs
    )
    pair = frame["kind"], model.predict(frame)
    expected = {
        "accuracy": metrics.accuracy(*pair),
        "cost": -metrics.mean_cost(*pair, costs),
        "mcc": metrics.mcc(*pair),
        "auc": metrics.roc_auc(frame["kind"], model.predict_proba(frame)),
    }
    assert facts(model)["fitness"][-1] == pytest.approx(expected[metric])


def test_selection_keeps_the_useful_columns_and_importance_finds_them():
    model = terazi.train(mixed(300, blanks=0), model="knn:k=5,select=genetic")
    assert (
        {"size", "colour"}
        <= set(facts(model)["selected"])
        != {"size", "colour", "noise", "count", "shape"}
    )
    assert list(model.importance(mixed(300, 1, blanks=0)))[:2] == ["size", "colour"]
    found = terazi.compare(mixed(300), models=["nb"], resampling="cv:3", importance=True).to_dict()[
        "importance"
    ]
    assert [each["column"] for each in found[:2]] == ["size", "colour"]


@pytest.mark.parametrize(
    "spec", ["nb:select=genetic,select_population=4,select_generations=2", "nb:discretize=mdl"]
)
def test_selection_and_binning_on_noise_leak_nothing(spec):
    random = np.random.default_rng(0)
    columns = {f"x{i}": random.normal(size=50) for i in range(1000)} | {"y": ["a", "b"] * 25}
    models = terazi.compare(columns, models=[spec], resampling="cv:2").to_dict()["models"]
    assert max(model["score"] for model in models) < 0.66
