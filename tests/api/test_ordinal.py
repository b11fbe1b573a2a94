"""What models make of ordered levels, and how they speak of them."""

import re
import sqlite3

import numpy as np
import polars as pl
import pytest
from sklearn.compose import make_column_transformer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder
from sklearn.tree import DecisionTreeClassifier

import terazi
from terazi.learners.specs import learner_for
from tests.helpers import context_for, fit, table_of

pytestmark = pytest.mark.filterwarnings("ignore::terazi.Notice")

SIZES = ["XS", "S", "M", "L", "XL"]
ORDER = {"size": SIZES}
BY_RANK = ["id3", "c45", "cart", "rules", "forest:trees=5", "boost:trees=5,bags=2", "additive"]
BY_LEVEL = ["nb", "logistic", "perceptron", "tan", "bayesnet"]
ODD_CELLS = pl.DataFrame({"size": [*SIZES, "xl", " M", "XXL", "NA", None], "age": [30] * 10})


def shirts(n_rows=150):
    random = np.random.default_rng(0)
    ranks, age = random.integers(5, size=n_rows), random.integers(20, 60, n_rows)
    fits = np.where(ranks + random.normal(0, 0.4, n_rows) < 2.5, "yes", "no")
    sizes = [None if row % 15 == 0 else SIZES[rank] for row, rank in enumerate(ranks)]
    return pl.DataFrame({"size": sizes, "age": age, "fits": fits})


def trained(spec):
    return terazi.train(shirts(), model=spec, ordinal=ORDER)


@pytest.mark.parametrize("spec", [*BY_RANK, "knn", "cbr", "mlp:hidden=4"])
def test_cuts_and_distances_are_those_of_the_ranks(spec, tmp_path):
    rows = shirts()
    ranked = rows.with_columns(pl.col("size").replace_strict(SIZES, range(5)))
    trained(spec).save(tmp_path / "model.terazi")
    found = terazi.load(tmp_path / "model.terazi").predict_proba(rows)
    assert found == pytest.approx(terazi.train(ranked, model=spec).predict_proba(ranked))


@pytest.mark.parametrize("spec", BY_LEVEL)
def test_bayes_and_linear_models_are_those_of_the_levels(spec, tmp_path):
    rows = shirts()
    trained(spec).save(tmp_path / "model.terazi")
    found = terazi.load(tmp_path / "model.terazi").predict_proba(rows)
    assert found == pytest.approx(terazi.train(rows, model=spec).predict_proba(rows), abs=1e-4)


def test_naive_bayes_leaves_a_row_out_as_a_fit_without_it_would():
    table = table_of(shirts(30), ordinal=ORDER)
    quick = learner_for("nb").leave_one_out(table, context_for(table))
    for row in table.all_rows:
        model = fit("nb", table, np.delete(table.all_rows, row))
        assert quick[row] == pytest.approx(model.probabilities(table, table.all_rows[[row]])[0])


def test_a_pipeline_that_encodes_for_itself_gets_the_levels():
    encoder = make_column_transformer((OneHotEncoder(categories=[[*SIZES]]), ["size"]))
    pipeline = make_pipeline(encoder, DecisionTreeClassifier())
    model = terazi.train(shirts().drop_nulls(), model=pipeline, ordinal=ORDER)
    assert model.predict(ODD_CELLS.head(5)).tolist() == ["yes", "yes", "yes", "no", "no"]


@pytest.mark.parametrize("spec", ["cart", "rules", "additive", "nb", "logistic"])
def test_explanations_speak_of_levels_and_never_of_ranks(spec):
    text = str(trained(spec).explain())
    assert re.search(r"\b(M|L)\b", text)
    assert not re.search(r"size\s+(<=|>|=|is)\s+\d|[0-3]\.5\]", text)


def test_a_long_order_is_cut_into_runs_of_levels():
    text = str(trained("id3:discretize=width,bins=2,max_depth=1").explain())
    assert "size = XS\N{EN DASH}M" in text
    assert "size = L\N{EN DASH}XL" in text


@pytest.mark.parametrize(
    ("typed", "shown", "chosen"),
    [
        ("size <= m", "size <= M", "XS S M"),
        ("size < M", "size <= S", "XS S"),
        ("size >= L", "size > M", "L XL"),
        ("size >= XS", "size >= XS", "XS S M L XL"),
        ("size < XS", "size < XS", ""),
        ("size = M", "size = M", "M"),
        ("size != XS", "size > XS", "S M L XL"),
        ("size in {S, M}", "XS < size <= M", "S M"),
    ],
)
def test_typed_rules_compare_levels_and_are_written_back(write, typed, shown, chosen):
    model = trained(
        f"rules:file={write('rules.txt', f'IF {typed} THEN yes' + chr(10) + 'ELSE no')}"
    )
    assert f"IF {shown} THEN" in str(model.explain(format="rules"))
    decisions = model.predict(ODD_CELLS.head(5))
    assert np.array(SIZES)[decisions == "yes"].tolist() == chosen.split()


def test_a_typed_rule_cannot_skip_a_level(write):
    with pytest.raises(terazi.InputError, match="only neighbouring levels"):
        trained(f"rules:file={write('rules.txt', 'IF size != M THEN yes')}")


@pytest.fixture
def saved(tmp_path):
    trained("cart:max_depth=1").save(path := tmp_path / "model.terazi")
    return path


def test_a_typed_case_its_reasons_and_its_change_are_in_levels(cli, saved):
    assert "size is XL" in cli("predict", saved, "--set", "size=xl", "--reasons", 1)
    change = cli.json("explain", saved, "--set", "size=XL", "--change")["change"]
    assert (change["prediction"], change["values"]) == ("yes", {"size": "M"})


def test_a_value_outside_the_order_is_a_blank_with_a_warning(saved):
    with pytest.warns(terazi.Notice, match="'size' in 1 row .'XXL'"):
        other, blank = terazi.load(saved).predict_proba(ODD_CELLS)[[7, 9]]
    assert other.tolist() == blank.tolist()


def test_check_tells_of_levels_and_lists_groups_in_their_order(saved):
    model, rows = terazi.load(saved), shirts()

    def told(size):
        return " ".join(str(model.check(rows.with_columns(size=pl.lit(size)))).split())

    assert re.search("'size' is above '[ML]' in 100", told("XL"))
    assert "'size' has a value that training never had in 100" in told("XXL")
    groups = model.check(rows, by="size").to_dict()["groups"]
    assert [group["value"] for group in groups] == [*SIZES, None]


@pytest.mark.parametrize("spec", ["cart", "rules", "boost:trees=5,bags=2", "additive", "nb"])
def test_a_query_agrees_with_predict(database, spec):
    database.assert_agrees(trained(spec), ODD_CELLS)


@pytest.mark.parametrize("spec", ["cart", "rules"])
def test_the_one_expression_agrees_with_predict(spec):
    model, rows = trained(spec), ODD_CELLS[[0, 1, 2, 3, 4, 7, 9]]
    query = f"SELECT {model.explain(format='sql')} FROM (SELECT ? AS size, ? AS age)"
    connection = sqlite3.connect(":memory:")
    found = [connection.execute(query, row).fetchone()[0] for row in rows.iter_rows()]
    connection.close()
    assert found == model.predict(rows).tolist()
