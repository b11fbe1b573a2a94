"""What cells and columns are taken to mean."""

import itertools
import sqlite3
from contextlib import closing
from dataclasses import replace
from datetime import UTC, datetime, time

import numpy as np
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

import terazi
from terazi.data import centuries, clock, dates
from terazi.data.reading.new_rows import read_new_blocks
from terazi.data.schema import Column
from terazi.data.words import split_words
from terazi.evaluation.data_checks import duplicate_share
from terazi.modelfile.upgrades.version_1 import _reading
from terazi.options.reading import FileOptions
from tests.helpers import table_of

pytestmark = pytest.mark.filterwarnings("ignore::terazi.Notice")


@pytest.fixture(autouse=True)
def _in_2026(monkeypatch):
    monkeypatch.setattr(centuries, "this_year", lambda: 2026)


def with_column(values, name="x"):
    def cycled(cells):
        return list(itertools.islice(itertools.cycle(cells), max(40, len(values))))

    return {name: cycled(values), "other": cycled([1.5, 2.5, 4.0]), "y": cycled("ab")}


def kind(values, name="x", **options):
    return table_of(with_column(values, name), **options).schema.columns[0].kind


def messages(result, code):
    return [str(each) for each in result.warnings if each.code == code]


def reloaded(model, folder):
    model.save(folder / "model.terazi")
    return terazi.load(folder / "model.terazi")


@pytest.mark.parametrize("spelling", ["{}.0", "0{}", "{}.00", "{},0", "+{}", "{:.18e}"])
def test_labels_that_are_one_number_are_one_class(spelling):
    actual, guess = [0, 1, 6, 7, 7] * 2, [1, 1, 6, 7, 7, 0, 1, 6, 7, 7]
    table = {"actual": list(map(str, actual)), "guess": list(map(spelling.format, guess))}
    scores = terazi.score(table, target="actual", predicted="guess").to_dict()
    plain = terazi.score({"actual": actual, "guess": guess}, target="actual", predicted="guess")
    assert scores == plain.to_dict()


def test_a_test_table_and_options_may_spell_a_number_otherwise():
    train = {"x": [1, 2, 8, 9] * 3, "y": ["0.0", "0.0", "1.0", "1.0"] * 3}
    plain, padded = (
        terazi.compare(train, test={"x": [1, 9, 9], "y": y}, models="nb", positive=1, jobs=1)
        for y in (["0.0", "1.0", "0.0"], ["0", "01", "00"])
    )
    assert padded.to_dict()["data"]["classes"] == ["0.0", "1.0"]
    assert padded.to_dict()["verdict"] == plain.to_dict()["verdict"]


def test_one_number_in_two_spellings_is_merged_with_a_warning_unless_nominal():
    table = {"x": [1, 2, 3, 4] * 2, "y": ["1.1", "1.1", "1.10", "2.1"] * 2}
    assert table_of(table).schema.classes == ("1.1", "2.1")
    assert "'1.10' as '1.1'" in messages(terazi.describe(table), "merged-values")[0]
    assert len(table_of(table, nominal="y").schema.classes) == 3


@pytest.mark.parametrize(
    ("no", "yes"), [("0", "1"), ("No", "Yes"), (False, True), ("hayır", "evet"), ("0.0", "1.0")]
)
def test_a_rarer_no_as_the_positive_class_gets_a_warning(no, yes):
    table = {"x": [1, 2, 3] * 4, "y": [no, yes, yes] * 4}
    assert "--positive" in messages(terazi.describe(table), "positive-class")[0]
    assert messages(terazi.compare(table, models="baseline", jobs=1), "positive-class")
    assert messages(terazi.score(table | {"prediction": table["y"]}, target="y"), "positive-class")
    with pytest.warns(terazi.Notice, match="positive-class"):
        terazi.train(table, model="baseline")
    assert not messages(terazi.describe(table, positive=no), "positive-class")
    assert not messages(terazi.describe(table | {"y": [no, no, yes] * 4}), "positive-class")


@pytest.mark.parametrize("name", ["Class", "Label", "TARGET", "Sınıf", "SINIF", "class_label"])
def test_a_column_named_like_a_class_gets_a_warning(name):
    table = with_column(["p", "q"], name)
    assert repr(name) in messages(terazi.describe(table), "likely-target")[0]
    for options in ({"target": "y"}, {"ignore": name}):
        assert not messages(terazi.describe(table, **options), "likely-target")
    assert not messages(terazi.describe(table | {"outcome": table["y"]}), "likely-target")


@pytest.mark.parametrize(
    ("others", "warned"),
    [(["ZA", "BW"], True), (["EMEA", "APAC"], True), (["M", "F"], False), (["YES", "NO"], False)],
)
def test_na_among_codes_like_it_gets_a_warning(others, warned):
    table = with_column(["NA", *others])
    assert bool(messages(terazi.describe(table), "missing-mark")) == warned
    assert bool(messages(terazi.describe(table, target="x"), "missing-mark")) == warned
    for options in ({"missing": "NA"}, {"not_missing": "NA"}):
        assert not messages(terazi.describe(table, **options), "missing-mark")


