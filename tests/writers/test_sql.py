import sqlite3

import numpy as np
import polars as pl
import pytest

import terazi
from tests.helpers import mixed

pytestmark = pytest.mark.filterwarnings("ignore:.new-values")


def decided_by_sqlite(model, frame):
    with sqlite3.connect(":memory:") as database:
        names = ", ".join('"' + name.replace('"', '""') + '"' for name in frame.columns)
        database.execute(f"CREATE TABLE t ({names})")
        database.executemany(f"INSERT INTO t VALUES ({','.join('?' * frame.width)})", frame.rows())
        return [row[0] for row in database.execute(f"SELECT {model.explain(format='sql')} FROM t")]


def awkward(frame):
    quoted = frame.with_columns(
        pl.col("colour").replace({"red": "it's", "blue": 'a "b"; --'}),
        pl.col("kind").replace({"a": "o'a"}),
    )
    return quoted.rename({"size": 'si"ze', "colour": "select ' x", "count": "column1"})


@pytest.mark.parametrize(
    "spec", ["id3", "c45", "cart:pruning=none", "rules", "baseline", "c45:min_leaf=2/9"]
)
@pytest.mark.parametrize("classes", [2, 4])
@pytest.mark.parametrize("costs", [None, {("b", "o'a"): 3}])
def test_sql_decides_as_predict_does_with_blanks_new_values_costs_and_quotes(spec, classes, costs):
    model = terazi.train(awkward(mixed(300, 0, classes)), model=spec, costs=costs)
    rows = awkward(
        mixed(300, 1, classes, 0.3).with_columns(pl.col("colour").replace({"green": "new"}))
    )
    assert decided_by_sqlite(model, rows) == model.predict(rows).tolist()


def test_a_value_at_the_threshold_and_a_blank_go_the_same_way_everywhere():
    model = terazi.train({"x": [5] * 6 + [9] * 4, "y": [0] * 6 + [1] * 4}, model="c45:smoothing=0")
    rows = pl.DataFrame({"x": [5.0, 5.000001, None]})
    assert decided_by_sqlite(model, rows) == model.predict(rows).tolist() == [0, 1, 0]
    assert "IF x <= 5 THEN y = 0" in model.explain(format="rules")
    assert "≤ 5" in model.explain(format="dot")


def test_sql_follows_a_threshold_and_takes_more_than_a_thousand_leaves():
    random = np.random.default_rng(0)
    frame = pl.DataFrame(
        {"x": random.random(5000), "z": random.random(5000), "y": random.integers(2, size=5000)}
    )
    model = terazi.train(frame, model="id3:smoothing=2", threshold=0.7)
    assert model.explain(format="rules").count("\n") > 1000
    assert decided_by_sqlite(model, frame.head(200)) == model.predict(frame.head(200)).tolist()


@pytest.mark.parametrize("name", ["credit-g.arff", "soybean.arff", "labor.arff", "vote.arff"])
@pytest.mark.parametrize("spec", ["c45", "rules"])
def test_sql_on_real_tables(name, spec, tables, cli, tmp_path):
    model = terazi.train(tables / name, model=spec)
    model.save(tmp_path / "m")
    written = pl.read_csv(
        cli("predict", tmp_path / "m", tables / name).encode(), infer_schema_length=None
    )
    rows = written.with_columns(pl.col(pl.Boolean).cast(pl.String))
    assert decided_by_sqlite(model, rows) == written["prediction"].to_list()


def test_sql_and_rules_state_dates_as_dates():
    days = [f"2024-01-{day:02}" for day in range(1, 21)]
    model = terazi.train({"day": days, "y": ["a"] * 9 + ["b"] * 11}, model="c45")
    assert "IF day <= 2024-01-09 THEN y = a" in model.explain(format="rules")
    assert decided_by_sqlite(model, pl.DataFrame({"day": days})) == ["a"] * 9 + ["b"] * 11


@pytest.mark.parametrize("classes", [2, 4])
@pytest.mark.parametrize("spec", ["cart:pruning=none", "rules"])
def test_the_expression_runs_wherever_double_quotes_make_a_name(database, spec, classes):
    if database.dialect == "mysql":
        pytest.skip("MySQL takes a name in double quotes for text")
    training, rows = (
        awkward(mixed(200, seed, classes)).with_columns(pl.col("shape").str.replace("o", "\\\n"))
        for seed in (0, 1)
    )
    model = terazi.train(training, model=spec)
    database.load(rows)
    result = database.run(f"SELECT *, {model.explain(format='sql')} AS decided FROM data")
    assert result["decided"] == model.predict(rows).tolist()
