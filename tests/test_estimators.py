import pickle

import pandas as pd
import pytest
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.utils.estimator_checks import check_estimator

import terazi
from tests.helpers import mixed

NAMES = [name for name in terazi.__all__ if name.endswith(("Classifier", "Regressor"))]
QUICK = {
    "ForestClassifier": {"trees": 5},
    "GeneticRulesClassifier": {"population": 30, "generations": 15},
}
WEIGHTS = "check_sample_weight_equivalence_on_dense_data"
DRAWS_ROWS = "Its random draws over rows differ between a weighted row and copies of it."
COUNTS_ROWS = "k counts rows, whose weights only scale their votes."
EXPECTED_FAILURES = {
    **dict.fromkeys(["CARTClassifier", "ForestClassifier", "GeneticRulesClassifier"], DRAWS_ROWS),
    **dict.fromkeys(["NeuralNetClassifier", "PerceptronClassifier"], DRAWS_ROWS),
    **dict.fromkeys(["KNNClassifier", "KNNRegressor", "CaseBasedClassifier"], COUNTS_ROWS),
    **dict.fromkeys(["AdditiveClassifier", "BoostClassifier", "EnsembleClassifier"], DRAWS_ROWS),
}


def estimator(name):
    return getattr(terazi, name)(**QUICK.get(name, {}))


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("name", NAMES)
def test_scikit_learn_s_own_checks(name):
    expected = {WEIGHTS: EXPECTED_FAILURES[name]} if name in EXPECTED_FAILURES else None
    results = check_estimator(estimator(name), expected_failed_checks=expected, on_fail=None)
    assert len(results) > 40
    assert not [
        (each["check_name"], each["exception"]) for each in results if each["status"] == "failed"
    ]


@pytest.mark.parametrize("name", [name for name in NAMES if name != "KNNRegressor"])
def test_raw_frames_of_either_kind_give_the_same_answers_and_pickle(name):
    polars = mixed()
    pandas = pd.DataFrame(polars.to_dict(as_series=False)).astype({"colour": "category"})
    first = estimator(name).fit(polars.drop("kind"), polars["kind"])
    second = pickle.loads(
        pickle.dumps(estimator(name).fit(pandas.drop(columns="kind"), pandas["kind"]))
    )
    assert first.predict(polars).tolist() == second.predict(pandas).tolist()
    assert first.predict(polars).tolist() == first.model_.predict(polars).tolist()


def test_they_work_in_pipelines_searches_and_comparisons():
    frame = pd.DataFrame(mixed(200).to_dict(as_series=False))
    X, y = frame.drop(columns="kind"), frame["kind"]
    search = GridSearchCV(
        make_pipeline(terazi.C45Classifier()), {"c45classifier__min_leaf": [5, 500]}, cv=3
    )
    assert search.fit(X, y).best_params_ == {"c45classifier__min_leaf": 5}
    assert cross_val_score(terazi.NaiveBayesClassifier(), X, y).mean() > 0.75
    result = terazi.compare(
        frame, models=[terazi.KNNClassifier(k=3), search], resampling="cv:3"
    ).to_dict()
    assert {model["name"] for model in result["models"]} == {"knn:k=3", "GridSearchCV", "baseline"}
