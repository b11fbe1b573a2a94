"""X and y, groups and weights as arrays, and results as attributes and frames."""

import dataclasses
import inspect
import json

import numpy as np
import pandas as pd
import polars as pl
import pytest
import scipy.sparse

import terazi
from tests.helpers import mixed

QUICK = {"models": ["nb"], "resampling": 3}
FRAME = mixed(90)
X, Y = FRAME.drop("kind"), FRAME["kind"]
NUMBERS = X.select("size", "noise").to_numpy()


def figures(result):
    return {key: each for key, each in result.to_dict().items() if key in ("models", "verdict")}


def codes(result):
    return [each.code for each in result.warnings]


def as_pandas(frame):
    return pd.DataFrame(frame.to_dict(as_series=False))


@pytest.mark.parametrize(
    ("data", "y"),
    [
        (X, Y),
        (X, Y.to_list()),
        (X, Y.to_numpy().astype(str)),
        (X, FRAME.select("kind")),
        (X, Y.to_numpy().reshape(-1, 1)),
        (FRAME, Y),
        (as_pandas(X), pd.Series(Y.to_list(), dtype="category")),
        (as_pandas(FRAME), as_pandas(FRAME)["kind"]),
    ],
)
def test_y_beside_x_gives_what_a_class_column_does(data, y):
    expected = terazi.compare(FRAME, "kind", models=["nb"], resampling="cv:3")
    assert figures(terazi.compare(data, y, **QUICK)) == figures(expected)


@pytest.mark.parametrize("role", ["group", "weight", "time", "by"])
def test_other_columns_as_arrays_give_what_their_names_do(role):
    values = np.arange(90) % 9 + 0.5
    whole = X.with_columns(extra=values, kind=Y)
    ignored = ["extra"] if role == "by" else []
    named = terazi.compare(whole, "kind", **{role: "extra"}, ignore=ignored, **QUICK)
    for given in (
        terazi.compare(X, Y, **{role: values}, **QUICK),
        terazi.compare(FRAME, **{role: values.tolist()}, **QUICK),
    ):
        assert figures(given) == figures(named)
        assert given.to_dict().get("groups") == named.to_dict().get("groups")


