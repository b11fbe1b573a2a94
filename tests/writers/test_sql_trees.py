"""Exported trees, rules, forests, boosted trees and ensembles, and the policy that follows them."""

from functools import cache

import numpy as np
import polars as pl
import pytest

import terazi
from terazi.learners.tree.paths import leaf_paths
from terazi.writers.as_sql import _maths
from tests.helpers import mixed
from tests.writers.real_tables import with_surprises

pytestmark = pytest.mark.filterwarnings("ignore::terazi.Notice")


@cache
def trained(spec, classes):
    return terazi.train(mixed(301, 0, classes), model=spec)


@pytest.mark.parametrize("classes", [2, 4])
@pytest.mark.parametrize(
    "spec",
    [
        "baseline",
        "id3",
        "c45",
        "cart:pruning=none",
        "rules",
        "genetic:generations=10",
        "forest:trees=3",
        "boost:trees=6,bags=2",
        "boost:trees=3,bags=1,leaves=48,min_leaf=2,random_cuts=1",
        "ensemble:members=c45+rules+nb",
    ],
)
def test_a_query_gives_what_predict_does(database, spec, classes):
    model = trained(spec, classes)
    database.assert_agrees(model, with_surprises(mixed(300, 1, classes), 0.3))


@pytest.mark.parametrize("spec", ["forest:trees=7,min_leaf=20", "boost:trees=7,bags=1"])
def test_many_trees_are_added_in_parts(database, monkeypatch, spec):
    monkeypatch.setattr(_maths, "MOST_NAMED_PARTS", 7)
    model = trained(spec, 4)
    database.assert_agrees(model, with_surprises(mixed(100, 1, 4), 0.3))


def test_a_tree_taller_than_any_parser_takes_is_cut_into_parts(database):
    rows = pl.DataFrame({"x": np.arange(400) / 8, "y": ["a", "b"] * 200})
    model = terazi.train(rows, model="id3")
    paths = leaf_paths(model._trained.fitted.branches, model._trained.schema)
    assert max(len(path) for _, path in paths) > 300
    database.assert_agrees(model, with_surprises(rows))


@pytest.mark.parametrize("n_levels", [61, 62, 63, 130, 400])
@pytest.mark.parametrize("spec", ["cart:pruning=none", "boost:trees=4,bags=1,min_leaf=2"])
def test_sets_of_many_levels(database, spec, n_levels):
    random = np.random.default_rng(0)
    codes = np.arange(n_levels * 6) % n_levels
    classes = np.where(random.random(n_levels) < 0.3, "a", "b")
    rows = pl.DataFrame({"town": [f"town {code}" for code in codes], "y": classes[codes]})
    model = terazi.train(rows, model=spec, nominal=["town"])
    database.assert_agrees(model, with_surprises(rows.head(n_levels * 2)))


def test_a_boosted_split_of_blanks_from_all_numbers(database):
    x = [None if row % 2 else float(row % 7) for row in range(200)]
    model = terazi.train({"x": x, "y": ["a", "b"] * 100}, model="boost:trees=5,bags=1")
    result = database.assert_agrees(model, pl.DataFrame({"x": [None, -1e30, 3.0, 1e30]}))
    assert result["prediction"] == ["b", "a", "a", "a"]


def test_a_value_on_a_cut_goes_left(database):
    values = np.random.default_rng(0).random(150) * 10.0 ** np.arange(-3, 3).repeat(25)
    rows = pl.DataFrame({"x": np.sort(values), "y": ["a", "b"] * 75})
    cuts = ":".join(map(repr, rows["x"].to_list()[:-1]))
    model = terazi.train(rows, model=f"id3:cuts=x:{cuts}")
    assert database.assert_agrees(model, rows)["prediction"] == rows["y"].to_list()


@pytest.mark.parametrize(
    "policy",
    [
        {"costs": {("a", "b"): 4}},
        {"threshold": 0.8},
        {"recall": 0.95},
        {"prior": "a=0.35"},
        {"refer": 0.2},
        {"costs": {("a", "b"): "0.6*count", ("b", "a"): 2}, "refer": 0.5, "prior": "a=0.7"},
        {
            "costs": {("a", "b"): "2*size", ("a", "a"): "0.1*count"},
            "ignore": ["count"],
            "refer": 0.3,
        },
    ],
    ids=lambda policy: "+".join(policy),
)
def test_a_query_follows_the_policy(database, policy):
    training = mixed(300, 0).with_columns(pl.col("size").abs())
    model = terazi.train(training, model="logistic", **policy)
    rows = with_surprises(mixed(200, 1)).with_columns(pl.col("count") - 1)  # some are negative
    result = database.assert_agrees(model, rows)
    assert set(result["prediction"]) == {"a", "b"}
    assert set(result.get("refer", [])) == ({"yes", "no"} if "refer" in policy else set())


@pytest.mark.parametrize(
    ("others", "policy", "winner"),
    [
        (["b"] * 4, {}, "b"),
        (["a"] * 4, {}, "a"),
        (["a", "b"] * 2, {}, "a"),
        (["a"] * 4, {"threshold": 0.5, "positive": "b"}, "b"),
    ],
)
def test_a_tie_goes_to_the_commoner_class_or_the_positive_one(database, others, policy, winner):
    rows = pl.DataFrame({"x": ["tied"] * 4 + list("pqpq"), "y": ["a", "b"] * 2 + others})
    model = terazi.train(rows, model="id3:smoothing=0", **policy)
    database.load(rows.head(1))
    result = database.run(model.to_sql(dialect=database.dialect))
    assert result["p(a)"] == [0.5]
    assert result["prediction"] == model.predict(rows.head(1)).tolist() == [winner]
