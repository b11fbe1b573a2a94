"""Other libraries' classifiers. The oracle is each library, called as its own manual advises."""

import json
import os
import pickle
import subprocess
import sys
from datetime import date, datetime, timedelta
from pkgutil import resolve_name

import numpy as np
import polars as pl
import pytest
from numpy.testing import assert_allclose
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.ensemble import HistGradientBoostingClassifier, RandomForestClassifier
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer, StandardScaler
from sklearn.tree import DecisionTreeClassifier

import terazi
from terazi.learners.foreign import inputs
from terazi.learners.specs import learner_for
from tests.helpers import context_for, fit, mixed, table_of

pytestmark = pytest.mark.filterwarnings("ignore::terazi.Notice")

LIGHTGBM = "lightgbm.LGBMClassifier:n_estimators=15"
XGBOOST = "xgboost.XGBClassifier:n_estimators=15"
CATBOOST = "catboost.CatBoostClassifier:iterations=15"
HISTOGRAM = "sklearn.ensemble.HistGradientBoostingClassifier:max_iter=15"
BOOSTERS = [LIGHTGBM, XGBOOST, CATBOOST, HISTOGRAM]


def installed(spec):
    pytest.importorskip(spec.partition(".")[0])
    return spec


def class_of(spec):
    return resolve_name(installed(spec).partition(":")[0])


@pytest.fixture(params=BOOSTERS, ids=lambda spec: spec.partition(".")[0])
def booster(request):
    return installed(request.param)


@pytest.fixture(params=["pandas", "no pandas"])
def with_or_without_pandas(request, monkeypatch):
    monkeypatch.setattr(inputs, "has_pandas", lambda: request.param == "pandas")


def called_directly(spec, frame, weights):
    import pandas as pd

    columns = pd.DataFrame(frame.drop("kind").to_dict(as_series=False))
    labels, levels = np.unique(frame["kind"], return_inverse=True)[1], ["colour", "shape"]
    kind = class_of(spec)
    if spec == CATBOOST:
        columns[levels] = columns[levels].fillna("")
        model = kind(
            iterations=15, cat_features=levels, verbose=0, allow_writing_files=False, thread_count=1
        )
    else:
        columns[levels] = columns[levels].astype("category")
        settings = {
            LIGHTGBM: {"n_estimators": 15, "verbose": -1, "n_jobs": 1},
            XGBOOST: {"n_estimators": 15, "enable_categorical": True, "n_jobs": 1},
            HISTOGRAM: {"max_iter": 15},
        }
        model = kind(**settings[spec])
    return model.fit(columns, labels, sample_weight=weights).predict_proba(columns)


@pytest.mark.usefixtures("with_or_without_pandas")
@pytest.mark.parametrize("classes", [2, 3])
def test_a_booster_gets_categories_blanks_and_weights_as_it_would_directly(booster, classes):
    frame, weights = mixed(300, classes=classes), 1.0 + np.arange(300) % 3
    weighted = frame.with_columns(w=weights)
    model = terazi.train(weighted, target="kind", weight="w", model=booster)
    expected = called_directly(booster, frame, weights / weights.mean())
    assert_allclose(model.predict_proba(frame), expected, atol=1e-5)


def awkward(rows=600):
    """The class is in a date and in a blank, among odd names and a column of 300 levels."""
    random = np.random.default_rng(0)
    days, blank = random.integers(0, 400, rows), random.random(rows) < 0.3
    return {
        'a[0] < "b", {c}': [None if gap else random.normal() for gap in blank],
        "gün ı": [date(2024, 1, 1) + timedelta(int(day)) for day in days],
        "a b": [f"c{row % 300}" for row in range(rows)],
        "a_b": random.normal(size=rows),
        "y": np.where(blank, 7, np.where(days < 200, 10, -3)),
    }


@pytest.mark.usefixtures("with_or_without_pandas")
def test_a_booster_takes_an_awkward_table_and_new_levels(booster):
    columns = awkward()
    model = pickle.loads(pickle.dumps(terazi.train(columns, model=booster)))
    assert (model.predict(columns | {"a b": ["new"] * 600}) == columns["y"]).mean() > 0.97


def test_a_class_that_the_training_rows_lack_gets_no_probability(booster):
    table = table_of(mixed(300, classes=3))
    rows = table.all_rows[table.labels != 1]
    probabilities = fit(booster, table, rows).probabilities(table, rows)
    assert not probabilities[:, 1].any()
    assert (probabilities.argmax(axis=1) == table.labels[rows]).mean() > 0.9