@pytest.mark.parametrize("y", [(Y == "a").to_numpy(), np.where(Y == "a", 10, 2), Y.to_numpy()])
def test_a_model_of_an_array_answers_arrays_in_the_classes_own_type(y, tmp_path):
    result = terazi.compare(NUMBERS, y, group=np.arange(90) // 3, **QUICK)
    result.pick("nb").save(tmp_path / "m")
    model = terazi.load(tmp_path / "m")
    by_name = model.predict({"x0": NUMBERS[:, 0], "x1": NUMBERS[:, 1]}).tolist()
    assert model.predict(NUMBERS).tolist() == model.predict(NUMBERS.tolist()).tolist() == by_name
    assert {type(each) for each in by_name} == {type(y.tolist()[0])}
    held_out = result.predictions
    assert held_out["y"].to_list() == y[held_out["row"] - 1].tolist()
    assert model.check(NUMBERS, y).score == pytest.approx(np.mean(by_name == y))
    assert next(iter(model.importance(NUMBERS, y))) == "x0"
    with pytest.raises(terazi.InputError, match="has 1 column, but the model needs 2"):
        model.predict(NUMBERS[:, :1])


def test_train_describe_score_and_a_test_pair_take_arrays():
    assert terazi.describe(X, Y).to_dict() == terazi.describe(FRAME).to_dict()
    model = terazi.train(X[:60], Y[:60], model="nb")
    predicted = model.predict(X[60:])
    right = np.mean(predicted == Y[60:].to_numpy())
    scored = terazi.score(target=Y[60:], predicted=predicted, scores={"p": np.arange(30)})
    assert scored.verdict.score == pytest.approx(right)
    assert scored.to_dict()["scores"][0]["name"] == "p"
    test = (X[60:], Y[60:].to_list())
    result = terazi.compare(X[:60], Y[:60], models=["nb"], test=test, by=[0, 1] * 15)
    assert result.scores.filter(name="nb")["score"].item() == pytest.approx(right)
    assert [each["rows"] for each in result.to_dict()["groups"]] == [15, 15]


def test_rows_with_a_blank_in_y_are_set_aside():
    y = np.where(np.arange(90) < 4, np.nan, Y == "a")
    result = terazi.compare(NUMBERS, y, **QUICK)
    assert "missing-class" in codes(result)
    assert sorted(result.predictions["row"]) == list(range(5, 91))


def test_y_never_replaces_a_column_of_its_name():
    data = {"x": NUMBERS[:, 1], "y": NUMBERS[:, 0]}
    for y, warns in ((Y.to_list(), False), (Y.alias("y"), True)):
        described = terazi.describe(data, y)
        assert [each["name"] for each in described.to_dict()["data"]["columns"]] == ["x", "y"]
        assert ("same-name" in codes(described)) == warns


def test_an_index_that_could_pair_rows_two_ways_is_refused():
    frame, y = as_pandas(X), pd.Series(Y.to_list())
    with pytest.raises(terazi.InputError, match="index in another order"):
        terazi.describe(frame, y[::-1])
    with pytest.raises(terazi.InputError, match="index in another order"):
        terazi.score(target=y, predicted=y[::-1])
    assert "index-differs" in codes(terazi.describe(frame, y.set_axis(y.index + 1)))
    assert "index-differs" not in codes(terazi.describe(frame[::-1], y[::-1]))


@pytest.mark.parametrize(
    ("data", "y", "problem"),
    [
        (X, Y[:80], "y has 80 entries for 90 rows"),
        (X, NUMBERS, "one entry a row"),
        (NUMBERS[:, 0], Y, "needs rows and columns"),
        ([[1, 2], [3]], [0, 1], "needs rows and columns"),
        (scipy.sparse.csr_array(NUMBERS), Y, "toarray"),
    ],
)
def test_arrays_of_the_wrong_shape_are_refused(data, y, problem):
    with pytest.raises(terazi.InputError, match=problem):
        terazi.compare(data, y, **QUICK)


def test_the_repeat_line_is_python_that_gives_the_same_result():
    names = {"X": X, "y": Y, "weight": np.arange(90) % 4 + 0.5, "terazi": terazi}
    costs = {("a", "b"): 2}
    result = terazi.compare(
        X, Y, weight=names["weight"], costs=costs, ignore="noise", top="20%", **QUICK
    )
    assert eval(result._command, names).to_dict() == result.to_dict()


def test_attributes_and_frames_hold_what_the_json_does(tmp_path):
    result = terazi.compare(X, Y, models=["nb", "c45"], costs={("a", "b"): 2}, resampling="cv:3x2")
    entries = result.to_dict()
    assert json.loads(json.dumps(dataclasses.asdict(result.verdict))) == entries["verdict"]
    assert result.scores.select("name", "score", "low", "high", "rounds", "auc").rows() == [
        (each["name"], each["score"], *each["interval"], each["rounds"], each["metrics"]["auc"])
        for each in entries["models"]
    ]
    result.save_predictions(tmp_path / "p.parquet")
    assert result.predictions.equals(pl.read_parquet(tmp_path / "p.parquet"))
    check = result.model.check(FRAME)
    assert list(check.expected_interval) == check.to_dict()["expected_interval"]
    assert check.drift.to_dicts() == check.to_dict()["drift"]


def test_help_shows_the_keywords_before_what_is_returned():
    assert {"resampling", "group", "weight", "metric"} < {
        *inspect.signature(terazi.compare).parameters
    }
    text = terazi.compare.__doc__
    assert text.index("Parameters\n---") < text.index("\nresampling") < text.index("Returns\n---")


def test_an_array_of_weights_beside_a_test_table_is_refused_in_its_own_terms():
    weights = np.linspace(0.5, 2, 60)
    with pytest.raises(terazi.InputError, match="no weights for the rows of test"):
        terazi.compare(X[:60], Y[:60], models=["nb"], weight=weights, test=(X[60:], Y[60:]))
