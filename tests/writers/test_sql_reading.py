"""How a query reads the user's table: its names, types, blanks and spellings."""

import math
import unicodedata
from datetime import date, datetime, timedelta

import polars as pl
import pytest

import terazi
from tests.databases import ROW_NUMBER, assert_as_predicted
from tests.helpers import mixed

pytestmark = pytest.mark.filterwarnings("ignore::terazi.Notice")

AWKWARD = ["it's", 'a "b"', "back\\slash\\", "x`y", "50%s ?", "a;--b", "line\nbreak", "Şişli ığÜ"]


def one_class_a_level(levels, **options):
    """A model from which a row's class tells the level that it was read as."""
    rows = {"x": [*levels] * 3, "y": [f"c{place}" for place in range(len(levels))] * 3}
    return terazi.train(rows, model="id3", **options)


def test_case_outer_spaces_and_accents_are_forgiven_as_in_predict(database):
    levels = ["İzmir", "ISPARTA", "Çorum", "corum", "Muğla", "Straße", "New York", "Москва", "7"]
    model = one_class_a_level(levels)
    cells = [
        *("izmir", "IZMIR", "İZMİR", "ısparta", "Isparta", "ÇORUM", "CORUM", "MUĞLA", "mugla"),
        *("STRASSE", "straße", "new\u00a0york", "NewYork", "МОСКВА", "7.0", "07", "Izmır"),
        *(" İzmir", "corum  ", "\tMuğla\r\n", "corum\u00a0", unicodedata.normalize("NFD", "ÇORUM")),
        *("", " ", "NA", None, "elsewhere"),
    ]
    database.assert_agrees(model, pl.DataFrame({"x": [*levels, *cells]}))


def test_levels_that_differ_only_in_case_stay_apart_under_any_collation(database):
    model = one_class_a_level(["ab", "AB", "Ab", "na"], nominal=["x"])
    rows = pl.DataFrame({"x": ["ab", "AB", "Ab", "aB", "AB ", "na", "NA", "Na"]})
    caseless = {"sqlite": "TEXT COLLATE NOCASE", "duckdb": "TEXT COLLATE NOCASE"}
    kind = caseless.get(database.dialect, "CHAR(10)")
    result = database.assert_agrees(model, rows, types={"x": kind})
    assert result["prediction"][:3] == ["c0", "c1", "c2"]


def test_awkward_names_levels_and_classes_stay_text(database):
    names = [name.replace("%s", "") for name in AWKWARD]  # the drivers' mark for a parameter
    cells = {name: AWKWARD[place:] + AWKWARD[:place] for place, name in enumerate(names)}
    rows = pl.concat([pl.DataFrame(cells | {"y": AWKWARD})] * 3)
    model = terazi.train(rows, model="nb")
    result = database.assert_agrees(model, rows, table="my \"odd' `table")
    assert result["prediction"] == rows["y"].to_list()


def test_the_tables_own_columns_come_first_and_may_have_the_querys_inner_names(database):
    names = {"size": "v1", "colour": "terazi_key", "count": "data", "noise": "output1"}
    rows = mixed(100).rename(names)
    model = terazi.train(rows, model="c45")
    rows = pl.concat([rows, rows.head(5)]).with_columns(v2=pl.lit("kept"), terazi_1=7)
    result = database.assert_agrees(model, rows)
    assert list(result) == [*rows.columns, ROW_NUMBER, "prediction", "p(a)", "p(b)"]
    assert [result[name] for name in rows.columns] == [each.to_list() for each in rows]


def test_a_column_that_the_table_lacks_is_an_error_and_not_a_string(database):
    model = one_class_a_level(["p", "q"])
    database.load(pl.DataFrame({"other": ["p"]}))
    with pytest.raises(Exception, match="x"):
        database.run(model.to_sql(dialect=database.dialect))


