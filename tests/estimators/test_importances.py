from datetime import date, timedelta

import numpy as np
import pytest
from sklearn.feature_selection import RFE, SelectFromModel, SequentialFeatureSelector

import terazi
from tests.estimators.helpers import CLASSIFIERS, estimator, pandas_rows

X, y = pandas_rows(200)


@pytest.mark.parametrize("name", [name for name in CLASSIFIERS if name != "BaselineClassifier"])
def test_importances_are_near_the_shares_of_the_real_rows_contributions(name):
    model = estimator(name).fit(X, y)
    sizes = np.abs(model.model_.contributions(X)[list(X)].to_numpy()).mean(axis=0)
    assert model.feature_importances_ == pytest.approx(sizes / sizes.sum(), abs=0.06)
    assert model.feature_importances_.sum() == pytest.approx(1)


@pytest.mark.filterwarnings("ignore::terazi.Notice")
def test_they_are_of_the_last_fit_and_0_for_a_column_that_is_not_used():
    model, rows = terazi.NaiveBayesClassifier(), X.assign(empty=np.nan)[["empty", "size"]]
    assert not hasattr(model, "feature_importances_")
    assert model.fit(rows, y).feature_importances_.tolist() == [0, 1]
    assert model.fit(rows.to_numpy()[:, ::-1], y).feature_importances_.tolist() == [1, 0]
    assert terazi.BaselineClassifier().fit(rows, y).feature_importances_.tolist() == [0, 0]


def test_a_regressor_has_them():
    rows = X[["noise", "size"]].dropna()
    assert terazi.KNNRegressor(k=3).fit(rows, rows["size"]).feature_importances_[1] > 0.8


def test_made_up_rows_do_not_speak_for_text_or_for_the_gap_between_dates():
    days = [date(2024, 1, 1) + timedelta(n) for n in range(len(X))]
    notes = [f"order {n} is of kind {kind}" for n, kind in enumerate(y)]
    for rows in (X.assign(note=notes), X.assign(placed=days, sent=days[::-1])):
        with pytest.raises(AttributeError, match="Use scikit-learn's permutation_importance"):
            _ = terazi.NaiveBayesClassifier().fit(rows, y).feature_importances_


@pytest.mark.parametrize(
    "selector",
    [
        RFE(terazi.LogisticClassifier(), n_features_to_select=1),
        SequentialFeatureSelector(terazi.NaiveBayesClassifier(), n_features_to_select=1, cv=2),
    ],
    ids=lambda selector: type(selector).__name__,
)
def test_a_selector_keeps_the_number_that_matters(selector):
    assert selector.fit(X[["noise", "size", "count"]], y).get_feature_names_out() == ["size"]


def test_select_from_model_takes_a_raw_frame():
    selector = SelectFromModel(terazi.C45Classifier()).set_output(transform="pandas")
    assert list(selector.fit_transform(X, y)) == ["size", "colour"]
