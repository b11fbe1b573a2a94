"""Inside scikit-learn's pipelines, searches, ensembles and inspection tools."""

import numpy as np
import pytest
import scipy
import sklearn
from joblib import parallel_config
from matplotlib.figure import Figure
from sklearn import ensemble, inspection, metrics, model_selection
from sklearn.calibration import CalibratedClassifierCV
from sklearn.compose import make_column_transformer
from sklearn.experimental import enable_halving_search_cv  # noqa: F401
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler

import terazi
from tests.estimators.helpers import pandas_rows

pytestmark = pytest.mark.filterwarnings("error::terazi.Notice")
X, y = pandas_rows(200)
TREE, BAYES = terazi.C45Classifier(), terazi.NaiveBayesClassifier()


@pytest.fixture(scope="module")
def fitted():
    return terazi.NaiveBayesClassifier().fit(X, y)


def after_encoding(output, *, sparse=False):
    encoder = make_column_transformer(
        (OneHotEncoder(sparse_output=sparse), ["colour"]),
        (StandardScaler(), ["size"]),
        sparse_threshold=float(sparse),
    )
    pipeline = make_pipeline(encoder, terazi.NaiveBayesClassifier())
    return pipeline.set_output(transform=output).fit(X, y)


def test_a_transformer_s_output_gives_the_same_model_in_any_form():
    dense, sparse = after_encoding("default"), after_encoding("default", sparse=True)
    assert scipy.sparse.issparse(sparse[0].transform(X))
    assert dense.score(X, y) > 0.75
    for other in (sparse, after_encoding("pandas"), after_encoding("polars")):
        assert other.predict_proba(X) == pytest.approx(dense.predict_proba(X))
    assert other[-1].feature_names_in_[-1] == "standardscaler__size"


def test_a_sparse_matrix_too_large_to_write_out_is_refused():
    with pytest.raises(terazi.InputError, match="more cells than the limit of 200,000,000"):
        terazi.C45Classifier().fit(scipy.sparse.csr_array((20_000, 20_000)), [0, 1] * 10_000)


@pytest.mark.parametrize(
    ("search", "details"),
    [
        (model_selection.GridSearchCV, {}),
        (model_selection.RandomizedSearchCV, {"n_iter": 2}),
        (model_selection.HalvingGridSearchCV, {}),
    ],
)
def test_a_search_finds_the_better_setting(search, details):
    grid = {"c45classifier__min_leaf": np.array([500, 5])}
    found = search(make_pipeline(TREE), grid, cv=2, **details).fit(X, y)
    assert found.best_params_ == {"c45classifier__min_leaf": 5}


def test_estimators_and_searches_of_them_enter_a_comparison():
    search = model_selection.GridSearchCV(TREE, {"min_leaf": [5, 500]}, cv=2)
    models = [terazi.KNNClassifier(k=3), search]
    result = terazi.compare(X.assign(kind=y), models=models, resampling="cv:2").to_dict()
    assert {model["name"] for model in result["models"]} == {"knn:k=3", "GridSearchCV", "baseline"}


@pytest.mark.parametrize("routing", [False, True])
def test_weights_reach_each_parallel_fit(routing):
    with sklearn.config_context(enable_metadata_routing=routing), parallel_config("threading"):
        model = terazi.BaselineClassifier()
        if routing:
            model.set_fit_request(sample_weight=True).set_score_request(sample_weight=False)
        weights = {"sample_weight": np.where(y == "a", 3, 1)}
        folds = model_selection.cross_validate(
            model, X, y, cv=2, n_jobs=2, params=weights, return_estimator=True
        )
    shares = [each.predict_proba(X[:1])[0, 0] for each in folds["estimator"]]
    assert shares == pytest.approx([0.75, 0.75])


@pytest.mark.parametrize(
    "wrapper",
    [
        CalibratedClassifierCV(BAYES, cv=2),
        model_selection.TunedThresholdClassifierCV(BAYES, cv=2, thresholds=5),
        ensemble.VotingClassifier([("tree", TREE), ("bayes", BAYES)], voting="soft"),
        ensemble.StackingClassifier([("tree", TREE)], terazi.LogisticClassifier(), cv=2),
        ensemble.BaggingClassifier(TREE, 3, random_state=0),
    ],
    ids=lambda wrapper: type(wrapper).__name__,
)
def test_a_wrapper_learns_from_a_raw_frame(wrapper):
    assert wrapper.fit(X, y).score(X, y) > 0.75


def test_a_learning_curve_ends_at_the_cross_validated_scores():
    *_, scores = model_selection.learning_curve(BAYES, X, y, cv=2, train_sizes=[0.5, 1])
    assert scores[-1].tolist() == model_selection.cross_val_score(BAYES, X, y, cv=2).tolist()


def test_permutation_finds_the_columns_that_matter(fitted):
    losses = inspection.permutation_importance(fitted, X, y, n_repeats=1, random_state=0)
    assert set(X.columns[losses.importances_mean > 0.05]) == {"size", "colour"}


@pytest.mark.parametrize("column", ["size", "colour"])
def test_partial_dependence_is_the_mean_probability_and_warns_of_nothing(fitted, column):
    rows = X.dropna(subset=column)
    [curve] = inspection.PartialDependenceDisplay.from_estimator(
        fitted,
        rows,
        [column],
        categorical_features=["colour"],
        grid_resolution=3,
        ax=Figure().add_subplot(),
    ).pd_results
    with pytest.warns(terazi.Notice, match="unlike-training"):  # outside those tools it still does
        means = [
            fitted.predict_proba(rows.assign(**{column: value}))[:, 1].mean()
            for value in curve["grid_values"][0]
        ]
    assert curve["average"][0] == pytest.approx(means)
    assert np.ptp(means) > 0.2


def test_the_displays_draw_its_answers(fitted):
    axes, plane = Figure().subplots(3), X[["size", "noise"]]
    roc = metrics.RocCurveDisplay.from_estimator(fitted, X, y, ax=axes[0])
    assert roc.roc_auc == pytest.approx(
        terazi.metrics.roc_auc(y, fitted.predict_proba(X)[:, 1], positive="b")
    )
    confusion = metrics.ConfusionMatrixDisplay.from_estimator(fitted, X, y, ax=axes[1])
    assert confusion.confusion_matrix.trace() == (fitted.predict(X) == y).sum()
    boundary = inspection.DecisionBoundaryDisplay.from_estimator(
        terazi.NaiveBayesClassifier().fit(plane, y), plane, grid_resolution=20, ax=axes[2]
    )
    assert boundary.response[10, 3] < 0.5 < boundary.response[10, -3]


def test_a_notebook_shows_its_settings():
    assert "C45Classifier(min_leaf=7)" in terazi.C45Classifier(min_leaf=7).fit(X, y)._repr_html_()
