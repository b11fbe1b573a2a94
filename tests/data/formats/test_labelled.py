import subprocess
import sys
from datetime import date, datetime

import pandas as pd
import pyreadstat
import pytest

import terazi
from terazi.data.reading.sources import read_cells
from terazi.options.reading import FileOptions, TableOptions
from tests.helpers import table_of

COLOURS = {1: "red", 2: "green", 3: "NA"}
ANSWERS = {0: "no", 1: "yes"}
BOTH = pytest.mark.parametrize("ending", ["sav", "dta"])


@pytest.fixture
def save(tmp_path):
    def save(ending, columns, labels=None, **header):
        path = tmp_path / f"t.{ending}"
        write = pyreadstat.write_dta if ending == "dta" else pyreadstat.write_sav
        write(pd.DataFrame(columns), path, variable_value_labels=labels, **header)
        return path

    return save


def read(path, options=FileOptions()):
    return {name: each.to_list() for name, each in read_cells(path, options).columns.items()}


def test_spss_s_missing_values_and_ranges_are_blanks(save):
    path = save(
        "sav",
        {"colour": [1, 9, 3, 2], "weight": [-1, 61.5, 997, 999], "town": ["a", "zz", "b", "a"]},
        {"colour": COLOURS | {9: "not asked"}, "weight": {999: "refused"}, "town": {"a": "Muş"}},
        missing_ranges={"colour": [9], "weight": [{"lo": 990, "hi": 999}, -1], "town": ["zz"]},
    )
    assert read(path) == {
        "colour": ["red", None, "NA", "green"],
        "weight": [None, 61.5, None, None],
        "town": ["Muş", None, "b", "Muş"],
    }


def test_stata_s_lettered_blanks_are_blanks(save):
    path = save(
        "dta",
        {"colour": [1, "a", 2], "weight": ["z", 61.5, "b"]},
        {"colour": COLOURS | {"a": "not asked"}},
        missing_user_values={"colour": ["a"], "weight": ["b", "z"]},
    )
    assert read(path) == {"colour": ["red", None, "green"], "weight": [None, 61.5, None]}


@BOTH
def test_labels_are_levels(ending, save):
    columns = {"colour": [1, 2, 3] * 4, "none": [float("nan")] * 12, "y": [0, 1] * 6}
    path = save(ending, columns, {"colour": COLOURS, "none": COLOURS, "y": ANSWERS})
    data = terazi.describe(path).to_dict()["data"]
    assert data["classes"] == ["no", "yes"]
    assert data["columns"][0] == {"name": "colour", "kind": "nominal", "missing": 0}


@BOTH
def test_partly_labelled_numbers_stay_numbers_with_a_warning(ending, save):
    path = save(ending, {"age": [20, 35, 99, 41], "y": [0, 1, 0, 1]}, {"age": {99: "refused"}})
    assert read(path)["age"] == [20, 35, 99, 41]
    [notice] = read_cells(path, FileOptions()).notices
    assert notice.code == "partly-labelled"
    assert "99 = 'refused'" in notice.message
    assert not read_cells(path, FileOptions(missing=["99"])).notices
    assert read(path, TableOptions(nominal=["age"]))["age"] == ["20", "35", "refused", "41"]


@BOTH
def test_a_stray_code_and_a_shared_label_are_levels_of_their_own(ending, save):
    path = save(ending, {"x": [1, 2, 3, 7]}, {"x": {1: "red", 2: "other", 3: "other"}})
    assert read(path)["x"] == ["red", "other (2)", "other (3)", "7"]
    assert read(path, TableOptions(numeric=["x"]))["x"] == [1, 2, 3, 7]


@BOTH
@pytest.mark.filterwarnings("ignore::terazi.Notice")
def test_new_rows_take_labels_or_codes_as_the_model_did(ending, save):
    labels = {"x": {1: "never", 5: "always"}, "y": ANSWERS}
    scale = {"x": [1, 2, 3, 4, 5] * 4, "y": [0, 0, 0, 1, 1] * 4}
    of_numbers = terazi.train(save(ending, scale, labels), model="knn:k=1")
    of_levels = terazi.train(save(ending, scale, labels), model="nb", nominal=["x"])
    of_codes = terazi.train(scale, model="nb", nominal=["x"])
    ends = save(ending, {"x": [5, 1]}, {"x": labels["x"]})
    assert of_numbers.predict(ends).tolist() == of_levels.predict(ends).tolist() == ["yes", "no"]
    assert of_codes.predict(ends).tolist() == [1, 0]


@BOTH
def test_dates_are_dates(ending, save):
    columns = {"day": [date(1958, 3, 5), None], "moment": [None, datetime(2024, 3, 5, 14, 30)]}
    assert read(save(ending, columns)) == columns


@pytest.mark.parametrize(
    ("ending", "display", "number", "expected"),
    [
        ("dta", "%tdDD/NN/CCYY", 366, datetime(1961, 1, 1)),
        ("dta", "%tm", -1, date(1959, 12, 1)),
        ("dta", "%tq", 5, date(1961, 4, 1)),
        ("dta", "%ty", 2024, 2024),
        ("sav", "MOYR8", 18 * 86400, datetime(1582, 11, 1)),
    ],
)
def test_rarer_formats_of_dates_count_from_their_epochs(ending, display, number, expected, save):
    assert read(save(ending, {"x": [number]}, variable_format={"x": display})) == {"x": [expected]}


@BOTH
def test_a_damaged_file_is_refused(ending, save, write, cli):
    content = save(ending, {"x": range(100), "y": [0, 1] * 50}).read_bytes()
    for damaged in (b"", b"x,y\n1,2\n", content[:100], content[:-300]):
        assert "cannot be read as a file of" in cli.error("describe", write(f"d.{ending}", damaged))


def test_pandas_is_not_needed(save):
    code = "import sys, terazi; sys.modules['pandas'] = None; print(terazi.describe(sys.argv[1]))"
    columns = {"x": [1, 2], "day": [date(2024, 1, 1)] * 2, "y": [0, 1]}
    command = [sys.executable, "-c", code, save("sav", columns, {"y": ANSWERS})]
    assert "yes" in subprocess.run(command, capture_output=True, text=True, check=True).stdout


@pytest.mark.parametrize("ending", ["sav", "dta"])
def test_a_bare_ordinal_takes_the_order_of_the_codes(save, ending):
    labels = {"agrees": {1: "never", 2: "sometimes", 10: "always"}}
    path = save(ending, {"agrees": [10, 1, 2, 1], "y": ["a", "b", "a", "b"]}, labels)
    column = table_of(path, ordinal="agrees").schema.columns[0]
    assert (column.kind, column.levels) == ("ordinal", ("never", "sometimes", "always"))
