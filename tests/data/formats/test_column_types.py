"""Every type of pandas, Polars and Parquet is read, or left out with a warning."""

import json
import uuid
import warnings
from datetime import UTC, date, datetime, time, timedelta, timezone
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pandas as pd
import polars as pl
import pytest

import terazi
from terazi import InputError, Notice
from terazi.data.column_types import readable
from terazi.data.plain_cells import plain_cells
from tests.helpers import table_of

pytestmark = pytest.mark.filterwarnings("ignore::terazi.Notice")

COUNTS = [1, 2, 3, 5] * 6
GAPPY = [None, *COUNTS[1:]]
REST = {"other": [0.5, 1.5, 2.5] * 8, "y": ["a", "a", "b", "b"] * 6}
DAYS = pd.to_datetime(GAPPY, unit="D")


def each(make):
    return [None if count is None else make(count) for count in GAPPY]


def objects(make):
    return pd.Series(each(make), dtype=object)


NUMPY_NUMBERS = ["i1", "i2", "i4", "i8", "u1", "u8", "f2", "f4", "f8", "g", ">f8", ">i4"]
POLARS_NUMBERS = [pl.Int8, pl.Int64, pl.Int128, pl.UInt8, pl.UInt64, pl.Float32, pl.Decimal(9, 2)]
# For each kind and the way that its second cell reads, the columns that must give them.
COLUMNS = {
    ("numeric", "2"): [
        *(np.array(COUNTS, dtype=dtype) for dtype in NUMPY_NUMBERS),
        *(pd.array(GAPPY, dtype=dtype) for dtype in ("Int8", "UInt64", "Float32", "Float64")),
        *(pl.Series(GAPPY).cast(dtype) for dtype in POLARS_NUMBERS),
        *(objects(make) for make in (int, Decimal, Fraction, np.int8, np.float32)),
        *(pd.to_timedelta(GAPPY, unit="s").as_unit(unit) for unit in ("s", "ms", "us", "ns")),
        pd.Series(GAPPY, dtype="Sparse[float]"),
        pl.Series(each(lambda count: timedelta(seconds=count))),
        objects(lambda count: pd.Timedelta(seconds=count)),
        objects(lambda count: count if count < 5 else 10**25),
    ],
    ("date", "1970-01-03"): [
        *(DAYS.as_unit(unit) for unit in ("s", "ms", "us", "ns")),
        DAYS.tz_localize("UTC").tz_convert("Europe/Istanbul"),
        DAYS.tz_localize("UTC").tz_convert(timezone(timedelta(minutes=330))),
        DAYS.to_period("D"),
        pl.Series(GAPPY).cast(pl.Date),
        pl.Series(GAPPY).cast(pl.Date).cast(pl.Datetime("ms", "Asia/Tokyo")),
        objects(lambda count: np.datetime64(count, "D")),
        objects(lambda count: (date if count > 2 else datetime)(1970, 1, 1 + count)),
        objects(lambda count: datetime(1970, 1, 1 + count, tzinfo=UTC if count > 2 else None)),
    ],
    ("nominal", "v2"): [
        *(pd.Series(each("v{}".format), dtype=d) for d in (object, "string", "category")),
        *(pl.Series(each("v{}".format), dtype=d) for d in (pl.String, pl.Categorical, pl.Object)),
        pl.Series(each("v{}".format)).cast(pl.Binary),
        objects(lambda count: b"v%d" % count),
        np.array([f"v{count}" for count in COUNTS], dtype="S2"),
    ],
    ("nominal", "True"): [
        pd.array(each(lambda count: count < 3), dtype="boolean"),
        pl.Series(each(lambda count: count < 3)),
        objects(lambda count: np.bool_(count < 3)),
    ],
    ("nominal", "(0, 2]"): [
        pd.arrays.IntervalArray.from_arrays([0] * len(COUNTS), COUNTS),
        pd.cut(COUNTS, [0, 2, 5]).as_unordered(),
    ],
    ("nominal", str(uuid.UUID(int=2))): [objects(lambda count: uuid.UUID(int=count))],
    ("ignored", None): [
        *(objects(make) for make in (complex, np.ones, range, lambda count: {"n": count})),
        objects(lambda count: [count, "a"] if count > 2 else "a"),
        objects(lambda count: (count, count)),
        objects(lambda count: bytes([255, count])),
        np.array(COUNTS, dtype=complex),
        pl.Series(each(lambda count: [count] * count)),
        pl.Series(each(lambda count: [count]), dtype=pl.Array(pl.Int8, 1)),
        pl.Series(each(lambda count: {"n": count})),
        pl.Series(each(lambda count: {count}), dtype=pl.Object),
    ],
}
CASES = [
    pytest.param(values, *expected, id=f"{expected[0]}-{place}-{values.dtype}")
    for expected, columns in COLUMNS.items()
    for place, values in enumerate(columns)
]


def frame_of(values):
    return (pl if isinstance(values, pl.Series) else pd).DataFrame({"a": values, **REST})


def cells_of(data, name="a"):
    table = table_of(data)
    feature = [column.name for column in table.schema.features].index(name)
    return [table.cell(feature, row) for row in range(table.n_rows)]


@pytest.mark.parametrize(("values", "kind", "second"), CASES)
def test_a_type_is_read_or_left_out_by_name(values, kind, second):
    frame = frame_of(values)
    table = table_of(frame)
    told = [each.message for each in table.notices if each.code == "unreadable-column"]
    assert table.schema.columns[0].kind == kind
    if kind == "ignored":
        assert "'a'" in told[0]
    else:
        assert (told, cells_of(frame)[1]) == ([], second)
    model = terazi.train(frame, model="nb")
    estimator = terazi.NaiveBayesClassifier().fit(frame[["a", "other"]], REST["y"])
    assert list(estimator.predict(frame[["a", "other"]])) == list(model.predict(frame))
    assert len(model.decide(frame)) == len(COUNTS)


