"""Reading ordered levels: from --ordinal, from pandas and from Parquet."""

import math
from pathlib import Path

import pandas as pd
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

import terazi
from terazi.options.command_line import command_line
from terazi.options.reading import TableOptions
from tests.helpers import table_of

pytestmark = pytest.mark.filterwarnings("ignore::terazi.Notice")

SIZES = ("S", "M", "L", "XL")
SIZES_CSV = "size,fits\n" + "S,yes\nM,yes\nL,no\nXL,no\n" * 10


def with_classes(cells):
    return {"size": cells, "fits": ["yes", *["no"] * (len(cells) - 1)]}


def read(cells, **options):
    """The column, and each cell's rank or None."""
    table = table_of(with_classes(cells), **options)
    ranks = [None if math.isnan(each) else each for each in table.numbers.ravel()]
    return table.schema.columns[0], ranks


def test_the_option_gives_an_ordinal_column_that_a_tree_cuts(cli, write):
    arguments = write("sizes.csv", SIZES_CSV), "--ordinal", "size=S<M<L<XL"
    assert cli.json("describe", *arguments)["data"]["columns"][0]["kind"] == "ordinal"
    assert "S < M < L < XL" in cli("describe", *arguments)
    assert "size <= M: yes (20)\nsize > M: no (20)" in cli("train", *arguments, "--model", "c45")


@pytest.mark.parametrize(
    "order", [{"size": SIZES}, {"SIZE": "S<M<L<XL"}, "size=S<M<L<XL", ["size = S < M < L < XL"]]
)
def test_every_form_gives_the_same_ranks_and_a_level_that_never_occurs_keeps_its_place(order):
    column, ranks = read(["XL", "s", " L", "?", None], ordinal=order)
    assert (column.kind, column.levels, ranks) == ("ordinal", SIZES, [3, 0, 2, None, None])


BANDS = ["<0", "0<=X<200", ">=200", "<=30", "31...40", ">40", "a=b", "no checking", "NA", "1,5"]


@given(st.lists(st.sampled_from(BANDS), min_size=2, unique=True))
def test_levels_may_hold_the_signs_that_the_option_is_written_with(levels):
    column, ranks = read(levels, ordinal=f"size={'<'.join(levels)}")
    assert (list(column.levels), ranks) == (levels, list(range(len(levels))))


def test_numbers_are_levels_in_the_order_given_however_they_are_held():
    for cells in ([1, 3, 2], [1.0, 3.0, 2.0], ["1.0", "3", "2"]):
        assert read(cells, ordinal={"size": [3, 2, 1]})[1] == [2, 0, 1]


def test_a_bare_name_takes_the_order_of_the_format_or_of_the_numbers():
    enum = pl.Series(["L", "S"], dtype=pl.Enum(SIZES))
    assert read(enum)[0].kind == "nominal"
    assert read(enum, ordinal="size")[0].levels == SIZES
    assert read(["10", "9", "-1", "9"], ordinal="size")[0].levels == ("-1", "9", "10")
    with pytest.raises(terazi.InputError, match="lowest first"):
        read(pd.Categorical(["L", "S"]), ordinal="size")


def test_a_listed_blank_mark_is_a_level_in_new_rows_too():
    rows = {"pool": ["NA", "fair", "good"] * 4, "sold": ["no", "yes", "yes"] * 4}
    model = terazi.train(rows, model="id3", ordinal="pool=NA<fair<good")
    assert model.predict_proba({"pool": ["NA", "?"]})[:, 0] == pytest.approx([1, 1 / 3])


@pytest.mark.parametrize(
    ("options", "problem"),
    [
        ({"ordinal": "size=S<M"}, "row 3: 'L' in 'size' is not in its order"),
        ({"ordinal": "size=S,M,L"}, "two or more levels"),
        ({"ordinal": "size=S<M<L<"}, "none of them empty"),
        ({"ordinal": "size=S<M<L<M"}, "has 'M' twice"),
        ({"ordinal": ["size=S<M<L", "size=L<M<S"]}, "gives 'size' twice"),
        ({"ordinal": "size"}, "lowest first"),
        ({"ordinal": {"size": {"S", "M", "L"}}}, "as a list"),
        ({"ordinal": "sise=S<M<L"}, "no column 'sise'"),
        ({"ordinal": "size=S<M<L", "nominal": "size"}, "both nominal and ordinal"),
    ],
)
def test_a_faulty_order_is_refused(options, problem):
    with pytest.raises(terazi.InputError, match=problem):
        read(["S", "M", "L"], **options)


def test_a_value_outside_the_order_can_be_marked_as_missing():
    assert read(["S", "M", "other"], ordinal="size=S<M", missing="other")[1] == [0, 1, None]


def test_the_order_of_the_classes_is_not_used_and_a_warning_says_so():
    table = table_of(with_classes(["S", "M"]), ordinal="fits=yes<no")
    assert table.schema.classes == ("no", "yes")
    assert [notice.code for notice in table.notices] == ["ordered-class"]


def test_an_ordered_categorical_is_ordinal_unless_an_option_overrules_it():
    cells = pd.Series(pd.Categorical(["XL", "S", None], SIZES, ordered=True))
    assert read(cells) == read(["XL", "S", None], ordinal={"size": SIZES})
    assert read(cells, nominal="size")[0].kind == "nominal"
    assert read(cells, ordinal="size=XL<S")[1] == [0, 1, None]
    assert read(cells.cat.as_unordered())[0].kind == "nominal"


@pytest.mark.parametrize(
    "categories",
    [
        [30, 20, 10],
        [2.5, 1.0, 0.5],
        pd.interval_range(0, 3),
        pd.date_range("2024-01-01", periods=3),
        pd.to_timedelta([1, 2, 3], unit="h"),
    ],
)
def test_ordered_categories_may_be_of_any_type(categories):
    cells = pd.Series(pd.Categorical.from_codes([2, 0, 1], categories, ordered=True))
    assert read(cells)[1] == [2, 0, 1]


def test_an_estimator_takes_the_order_from_a_frame():
    sizes = pd.DataFrame({"size": pd.Categorical(["S", "L"] * 5, SIZES, ordered=True)})
    estimator = terazi.CARTClassifier().fit(sizes, ["yes", "no"] * 5)
    assert estimator.predict(pd.DataFrame({"size": ["XL"]})).tolist() == ["no"]


def test_parquet_keeps_the_order_of_text_categories():
    """pandas wrote the file, with pyarrow, in two row groups. No row has the size XS."""
    table = table_of(Path(__file__).with_name("files") / "ordered.parquet")
    size, colour, stars = table.schema.columns
    assert (size.kind, size.levels) == ("ordinal", ("XS", *SIZES))
    assert (colour.kind, stars.kind) == ("nominal", "numeric")
    assert table.raw_columns()["size"].tolist() == ["XL", "S", None, "M", "L"] * 8


def test_a_report_repeats_an_order_as_it_would_be_typed():
    line = command_line("describe", TableOptions(ordinal={"size": SIZES}))
    assert line == "terazi describe --ordinal 'size=S<M<L<XL'"
