"""Settings are chosen by the rule that then decides, and an estimator's arguments are honoured."""

import json

import numpy as np
import pytest
from numpy.testing import assert_array_equal
from sklearn.pipeline import make_pipeline

import terazi
from tests.helpers import mixed

pytestmark = pytest.mark.filterwarnings("ignore::terazi.Notice")
FRAME = mixed(150)


def overlapping(rows=1200, seed=0):
    """The rare class is nowhere the likelier, so the likeliest class is a useless decision."""
    random = np.random.default_rng(seed)
    rare = random.random(rows) < 0.08
    x, y = random.normal(size=(2, rows)).round(3) + rare * 1.0
    return {"x": x, "y": y, "kind": np.where(rare, "rare", "usual")}


def entry(result, name):
    return next(each for each in result.to_dict()["models"] if each["name"] == name)


@pytest.mark.parametrize("rule", [{"threshold": 0.08}, {"recall": 0.8}])
@pytest.mark.parametrize("spec", ["knn:k=1/31", "knn", "genetic:generations=15"])
def test_a_model_that_chooses_its_settings_does_so_by_the_threshold(spec, rule):
    result = terazi.compare(
        overlapping(), models=[spec], metric="balanced_accuracy", resampling="cv:3", **rule
    )
    assert entry(result, spec)["score"] > 0.64  # the best possible is 0.76


@pytest.mark.parametrize("spec", ["knn", "knn:k=1/15", "cart", "rules", "genetic:generations=9"])
def test_a_threshold_gives_the_model_that_the_costs_it_implies_would(spec):
    table, options = overlapping(600), {"model": spec, "metric": "balanced_accuracy"}
    costs = {("rare", "usual"): 0.91, ("usual", "rare"): 0.09}
    if spec.startswith("genetic"):
        options["model"] += ",penalty=0"
    by_threshold = terazi.train(table, threshold=0.09, **options)
    by_costs = terazi.train(table, costs=costs, **options)
    assert_array_equal(by_threshold.predict_proba(table), by_costs.predict_proba(table))
    assert_array_equal(by_threshold.predict(table), by_costs.predict(table))


@pytest.mark.parametrize("spec", ["knn:k=1/15/31", "knn"])
def test_the_threshold_is_chosen_for_the_settings_that_won(spec):
    def explained(model):
        trained = terazi.train(overlapping(400), model=model, metric="f1", recall=0.7)
        return json.loads(trained.explain(format="json"))

    tuned = explained(spec)
    assert tuned["threshold"] == explained(f"knn:k={tuned['k']}")["threshold"]


def test_train_uses_an_estimator_s_costs():
    costs = {("a", "b"): 10}
    estimator = terazi.LogisticClassifier(costs=costs)
    expected = terazi.train(FRAME, model="logistic", costs=costs).predict(FRAME)
    assert (expected != terazi.train(FRAME, model="logistic").predict(FRAME)).any()
    assert_array_equal(terazi.train(FRAME, model=estimator).predict(FRAME), expected)
    assert_array_equal(terazi.train(FRAME, model=estimator, costs=costs).predict(FRAME), expected)
    with pytest.raises(terazi.InputError, match="logistic has costs of its own"):
        terazi.train(FRAME, model=estimator, costs={("a", "b"): 2})


@pytest.mark.parametrize("wrapped", [lambda model: model, make_pipeline])
def test_compare_refuses_costs_that_only_one_model_has(wrapped):
    model = wrapped(terazi.NaiveBayesClassifier(costs="a as b=10"))
    with pytest.raises(terazi.InputError, match="mine has costs of its own"):
        terazi.compare(FRAME, models={"mine": model})
    agreed = terazi.compare(
        FRAME, models={"mine": model}, costs={("a", "b"): 10}, resampling="cv:2"
    )
    assert agreed.to_dict()["costs"] == [[0, 10], [1, 0]]


def test_an_estimator_s_seed_is_used():
    def forest(seed):
        return terazi.ForestClassifier(trees=3, random_state=seed)

    def answers(**options):
        return terazi.train(FRAME, **options).predict_proba(FRAME).tolist()

    assert answers(model=forest(1)) == answers(model="forest:trees=3", seed=1)
    assert answers(model=forest(1)) != answers(model=forest(2))
    assert answers(model=forest(0), seed=2) == answers(model=forest(2))

    models = {"one": forest(1), "again": forest(1), "two": forest(2)}
    result = terazi.compare(FRAME, models=models, metric="brier", resampling="cv:3")
    one, again, two = (entry(result, name)["score"] for name in models)
    assert one == again != two


def test_a_recommended_model_keeps_the_score_that_it_was_chosen_with(tmp_path):
    result = terazi.compare(FRAME, models=["nb", "logistic"], resampling="cv:3", metric="f1")
    result.model.save(tmp_path / "m")
    verdict = result.to_dict()["verdict"]
    assert json.loads(terazi.load(tmp_path / "m").explain(format="json"))["promise"] == {
        "metric": "f1",
        "score": verdict["expected_score"],
        "interval": verdict["expected_interval"],
    }
    assert json.loads(terazi.train(FRAME, model="nb").explain(format="json"))["promise"] is None