def test_times_of_day_are_read_as_their_text():
    typed, written = each(lambda count: time(count, 30)), each("0{}:30:00".format)
    for values in (pl.Series(typed), pd.Series(typed)):
        assert cells_of(frame_of(values)) == cells_of({"a": written, **REST})


@pytest.mark.parametrize("blank", [pd.NA, pd.NaT, np.nan, np.datetime64("NaT", "s")])
def test_every_spelling_of_nothing_is_a_blank(blank):
    assert cells_of({"a": ["p", blank] * 12, **REST})[:2] == ["p", "blank"]
    rows = np.array([[True, 1], [blank, 2], [False, 3]] * 8, dtype=object)
    assert len(terazi.C45Classifier().fit(rows, REST["y"]).predict(rows)) == len(rows)


def test_columns_without_names_keep_their_types():
    frame = pd.DataFrame({0: DAYS, 1: REST["other"], 2: pd.Categorical(COUNTS)})
    estimator = terazi.NaiveBayesClassifier().fit(frame, REST["y"])
    assert list(estimator.predict(frame)) == REST["y"]


def test_a_blank_class_is_refused_by_an_estimator():
    with pytest.raises(InputError, match="y has blanks"):
        terazi.C45Classifier().fit(np.ones((2, 1)), pd.Series(["a", pd.NA], dtype="string"))


def test_a_declared_level_is_no_blank(tmp_path):
    codes = ["NA", "ZA"] * 12
    frame_of(pl.Series(codes, dtype=pl.Categorical)).write_parquet(tmp_path / "t.parquet")
    enum = pl.Series(codes, dtype=pl.Enum(["NA", "ZA", "BW"]))
    for data in (frame_of(pd.Categorical(codes)), frame_of(enum), tmp_path / "t.parquet"):
        assert cells_of(data) == codes


def test_a_declared_level_is_no_blank_in_new_rows_of_plain_text():
    model = terazi.train(
        {"a": pd.Categorical(["NA", "ZA", "ZA"] * 8), "y": [*"pqq"] * 8}, model="nb"
    )
    assert list(model.predict({"a": ["NA", None]})) == ["p", "q"]


def test_a_nested_column_is_refused_only_where_it_is_needed(tmp_path):
    path = tmp_path / "t.parquet"
    frame_of(pl.Series(each(lambda count: [count]))).write_parquet(path)
    assert not table_of(path, ignore=["a"]).notices
    with pytest.warns(Notice, match="unreadable-column.*'a'"):
        assert list(terazi.bayesnet.learn(path).nodes) == ["other", "y"]
    for options in ({"target": "a"}, {"nominal": ["a"]}, {"weight": "a"}):
        with pytest.raises(InputError, match="'a' cannot be read"):
            table_of(path, **options)
    with pytest.raises(InputError, match="'a' cannot be read"):
        terazi.train({"a": COUNTS, **REST}, model="nb").predict(path)


def test_an_index_in_parquet_is_never_the_target(tmp_path):
    frame = pl.DataFrame({**REST, "town": ["p", "q"] * 12, "__index_level_1__": COUNTS})
    metadata = {"pandas": json.dumps({"index_columns": ["town", "__index_level_1__"]})}
    frame.write_parquet(tmp_path / "t.parquet", metadata=metadata)
    schema = table_of(tmp_path / "t.parquet").schema
    assert ([column.name for column in schema.columns], schema.target) == (["town", "other"], "y")


@pytest.mark.skipif(not hasattr(pl, "Extension"), reason="needs Polars' extension types")
@pytest.mark.parametrize(
    "frequency", ["Y", "Y-JUN", "Q", "Q-MAR", "M", "2M", "W", "W-WED", "B", "D", "h", "min", "s"]
)
def test_a_period_in_parquet_starts_when_pandas_says(frequency):
    with warnings.catch_warnings(action="ignore"):  # pandas is giving up business days
        periods = pd.period_range("1969-12-01", periods=40, freq=frequency)
        starts, spelling = periods.start_time.tolist(), periods.freqstr
    dtype = pl.Extension("pandas.period", pl.Int64, json.dumps({"freq": spelling}))
    assert readable(pl.Series(periods.asi8).ext.to(dtype)).to_list() == starts


def test_a_nested_last_column_is_not_the_target():
    assert table_of({**REST, "tags": each(lambda count: [count])}).schema.target == "y"


def test_an_interval_does_not_cost_the_rest_of_a_parquet_file(tmp_path):
    duckdb, path = pytest.importorskip("duckdb"), tmp_path / "t.parquet"
    rows = duckdb.sql("select to_days(i::int) a, i % 3 other, i % 2 y from range(24) t(i)")
    rows.write_parquet(str(path))
    table = table_of(path)
    assert [column.kind for column in table.schema.columns] == ["ignored", "numeric"]
    assert [notice.code for notice in table.notices] == ["unreadable-column"]


@pytest.mark.skipif(not hasattr(pl, "Extension"), reason="needs Polars' extension types")
def test_a_period_is_given_back_as_a_date():
    months = pl.Series([612]).ext.to(pl.Extension("pandas.period", pl.Int64, '{"freq": "M"}'))
    assert plain_cells(months).to_list() == [datetime(2021, 1, 1)]
