import json

import numpy as np
import polars as pl
import pytest
from sklearn import neighbors, pipeline, preprocessing

import terazi
from terazi.learners.neighbors import cases, knn
from terazi.learners.neighbors.knn import CANDIDATES
from tests.helpers import ask, fit, mixed, table_of


@pytest.mark.parametrize(
    ("spec", "x", "y", "expected"),
    [
        ("knn:k=1", [-1, 1, 0], "aba", {"a": 0.5, "b": 0.5}),
        ("knn:k=1", [1, -1, 0], "baa", {"a": 0.5, "b": 0.5}),
        ("knn:k=3,vote=inverse_square", [0, 1, 2, 0], "baaa", {"a": 0, "b": 1}),
        ("knn:k=2,vote=inverse_square", [1, 2, 0], "aba", {"a": 0.8, "b": 0.2}),
        ("knn:k=2,vote=inverse", [1, 2, 0], "aba", {"a": 2 / 3, "b": 1 / 3}),
    ],
)
def test_ties_and_weighted_votes(spec, x, y, expected):
    assert ask(spec, {"x": x, "y": list(y)}) == pytest.approx(expected)


def test_a_tied_vote_goes_to_the_commoner_class():
    assert terazi.train({"x": [1, 2, 9], "y": list("azz")}, model="knn:k=2").predict(
        {"x": [0]}
    ).tolist() == ["z"]


@pytest.mark.parametrize("scaling", ["range", "standard", "none"])
def test_large_close_values_are_each_their_own_neighbour(scaling):
    columns = {"x": [1.7e9, 1.7e9 + 1, 1.7e9 + 2], "y": list("abc")}
    assert terazi.train(columns, model=f"knn:k=1,scaling={scaling}").predict(
        columns
    ).tolist() == list("abc")


def test_income_in_dollars_does_not_drown_height_in_metres():
    columns = {
        "height": [1.5, 1.9, 1.5, 1.9],
        "income": [30_000, 31_000, 90_000, 30_100],
        "y": list("stst"),
    }
    assert (ask("knn:k=1", columns)["t"], ask("knn:k=1,scaling=none", columns)["t"]) == (1, 0)


@pytest.mark.parametrize("distance", ["euclidean", "manhattan", "cosine"])
@pytest.mark.parametrize(
    ("scaling", "scaler"),
    [("range", "MinMaxScaler"), ("standard", "StandardScaler"), ("unit", "Normalizer")],
)
def test_classes_and_means_equal_scikit_learn_s(distance, scaling, scaler):
    random = np.random.default_rng(0)
    X, y = random.normal(size=(120, 4)) * [1, 5, 20, 1], random.integers(3, size=120)
    for ours, theirs, method in [
        ("KNNClassifier", "KNeighborsClassifier", "predict_proba"),
        ("KNNRegressor", "KNeighborsRegressor", "predict"),
    ]:
        own = getattr(terazi, ours)(k=4, distance=distance, scaling=scaling, vote="inverse")
        peer = pipeline.make_pipeline(
            getattr(preprocessing, scaler)(),
            getattr(neighbors, theirs)(4, metric=distance, weights="distance"),
        )
        found, expected = (
            getattr(each.fit(X[:90], y[:90]), method)(X[90:]) for each in (own, peer)
        )
        assert found == pytest.approx(expected)


def test_k_from_one_search_is_that_of_leaving_each_row_out():
    table = table_of(mixed(70, 1, blanks=0).select("size", "noise", "kind"))
    rows = table.all_rows

    def right(k):
        models = (fit(f"knn:k={k},scaling=none", table, np.delete(rows, row)) for row in rows)
        return sum(
            model.probabilities(table, rows[row : row + 1]).argmax() == table.labels[row]
            for row, model in enumerate(models)
        )

    assert fit("knn:scaling=none", table).k == max(reversed(CANDIDATES), key=right)
    assert fit("knn:scaling=none", table, np.repeat(rows, 2)).k > 1  # a copy is no neighbour


def test_a_numeric_target_trains_predicts_and_explains(cli, write, tmp_path):
    data = write("t.csv", pl.DataFrame({"x": range(40), "price": np.arange(40) * 1.5}).write_csv())
    cli("train", data, "--model", "knn:k=3", "--save", tmp_path / "m")
    assert cli("predict", tmp_path / "m", write("n.csv", "x\n10\n")) == "x,prediction\n10,15.0\n"
    found = json.loads(terazi.load(tmp_path / "m").explain(data, row=1, format="json"))
    assert [each["row"] for each in found["neighbours"]] == [1, 2, 3]
    assert "a number" in cli("explain", tmp_path / "m")


def test_a_numeric_target_refuses_the_wrappers_that_need_classes():
    with pytest.raises(terazi.InputError, match="numeric target cannot be calibrated"):
        terazi.KNNRegressor(calibrate="sigmoid").fit([[1], [2], [3]], [0.5, 1.5, 2.5])


@pytest.mark.parametrize("spec", ["knn", "knn:vote=inverse", "cbr"])
@pytest.mark.parametrize("seed", range(4))
def test_asking_once_for_equal_rows_gives_the_answers_of_asking_for_each(spec, seed, monkeypatch):
    frame = mixed(150, seed).select("count", "colour", "shape", "kind")
    table = table_of(frame.with_columns(w=1.5 + np.arange(150) % 2), target="kind", weight="w")

    def answers():
        model = fit(spec, table)
        return model.k, model.probabilities(table, table.all_rows).tolist()

    shortcut = answers()
    for module in (knn, cases):
        monkeypatch.setattr(module, "distinct_rows", lambda _, rows, *__: (rows, slice(None)))
    assert shortcut == answers()