def test_a_model_remembers_what_is_not_missing(tmp_path):
    table = {"country": ["NA", "ZA", "ZA"] * 8, "y": ["a", "b", "b"] * 8}
    model = reloaded(terazi.train(table, model="nb", not_missing="NA"), tmp_path)
    assert model.predict({"country": ["NA", "", "ZA"]}).tolist() == ["a", "b", "b"]
    assert model.predict({"country": ["NA"]}, missing="NA").tolist() == ["b"]


def test_a_declared_level_stays_one_in_plain_text(tmp_path):
    country = pl.Series(["NA", "ZA", "ZA"] * 8, dtype=pl.Enum(["NA", "ZA"]))
    model = terazi.train({"country": country, "y": ["a", "b", "b"] * 8}, model="nb")
    assert reloaded(model, tmp_path).predict({"country": ["NA", "?"]}).tolist() == ["a", "b"]


def test_na_among_many_numbers_stays_a_blank():
    table = table_of(with_column(["NA", *(f"{n}.5" for n in range(39))]), not_missing="NA")
    assert np.isnan(table.numbers).sum() == 1


@pytest.mark.parametrize(
    "text",
    [
        "2024/03/05 2:14:07 PM GMT+3",
        "2024/03/05 6:14:07 AM EST",
        "2024/03/05 4:44:07 PM GMT+5:30",
        "2024/03/05 2:14:07 ÖS GMT+3",
        "3/5/2024 3:14:07\u202fa.m. UTC-08:00",
        "2024-03-05T07:44:07-03:30",
        "2024-03-05 14:14:07.000+03",
        "2024-03-05T11:14:07Z",
        "March 5, 2024 at 11:14:07am",
        "Tue, 05 Mar 24 11:14:07 GMT",
        "Tue Mar 05 2024 14:14:07 GMT+0300 (Türkiye Standard Time)",
    ],
)
def test_a_moment_with_a_zone_counts_in_utc(text):
    expected = datetime(2024, 3, 5, 11, 14, 7, tzinfo=UTC).timestamp() / 86400
    assert dates.parse(pl.Series([text]), day_first=False)[0] == pytest.approx(expected, abs=1e-8)
    assert kind([text], dates="month_first") == "date"


@pytest.mark.parametrize(
    "cells",
    [
        ["00:15", "08:30", "12:00", "14:45"],
        ["0:15:00", "8:30:00", "12:00:00", "14:45:00.000"],
        ["12:15 AM", "8:30am", "12 PM", "2:45 p.m."],
        [time(0, 15), time(8, 30), time(12), time(14, 45)],
    ],
)
def test_times_of_day_are_hours(cells):
    table = table_of(with_column(cells), ignore="other")
    assert table.numbers[0, :4].tolist() == [0.25, 8.5, 12, 14.75]


def test_scores_and_durations_are_no_times_of_day():
    assert kind(["2:1", "0:0", "1:3"]) == kind(["12:30", "45:10", "08:15"]) == "nominal"


