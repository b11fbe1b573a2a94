import re

import numpy as np
import pandas as pd
import polars as pl
import pytest
from numpy.testing import assert_array_equal

from terazi import InputError
from terazi.data.reading.dataset import read_dataset
from terazi.options.reading import TableOptions
from tests.helpers import table_of

CSV = "age,town,paid\n31,Ankara,yes\n,İzmir,no\n45.5,?,yes\n"
ARFF = """% a comment
@RELATION loans
@attribute age real
@attribute town {İzmir, Ankara}
@attribute paid {yes, no}
@data
31,Ankara,yes
?,'İzmir',no % another
45.5,?,yes
"""
COLUMNS = {"age": [31, None, 45.5], "town": ["Ankara", "İzmir", None], "paid": ["yes", "no", "yes"]}


@pytest.mark.parametrize(
    "make",
    [
        lambda write: write("a.csv", CSV),
        lambda write: str(write("a.arff", ARFF)),
        lambda write: COLUMNS,
        lambda write: pd.DataFrame(COLUMNS),
        lambda write: pd.DataFrame(COLUMNS).convert_dtypes(),
        lambda write: pd.DataFrame(COLUMNS).astype({"town": "category", "age": object}),
        lambda write: pl.DataFrame(COLUMNS, strict=False),
    ],
)
def test_every_source_gives_the_same_table(make, write):
    table = table_of(make(write))
    assert table.schema.classes == ("no", "yes")
    assert table.schema.nominal[0].levels == ("Ankara", "İzmir")
    assert_array_equal(table.numbers, [[31, np.nan, 45.5]])
    assert table.codes.tolist() == [[0, 1, -1]]
    assert table.labels.tolist() == [1, 0, 1]


def test_names_match_whatever_their_case_and_outer_spaces():
    table = table_of(
        {"SINIF": list("ab"), "İl": [1, 2], "x": [3, 4]}, target=" sınıf ", nominal="il"
    )
    assert (table.schema.target, table.schema.nominal[0].name) == ("SINIF", "İl")


@pytest.mark.parametrize(
    "labels", [[0, 0, 1, 1], [False, False, True, True], [2.0, 2.0, 10.0, 10.0]]
)
def test_classes_are_given_back_as_they_were_written(labels):
    table = table_of({"x": [1, 2, 3, 4], "y": labels})
    values = table.schema.class_values()[table.labels].tolist()
    assert (values, type(values[0])) == (labels, type(labels[0]))


def test_rows_without_a_class_are_counted_and_set_aside():
    reading = read_dataset({"x": [1, 2, 3], "y": ["a", None, "b"]}, TableOptions())
    assert reading.table.numbers.tolist() == [[1, 3]]
    assert [notice.code for notice in reading.table.notices] == ["missing-class"]


@pytest.mark.parametrize(
    ("data", "options", "message"),
    [
        ({"x": [], "y": []}, {}, "has no rows"),
        ({"x": [1, 2], "y": ["a", "a"]}, {}, "Every row has the class 'a'"),
        ({"x": range(40), "y": np.arange(40) / 7}, {}, "looks like a measurement"),
        ({"y": ["a", "b"]}, {}, "no column to predict 'y' from"),
        (COLUMNS, {"target": "payed"}, "no column 'payed'. Did you mean 'paid'"),
        (COLUMNS, {"ignore": "paid"}, "is the class column"),
        (COLUMNS, {"numeric": "town"}, "row 1: 'Ankara' in 'town' is not a"),
        (COLUMNS, {"weight": "age"}, "row 2: a weight must be"),
        (COLUMNS, {"ignor": "age"}, "Did you mean 'ignore'"),
        (3.5, {}, "A table is a path"),
    ],
)
def test_a_table_that_cannot_be_used_is_refused_with_the_cause(data, options, message):
    with pytest.raises(InputError, match=message):
        table_of(data, **options)


def test_every_real_table_has_the_rows_and_columns_that_its_readme_gives(tables):
    listed = re.findall(
        r"^\| (\S+) \| ([\d,]+) \| (\d+) \| \W*([\w-]+)",
        (tables.parent / "README.md").read_text().partition("## networks")[0],
        re.MULTILINE,
    )
    assert len(listed) == len(list(tables.iterdir()))
    for name, rows, columns, target in listed:
        table = table_of(tables / name, target=target, nominal=target)
        assert (table.n_rows, len(table.schema.columns) + 1) == (
            int(rows.replace(",", "")),
            int(columns),
        )