@pytest.mark.parametrize(
    ("spec", "sampling", "seeding"),
    [
        (LIGHTGBM, "feature_fraction=0.5", "seed=5"),
        (XGBOOST, "subsample=0.5", "random_state=5"),
        (CATBOOST, "rsm=0.5", "random_state=5"),
        (HISTOGRAM, "max_features=0.5", "random_state=5"),
    ],
)
def test_the_run_s_seed_is_used_unless_the_model_has_its_own(spec, sampling, seeding):
    table = table_of(mixed(200))

    def answers(settings, seed):
        learner = learner_for(f"{installed(spec)},{settings}")
        model = learner.learn(table, table.all_rows, context_for(table, seed=seed))
        return model.probabilities(table, table.all_rows).tolist()

    assert answers(sampling, 1) == answers(sampling, 1) != answers(sampling, 2)
    assert answers(f"{sampling},{seeding}", 1) == answers(f"{sampling},{seeding}", 2)


@pytest.mark.parametrize(
    ("spec", "setting"), [(LIGHTGBM, "n_jobs"), (XGBOOST, "n_jobs"), (CATBOOST, "thread_count")]
)
def test_a_booster_has_one_thread_unless_told_otherwise(spec, setting):
    table = table_of(mixed())
    assert fit(installed(spec), table).estimator.get_params()[setting] == 1
    assert fit(f"{spec},{setting}=2", table).estimator.get_params()[setting] == 2


@pytest.mark.parametrize(
    ("spec", "setting"), [(LIGHTGBM, "min_gain_to_split=1e9"), (XGBOOST, "min_split_loss=1e9")]
)
def test_a_setting_that_a_class_takes_through_kwargs_has_its_effect(spec, setting):
    table = table_of(mixed(200))
    model = fit(f"{installed(spec)},{setting}", table)
    assert np.ptp(model.probabilities(table, table.all_rows), axis=0).max() == 0


@pytest.mark.parametrize("booster", BOOSTERS)
def test_a_misspelt_setting_is_refused(booster):
    with pytest.raises(terazi.InputError, match=r"'learnig_rate'. Did you mean 'learning_rate'"):
        learner_for(f"{installed(booster)},learnig_rate=0.1")


def test_an_instance_s_unknown_setting_is_warned_of_although_its_log_is_off():
    with pytest.warns(UserWarning, match="no setting 'num_leafs'"):
        learner_for(class_of(LIGHTGBM)(num_leafs=4))


@pytest.mark.filterwarnings("ignore:categorical_feature keyword has been found")
@pytest.mark.usefixtures("with_or_without_pandas")
@pytest.mark.parametrize(
    ("spec", "setting", "categories_of"),
    [
        (CATBOOST, "cat_features", lambda model: model.get_cat_feature_indices()),
        (HISTOGRAM, "categorical_features", lambda model: np.flatnonzero(model.is_categorical_)),
        (
            LIGHTGBM,
            "categorical_feature",
            lambda model: model.booster_.params["categorical_column"],
        ),
    ],
)
def test_the_user_s_own_list_of_categories_wins(spec, setting, categories_of):
    model = fit(f"{installed(spec)},{setting}=['colour','count']", table_of(mixed()))
    assert list(categories_of(model.estimator)) == [1, 3]


@pytest.mark.parametrize(
    ("spec", "settings"),
    [
        (LIGHTGBM, {"n_estimators": 15, "class_weight": {"a": 1, "b": 100}}),
        (CATBOOST, {"iterations": 15, "class_weights": {"a": 1, "b": 100}}),
    ],
)
def test_class_weights_go_by_the_table_s_own_classes(spec, settings):
    frame = mixed(200)
    assert (
        terazi.train(frame, model=class_of(spec)(**settings)).predict(frame) == "b"
    ).mean() > 0.7


@pytest.mark.usefixtures("with_or_without_pandas")
def test_catboost_reads_text():
    random, moods = np.random.default_rng(0), ["good", "awful"] * 100
    words = [f"word{number}" for number in range(30)]
    remarks = [" ".join([*random.choice(words, 4), "was", mood]) for mood in moods]
    columns = {"remark": [None, *remarks[1:]], "mood": moods}
    model = terazi.train(columns, model=installed(CATBOOST))
    new = {"remark": ["word1 was good", "word1 was awful"]}
    assert model.predict(new).tolist() == ["good", "awful"]


def test_catboost_takes_text_in_which_no_word_repeats():
    frame = mixed(60).with_columns(note=pl.Series([f"a{i} b{i} c{i} d{i}" for i in range(60)]))
    model = terazi.train(frame, target="kind", text="note", model=installed(CATBOOST))
    assert (model.predict(frame) == frame["kind"].to_numpy()).mean() > 0.7


