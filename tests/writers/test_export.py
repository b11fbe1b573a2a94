"""`terazi export`: its options, its refusals and the engines' limits."""

import sqlite3
from contextlib import closing
from dataclasses import replace

import numpy as np
import polars as pl
import pytest

import terazi
from terazi.writers.as_sql._engines import DUCKDB, ENGINES
from tests.helpers import mixed


def with_notes():
    rows = mixed(121)
    notes = [f"row {place} is of the {kind} sort" for place, kind in enumerate(rows["kind"])]
    return rows.insert_column(0, pl.Series("note", notes))


def test_the_command_prints_or_writes_what_to_sql_gives(cli, tmp_path):
    model = terazi.train(mixed(), model="c45")
    model.save(path := tmp_path / "m.terazi")
    query = model.to_sql(dialect="postgres", table="sales.Başvuru")
    assert 'FROM "sales"."Başvuru" AS' in query
    arguments = ["export", path, "--dialect", "postgres", "--table", "sales.Başvuru"]
    assert cli(*arguments) == query + "\n"
    assert cli(*arguments, "--output", tmp_path / "q.sql") == ""
    assert (tmp_path / "q.sql").read_text(encoding="utf-8") == query + "\n"
    assert "--dialect" in cli.error("export", path)
    assert "Did you mean 'sqlite'?" in cli.error("export", path, "--dialect", "sqllite")
    assert "SCHEMA.NAME" in cli.error("export", path, "--dialect", "mysql", "--table", "")


@pytest.mark.parametrize(
    ("spec", "reason"),
    [
        ("knn", "training rows that they keep.*forest and mlp"),
        ("cbr:calibrate=sigmoid", "training rows that they keep"),
        ("sklearn.naive_bayes.GaussianNB", "Another library's model.*boost"),
    ],
)
def test_a_model_without_sql_is_refused_with_the_nearest_that_has_it(spec, reason):
    with pytest.raises(terazi.InputError, match=reason):
        terazi.train(mixed(), model=spec).to_sql(dialect="duckdb")


@pytest.mark.parametrize("spec", ["nb", "logistic", "perceptron", "boost:trees=3,bags=1"])
@pytest.mark.filterwarnings("ignore::terazi.Notice")
def test_a_model_that_reads_text_is_refused(spec):
    model = terazi.train(with_notes(), model=spec, text=["note"])
    with pytest.raises(terazi.InputError, match=r"words in 'note'.*--ignore"):
        model.to_sql(dialect="sqlite")


@pytest.mark.parametrize("spec", ["baseline", "c45"])
@pytest.mark.filterwarnings("ignore::terazi.Notice")
def test_a_model_that_leaves_text_out_is_exported(database, spec):
    database.assert_agrees(terazi.train(with_notes(), model=spec, text=["note"]), with_notes())


def test_a_name_that_the_training_table_has_is_not_used_again():
    rows = mixed().rename({"size": "Prediction"})
    model = terazi.train(rows, model="c45")
    with pytest.warns(terazi.Notice, match="taken-name"):
        query = model.to_sql(dialect="sqlite")
    with closing(sqlite3.connect(":memory:")) as connection:
        connection.execute(f"CREATE TABLE data ({', '.join(rows.columns)})")
        names = [each[0] for each in connection.execute(query).description]
    assert names == [*rows.columns, "prediction (model)", "p(a)", "p(b)"]


def test_a_class_too_long_for_a_name_in_postgres_is_refused():
    model = terazi.train(mixed().with_columns(pl.col("kind") + "ş" * 30), model="baseline")
    with pytest.raises(terazi.InputError, match="length 64, and PostgreSQL allows 63"):
        model.to_sql(dialect="postgres")


@pytest.mark.filterwarnings("ignore::terazi.Notice")
def test_more_columns_than_an_engine_allows_are_refused():
    random = np.random.default_rng(0)
    columns = {f"x{place}": random.random(12) for place in range(2000)}
    model = terazi.train(columns | {"y": ["a", "b"] * 6}, model="nb")
    with pytest.raises(terazi.InputError, match="columns at once, and SQLite allows 2,000"):
        model.to_sql(dialect="sqlite")


@pytest.mark.filterwarnings("ignore::terazi.Notice")
def test_more_stages_than_mysql_allows_are_refused():
    model = terazi.train(mixed(), model=f"mlp:hidden={'x'.join(['2'] * 64)},epochs=1")
    with pytest.raises(terazi.InputError, match="nested SELECTs, and MySQL allows 63"):
        model.to_sql(dialect="mysql")


@pytest.mark.parametrize(
    ("spec", "limit", "nearest"),
    [
        ("forest:trees=10", "most_tree_nodes", "boost"),
        ("boost:trees=30,bags=1", "most_boosted_nodes", "additive"),
    ],
)
def test_too_many_nodes_are_refused_for_that_engine(monkeypatch, spec, limit, nearest):
    monkeypatch.setitem(ENGINES, "duckdb", replace(DUCKDB, **{limit: 50}))
    model = terazi.train(mixed(), model=spec)
    with pytest.raises(terazi.InputError, match=f"limit for DuckDB is 50. Train {nearest}"):
        model.to_sql(dialect="duckdb")
    assert model.to_sql(dialect="sqlite")


def test_a_node_counts_again_for_each_class_that_it_bears_on(monkeypatch):
    model = terazi.train(mixed(301, 0, 4), model="forest:trees=3")
    n_nodes = model._trained.fitted.n_terms
    monkeypatch.setitem(ENGINES, "duckdb", replace(DUCKDB, most_tree_nodes=n_nodes))
    with pytest.raises(terazi.InputError, match="nodes to write as SQL"):
        model.to_sql(dialect="duckdb")