@given(st.integers(0, 86_399))
def test_a_time_is_spelled_as_it_was_read(second):
    text = time(second // 3600, second // 60 % 60, second % 60)
    assert time.fromisoformat(clock.spell(clock.hours_of(str(text)))) == text


def test_a_model_shows_and_reads_times(tmp_path):
    table = {"opened": ["08:00", "09:30", "15:00", "16:30"] * 5, "y": list("aabb") * 5}
    model = reloaded(terazi.train(table, model="cart"), tmp_path)
    assert "opened <= 12:" in str(model.explain())
    assert model.predict({"opened": ["9:05 AM", "3:10 PM"]}).tolist() == ["a", "b"]
    with pytest.raises(terazi.InputError, match="'930' in 'opened' is not a time of day"):
        model.predict({"opened": [930]})


def test_a_trees_one_expression_reads_times():
    table = {"x": ["8:00", "09:30", "15:00", "16:30:05"] * 5, "y": list("aabb") * 5}
    decision = terazi.train(table, model="cart").explain(format="sql")
    with closing(sqlite3.connect(":memory:")) as database:
        query = f"SELECT {decision} FROM (SELECT ? AS x)"
        decided = [database.execute(query, [cell]).fetchone()[0] for cell in table["x"]]
    assert decided == table["y"]


def years_of(table):
    return [moment.year for moment in dates.moments_of(table.numbers[0]).tolist()]


@pytest.mark.parametrize("spelling", ["25.03.{:02}", "3/25/{:02} 10:30", "25-Mar-{:02}"])
@pytest.mark.parametrize(
    ("name", "years", "in_doubt"),
    [
        ("birth date", [1958, 1963, 1981], False),
        ("joined", [1958, 1975, 1999, 2004], False),
        ("due", [2024, 2027, 2030], False),
        ("due", [2025, 2040], True),
        ("Doğum Tarihi", [1931, 1940], True),
        ("x", list(range(1930, 2025, 5)), True),
    ],
)
def test_two_digit_years_take_the_likely_century(spelling, name, years, in_doubt):
    table = table_of(with_column([spelling.format(y % 100) for y in years], name), ignore="other")
    assert years_of(table)[: len(years)] == years
    assert ("two-digit-year" in [notice.code for notice in table.notices]) == in_doubt


@pytest.mark.parametrize("century", ["", "19"])
def test_a_model_remembers_the_century(century, tmp_path):
    born = [f"25.03.{century}{year}" for year in (55, 58, 75, 81)]
    model = terazi.train({"born": born * 5, "y": list("aabb") * 5}, model="cart")
    new = {"born": ["25.03.35", "25.03.58", "25.03.05"]}
    assert reloaded(model, tmp_path).predict(new).tolist() == ["a", "a", "b"]


def test_a_model_of_release_1_keeps_its_century_and_its_words():
    columns = [{"name": kind, "kind": kind, "levels": []} for kind in ("date", "text")]
    old = _reading({"columns": columns, "target": "y", "classes": [], "class_type": "text"})
    schema = table_of(with_column("pq")).schema
    schema = replace(schema, columns=tuple(Column(**each) for each in old["columns"]))
    new = {"date": ["25.03.69", "25.03.70"], "text": ["很好用 😀", ""]}
    ((_, table),) = read_new_blocks(schema, new, FileOptions())
    assert years_of(table) == [2069, 1970]
    assert table.texts[0].words == ["很好用"]


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (["000125.50", "000810", "000042.59"], "numeric"),
        (["000125,50", "000810", "000042,59"], "numeric"),
        (["-0012", "00810", "00042"], "numeric"),
        (["5", "12", "05", "3", "22", "08"], "numeric"),
        (["5", "120", "012", "37"], "numeric"),
        (["06100", "35210", "16010"], "nominal"),
        (["06100", "06100", "6100", "35210"], "nominal"),
        (["007", "120", "305"], "nominal"),
        (["01", "06", "34"], "nominal"),
        (["038", "250.83", "V57", "428"], "nominal"),
        (["1", "2", "3", "4", ">4"], "nominal"),
        (["<18", "18-65", ">65"], "nominal"),
    ],
)
def test_codes_and_scales_are_told_from_numbers(cells, expected):
    assert kind(cells) == expected


@pytest.mark.parametrize("limit", ["<0.01", "> 100", "≤0,5", "<LOD", "ND"])
def test_a_limit_among_measurements_is_refused_by_name(limit):
    cells = ["0.5", "1", limit, "10", "50"]
    with pytest.raises(terazi.InputError, match=f"row 3: '{limit}' in 'x' is a limit"):
        kind(cells)
    assert kind(cells, missing=limit) == "numeric"
    assert kind(cells, nominal="x") == "nominal"


@pytest.mark.parametrize(
    "name",
    ["TCKN", "T.C. Kimlik No.", "Öğrenci Numarası", "ÜRÜN KODU", "Account Number", "customerid"],
)
def test_whole_numbers_named_like_an_identifier_are_left_out(name):
    different = [None, *(1000 + n * n for n in range(39))]
    assert kind(different, name) == "ignored"
    assert kind([3, 17, 40], name) == kind(different, "Number of visits") == "numeric"


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("很好用，OK", ["ok", "很好", "好用", "用"]),
        ("コーヒー2杯", ["2", "コー", "ーヒ", "ヒー", "ー", "杯"]),
        ("Güzel❤️👍🏽🇹🇷", ["güzel", "❤", "👍", "🇹🇷"]),
    ],
)
def test_words_without_spaces(text, words):
    assert sorted(split_words(pl.Series([text]))[0]) == sorted(words)


@pytest.mark.parametrize(
    "phrases",
    [
        ["非常满意", "要求退货", "这个杯子", "周末下单", "蓝色的", "用了三天"],
        ["とても良い", "壊れました", "この商品は", "昨日届いた", "青い色", "三日使った"],
        ["ชอบมาก", "เสียแล้ว", "สินค้านี้", "มาถึงเมื่อวาน", "สีฟ้า", "ใช้สามวัน"],
        list("😍😭📦🚚🎧🏠"),
    ],
)
def test_text_without_spaces_is_learned_from(phrases, tmp_path):
    good, bad, *neutral = phrases
    orders = list(itertools.permutations(neutral, 3))
    reviews = [a + b + mood + c for a, b, c in orders for mood in (good, bad)]
    model = terazi.train({"review": reviews, "y": ["good", "bad"] * len(orders)}, model="nb")
    new = {"review": [good + neutral[0], bad + neutral[0]]}
    assert reloaded(model, tmp_path).predict(new).tolist() == ["good", "bad"]


def test_short_names_without_spaces_are_categories():
    assert kind([a + b + "市" for a in "北南东西中" for b in "京安海山江"]) == "nominal"


@pytest.mark.parametrize("width", [2, 6, 9])
def test_only_true_copies_are_duplicates(width):
    rows = np.array(list(itertools.product([0, 1], repeat=width + 1)))
    for copies, expected in ((1, 0), (2, 0.5)):
        frame = pl.DataFrame(np.tile(rows, (copies, 1)))
        assert duplicate_share(table_of(frame), slice(0, None)) == expected