@pytest.mark.parametrize("dtype", [pl.Boolean, pl.Int32, pl.Float64])
def test_levels_and_classes_that_are_not_text(database, dtype):
    rows = pl.DataFrame({"x": [0, 1, 1, 0, None, 1] * 3, "y": [0, 1, 1, 0, 0, 1] * 3}).cast(dtype)
    model = terazi.train(rows, model="id3", nominal=["x"])
    result = database.assert_agrees(model, rows)
    assert result["prediction"][:4] == model.predict(rows.head(4)).tolist()


def test_blank_marks_are_blank_in_numbers_levels_and_numbers_kept_as_text(database):
    x, level = [-5000, 1, 2, 3, 7, 8, 9, 10] * 3, list("ppppqqqq") * 3
    training = {"x": x, "level": level, "y": list("aaaabbbb") * 3}
    model = terazi.train(training, model="nb", missing=["-999", "none"])
    levels = ["none", "-999", "p", "NA", None]
    numbers = [-999.0, 8.0, None, 2.0, math.nan if database.dialect != "mysql" else None]
    database.assert_agrees(model, pl.DataFrame({"x": numbers, "level": levels}))
    as_text = ["-999", " 8 ", "", "none", "NA"]
    database.assert_agrees(model, pl.DataFrame({"x": as_text, "level": levels}))


@pytest.mark.parametrize(
    ("start", "step"),
    [(date(1969, 12, 20), timedelta(days=1)), (datetime(2024, 3, 31), timedelta(seconds=1234))],
)
def test_a_date_on_a_cut_stays_on_it(database, start, step):
    moments = [start + step * count for count in range(36)]
    rows = pl.DataFrame({"when": moments, "y": [*"a" * 17, *"b" * 19]})
    model = terazi.train(rows, model="c45")
    database.assert_agrees(model, pl.DataFrame({"when": [*moments, None]}))
    database.assert_agrees(model, rows.with_columns(pl.col("when").cast(pl.String)))


def test_a_moment_with_a_zone_counts_in_utc_whatever_the_sessions_zone(database):
    if database.dialect not in ("postgres", "duckdb"):
        pytest.skip("this engine has no type with a time zone")
    moments = pl.Series([datetime(2024, 1, 1, hour) for hour in range(24)])
    rows = pl.DataFrame({"when": moments.dt.replace_time_zone("UTC"), "y": [*"a" * 12, *"b" * 12]})
    model = terazi.train(rows, model="c45")
    database.load(rows, types={"when": "TIMESTAMPTZ"})
    database.cursor.execute("SET TimeZone = 'Europe/Istanbul'")
    query = model.to_sql(dialect=database.dialect)
    try:
        added = f'"{ROW_NUMBER}", prediction, "p(a)", "p(b)"'
        result = database.run(f"SELECT {added} FROM ({query}) AS scored")
    finally:
        database.cursor.execute("RESET TimeZone")
    assert_as_predicted(result, model, rows)


def test_a_query_can_fill_a_table_and_read_a_view_or_no_rows(database):
    model, rows = terazi.train(mixed(100), model="c45"), mixed(50, 1)
    database.load(rows)
    database.cursor.execute("CREATE VIEW seen AS SELECT * FROM data")
    query = model.to_sql(dialect=database.dialect, table="seen")
    database.cursor.execute(f"CREATE TABLE scored AS {query}")
    assert_as_predicted(database.run("SELECT * FROM scored"), model, rows)
    database.cursor.execute("DELETE FROM data")
    assert database.run(query)["prediction"] == []
    database.cursor.execute("DROP VIEW seen")


def test_times_of_day_as_text_and_as_times(database):
    times = ["0:15", "8:30", "08:30:01", "12:00", "14:05:10", "23:59:59"]
    rows = {"x": times * 3, "y": list("ababab") * 3}
    model = terazi.train(rows, model="cart")
    new = pl.DataFrame({"x": [*times, None]})
    assert database.assert_agrees(model, new)["prediction"][:6] == list("ababab")
    database.assert_agrees(model, new, types={"x": "TIME"})
