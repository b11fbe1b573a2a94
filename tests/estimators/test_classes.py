"""Classes come back in the type that they went in."""

from datetime import date, datetime

import numpy as np
import pandas as pd
import polars as pl
import pytest
from sklearn.model_selection import cross_val_score

import terazi

X = pl.DataFrame({"group": ["sure"] * 6 + ["mostly"] * 6})
IS_LATER = np.array([False] * 6 + [True] * 4 + [False] * 2)
DAYS = date(2024, 1, 9), date(2024, 1, 10)
MOMENTS = datetime(2024, 1, 9, 12), datetime(2024, 1, 10)


def in_pandas(dtype):
    return lambda values: pd.Series(values, dtype=dtype)


def in_polars(dtype=None):
    return lambda values: pl.Series(values, dtype=dtype)


CASES = {
    "integers": ((9, 10), list, "int64"),
    "narrow integers": ((-1, 1), np.int8, "int8"),
    "booleans": ((False, True), list, "bool"),
    "floats": ((1.0, 2.0), np.float32, "float32"),
    "text": (("no", "ok"), np.array, "<U2"),
    "text of numbers": (("10", "9"), in_pandas(object), "object"),
    "text in two cases": (("Yes", "yes"), in_pandas("string"), "object"),
    "integers as objects": ((9, 10), in_pandas(object), "int64"),
    "booleans as objects": ((False, True), in_pandas(object), "bool"),
    "nullable integers": ((9, 2**53 + 1), in_pandas("Int64"), "int64"),
    "nullable booleans": ((False, True), in_pandas("boolean"), "bool"),
    "categories": (("a", "b"), in_pandas(pd.CategoricalDtype(["z", "b", "a"], True)), "object"),
    "categories of integers": ((9, 10), in_pandas("category"), "int64"),
    "categories of booleans": ((False, True), in_pandas("category"), "bool"),
    "intervals": ((pd.Interval(0, 5), pd.Interval(5, 10)), in_pandas("category"), "object"),
    "enum": (("a", "b"), in_polars(pl.Enum(["z", "b", "a"])), "object"),
    "Polars booleans": ((False, True), in_polars(), "bool"),
    "Polars dates": (DAYS, in_polars(), "datetime64[D]"),
    "dates": (DAYS, list, "object"),
    "moments": (MOMENTS, in_pandas("datetime64[us]"), "datetime64[us]"),
}


@pytest.mark.parametrize(("classes", "column", "dtype"), CASES.values(), ids=CASES)
def test_classes_predictions_and_costs_keep_the_type(classes, column, dtype):
    earlier, later = classes
    y = column([classes[each] for each in IS_LATER.tolist()])
    model = terazi.ID3Classifier().fit(X, y)
    predicted = model.predict(X[[0, 6]])
    assert predicted.dtype == model.classes_.dtype == dtype
    assert predicted.tolist() == model.classes_.tolist() == [earlier, later]
    assert [type(each) for each in predicted.tolist()] == [type(earlier), type(later)]
    assert model.predict_proba(X[[0, 6]]) == pytest.approx(np.array([[1, 0], [1 / 3, 2 / 3]]))
    cautious = terazi.ID3Classifier(costs={(earlier, later): 3}).fit(X, y)
    assert cautious.predict(X[[6]]).tolist() == [earlier]


def test_a_cost_s_key_need_only_equal_the_class():
    model = terazi.ID3Classifier(costs={(0, 1): 3}).fit(X, IS_LATER)
    assert model.predict(X[[6]]).tolist() == [False]


@pytest.mark.parametrize("dtype", ["boolean", "Int8", "category"])
@pytest.mark.parametrize("scoring", ["accuracy", "roc_auc", "neg_log_loss"])
def test_scikit_learn_scores_pandas_own_types_as_it_does_plain_ones(dtype, scoring):
    plain, own = (
        cross_val_score(terazi.ID3Classifier(), X, y, cv=2, scoring=scoring).tolist()
        for y in (IS_LATER, pd.Series(IS_LATER).astype(dtype))
    )
    assert own == plain


@pytest.mark.parametrize(
    "column", [list, np.array, in_pandas(None), in_polars(), lambda values: [*values[:-1], np.nan]]
)
@pytest.mark.parametrize("classes", [("a", "b"), (1, 2), (False, True), DAYS])
def test_a_blank_class_is_refused(classes, column):
    with pytest.raises(terazi.InputError, match="y has blanks"):
        terazi.ID3Classifier().fit(X[:3], column([*classes, None]))


def test_classes_that_cannot_be_sorted_are_refused():
    with pytest.raises(terazi.InputError, match="cannot be sorted, being int and str"):
        terazi.ID3Classifier().fit(X[:2], pd.Series([1, "a"]))
