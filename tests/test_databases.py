"""The tests of exported SQL are only as good as these helpers."""

from datetime import date, datetime

import polars as pl
import pytest

import terazi
from tests.databases import ROW_NUMBER, assert_as_predicted
from tests.helpers import mixed


def test_a_loaded_table_keeps_its_names_values_and_blanks(database):
    name = "a\"`'\\ş %s?"
    rows = pl.DataFrame(
        {
            name: ["İt's \\ ", None],
            "paid": [True, None],
            "size": [0.1, None],
            "day": [date(2024, 2, 29), None],
            "moment": [datetime(2024, 2, 29, 13, 5), None],
        }
    )
    database.load(rows)
    result = database.run("SELECT * FROM data")
    assert [result[each] for each in (name, "paid", "size")] == [
        ["İt's \\ ", None],
        [1, None],
        [0.1, None],
    ]
    assert [str(result[each][0]) for each in ("day", "moment")] == [
        "2024-02-29",
        "2024-02-29 13:05:00",
    ]


def test_a_wrong_class_or_probability_is_caught():
    rows = mixed()
    model = terazi.train(rows, model="nb")
    right = model.decide(rows).with_row_index(ROW_NUMBER)
    assert_as_predicted(right.to_dict(as_series=False), model, rows)
    for fault in (
        pl.col("p(a)") + 2e-4,
        pl.lit(None).alias("p(a)"),
        pl.lit("a").alias("prediction"),
    ):
        with pytest.raises(AssertionError):
            assert_as_predicted(right.with_columns(fault).to_dict(as_series=False), model, rows)