def test_a_booster_inside_a_pipeline_or_a_search_is_quiet_too(
    booster, capfd, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    frame, estimator = mixed(200), learner_for(booster).estimator
    search = GridSearchCV(estimator, {"learning_rate": [0.1, 0.3]}, cv=2)
    for model in (make_pipeline(StandardScaler(), estimator), search):
        predicted = terazi.train(frame, model=model).predict(frame)
        assert (predicted == frame["kind"].to_numpy()).mean() > 0.8
    assert capfd.readouterr().out == ""
    assert not list(tmp_path.iterdir())


def test_a_comparison_of_boosters_prints_only_its_json_and_leaves_no_file(tmp_path):
    mixed(200).write_csv(tmp_path / "t.csv")
    specs = [*map(installed, BOOSTERS), f"{LIGHTGBM},min_data_in_leaf=5/10"]
    command = ["compare", "t.csv", "--json", "--resampling", "cv:4", "--jobs", "2"]
    done = subprocess.run(
        [sys.executable, "-m", "terazi", *command, *(f"--model={spec}" for spec in specs)],
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
        capture_output=True,
        text=True,
    )
    assert done.stderr == ""
    scores = {model["name"]: model["score"] for model in json.loads(done.stdout)["models"]}
    assert all(scores[spec] > 0.75 for spec in specs)
    assert [path.name for path in tmp_path.iterdir()] == ["t.csv"]


@pytest.mark.parametrize(
    "dotted",
    [
        "sklearn.linear_model.LinearRegression",
        "sklearn.mixture.GaussianMixture",
        "catboost.CatBoostRegressor",
        "lightgbm.LGBMRegressor",
        "fractions.Fraction",
        "math.sqrt",
    ],
)
def test_only_a_classifier_is_built_from_a_dotted_name(dotted):
    with pytest.raises(terazi.InputError, match="is not a classifier's class"):
        learner_for(installed(dotted))


class BlankSpotter(ClassifierMixin, BaseEstimator):
    def __init__(self, allow_nan=True):
        self.allow_nan = allow_nan

    def __sklearn_tags__(self):
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = self.allow_nan
        return tags

    def fit(self, X, y):
        self.classes_ = np.unique(y)
        return self

    def predict(self, X):
        return self.classes_[1 * np.isnan(X[:, 0])]


@pytest.mark.parametrize(
    ("model", "sees_blanks"),
    [
        (BlankSpotter(), True),
        (BlankSpotter(allow_nan=False), False),
        (RandomForestClassifier(5), True),
        (GridSearchCV(HistGradientBoostingClassifier(), {"max_iter": [10]}, cv=2), True),
        (make_pipeline(StandardScaler(), BlankSpotter()), True),
        (make_pipeline(SimpleImputer(add_indicator=True), LogisticRegression()), True),
        (make_pipeline(StandardScaler(), LogisticRegression()), False),
    ],
)
def test_blanks_reach_the_estimators_that_allow_them(model, sees_blanks):
    columns = {"x": [1, 2, 3, None] * 50, "y": ["known", "known", "known", "unknown"] * 50}
    predicted = terazi.train(columns, model=model).predict({"x": [2, None]})
    assert predicted.tolist() == ["known", "unknown" if sees_blanks else "known"]


def weekdays(frame):
    days = frame["day"]
    return np.c_[days.dt.weekday() if isinstance(days, pl.Series) else days.dt.day_of_week]


@pytest.mark.usefixtures("with_or_without_pandas")
def test_a_pipeline_can_take_the_weekday_of_a_date(write):
    days = [date(2024, 1, 1) + timedelta(3 * number) for number in range(120)]
    frame = pl.DataFrame({"day": days, "busy": [day.weekday() > 4 for day in days]})
    model = make_pipeline(FunctionTransformer(weekdays), DecisionTreeClassifier())
    result = terazi.compare(write("t.csv", frame.write_csv()), models=[model], resampling="cv:3")
    assert {each["name"]: each["score"] for each in result.to_dict()["models"]}["Pipeline"] == 1


def test_the_raw_columns_have_the_moments_that_were_read():
    moments = [datetime(2031, 5, 6, 23, 59, 59), None, datetime(1950, 1, 2, 0, 0, 1, 5000)]
    table = table_of({"at": moments, "y": ["a", "b", "a"]})
    assert table.raw_columns()["at"].tolist() == moments
