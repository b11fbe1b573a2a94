import json

import numpy as np
import pytest

import terazi
from terazi import metrics
from terazi.learners.preparation.feature_selection import GeneticSelector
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


def best_score_on_noise(spec, n_columns):
    random = np.random.default_rng(0)
    columns = {f"x{i}": random.normal(size=50) for i in range(n_columns)} | {"y": ["a", "b"] * 25}
    models = terazi.compare(columns, models=[spec], resampling="cv:2").to_dict()["models"]
    return max(model["score"] for model in models)


def test_binning_on_noise_leaks_nothing():
    """Cuts that were chosen on all the rows would score 0.98."""
    assert best_score_on_noise("nb:discretize=mdl", 1000) < 0.66


def test_selection_on_noise_leaks_nothing(monkeypatch):
    """So short a search gains too little from a leak for the score alone to show it."""
    learn, rows_seen = GeneticSelector.learn, []

    def counting(selector, table, rows, context):
        rows_seen.append(len(rows))
        return learn(selector, table, rows, context)

    monkeypatch.setattr(GeneticSelector, "learn", counting)
    spec = "nb:select=genetic,select_population=4,select_generations=2"
    assert best_score_on_noise(spec, 60) < 0.66
    assert rows_seen == [25, 25]
