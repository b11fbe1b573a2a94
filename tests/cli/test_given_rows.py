"""`predict` gives back every row and cell, in each format."""

import csv
import gzip
import io
import sys
from datetime import date, datetime

import openpyxl
import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import terazi
from terazi.data.formats import delimited
from terazi.data.output import workbook_files

pytestmark = pytest.mark.filterwarnings("ignore::terazi.Notice")
RATINGS = "rating,visits,result\n" + "Good,1,+ve\nPoor,3,-ve\nAverage,7,+ve\nPoor,2,-ve\n" * 6
HEADER = "rating,visits\n"


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    folder = tmp_path_factory.mktemp("model")
    (folder / "ratings.csv").write_text(RATINGS)
    terazi.train(folder / "ratings.csv", model="nb", positive="+ve").save(folder / "m.terazi")
    return folder / "m.terazi"


def rows_of(text, **dialect):
    return list(csv.reader(io.StringIO(text), **dialect))


def sheet_of(path):
    return [list(row) for row in openpyxl.load_workbook(path).active.values]


def workbook(path, rows):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    book.save(path)
    return path


@pytest.mark.parametrize(("block", "extra"), [(10**6, []), (100, ["--top", 1, "--reasons", 1])])
@pytest.mark.parametrize(
    ("text", "undecided"),
    [
        (HEADER + "Good,1\n,\nPoor,3\n", []),
        (HEADER + "Good,1\nPoor,3\nAverage,7\n", []),
        (HEADER + "Good,1\nPoor,3\n,\nTotal,4\n", [3, 4]),
        (HEADER + "Good,1\n" + HEADER + "Poor,3\n,\n,\n", [2, 4, 5]),
        (HEADER + "Good,1\n" * 60 + ",\n" * 40 + "Poor,3\n" * 5, []),
        ("rating,visits,note\nGood,1,\nPoor,,late\n", []),
        (", Rating ,visits\n007, good ,1.50\n1e3,NA, 2\n'80s,Poor,?\n", []),
    ],
)
def test_each_line_starts_as_given(cli, write, model, monkeypatch, text, undecided, block, extra):
    monkeypatch.setattr(delimited, "BLOCK_CHARACTERS", block)
    data = write("new.csv", text)
    out = cli("predict", model, data, *extra)
    for line, written in zip(text.splitlines(), out.splitlines(), strict=True):
        assert written.startswith(line + ",")
    place = rows_of(out)[0].index("prediction")
    assert [i for i, row in enumerate(rows_of(out)) if not row[place]] == undecided
    decided = [row[place].removeprefix("'") or None for row in rows_of(out)[1:]]
    assert [
        row["prediction"] for row in cli.json("predict", model, data, *extra)["rows"]
    ] == decided
    assert terazi.load(model).decide(data)["prediction"].to_list() == decided
    assert terazi.load(model).predict(data).tolist() == list(filter(None, decided))


def test_rows_keep_their_own_decisions_around_a_blank_one(cli, write, model):
    data = write("new.csv", HEADER + "Good,1\n,\n\nPoor,3\n")
    rows = cli.json("predict", model, data)["rows"]
    assert [row["p(+ve)"] for row in rows] == pytest.approx([1, 0.5, 0], abs=0.1)
    assert cli.json("explain", model, data, "--row", 3)["prediction"] == "-ve"


def test_an_empty_line_is_a_row_of_a_table_of_one_column(cli, write, tmp_path):
    cli(
        "train",
        write("t.csv", "x,y\n" + "a,p\nb,q\n" * 5),
        "--model",
        "nb",
        "--save",
        tmp_path / "m",
    )
    rows = cli.json("predict", tmp_path / "m", write("n.csv", "x\na\n\nb\n\n"))["rows"]
    assert [row["x"] for row in rows] == ["a", None, "b"]


def test_a_workbook_s_cells_keep_their_types(cli, model, tmp_path):
    rows = [
        ["rating", "visits", "share", "day", "paid", "code"],
        ["Good", 1, 2.5, datetime(2024, 1, 31), True, "007"],
        [None] * 6,
        ["Poor", 3, 4, datetime(2024, 2, 1, 9, 30), False, 12],
    ]
    data = workbook(tmp_path / "in.xlsx", rows)
    assert [row[:6] for row in rows_of(cli("predict", model, data))[1:]] == [
        ["Good", "1", "2.5", "2024-01-31", "TRUE", "007"],
        [""] * 6,
        ["Poor", "3", "4", "2024-02-01 09:30:00", "FALSE", "12"],
    ]
    cli("predict", model, data, "--top", 1, "--output", tmp_path / "out.xlsx")
    assert [row[:6] for row in sheet_of(tmp_path / "out.xlsx")] == rows
    assert terazi.load(model).decide(data)["visits"].dtype == pl.Int64


def test_text_stays_text_in_a_workbook(cli, write, model, tmp_path):
    notes = ["=1+1", "{=A1}", "007", "1e5", "mailto:nobody", "<r>&</r>", "TRUE", "@x"]
    text = "rating,visits,=note\n" + "".join(f"Good,1.50,{note}\n" for note in notes)
    cli("predict", model, write("new.csv", text), "--output", tmp_path / "out.XLSX")
    sheet = openpyxl.load_workbook(io.BytesIO((tmp_path / "out.XLSX").read_bytes())).active
    assert [(cell.value, cell.data_type) for cell in sheet["C"]] == [
        (note, "s") for note in ["=note", *notes]
    ]
    assert (sheet["B2"].value, sheet["B2"].number_format) == (1.5, "0.00")
    assert (sheet["D2"].value, sheet["E2"].data_type) == ("+ve", "n")


def test_parquet_keeps_its_types_and_a_workbook_spells_what_it_cannot_hold(cli, model, tmp_path):
    columns = {"rating": ["Good"], "visits": [1], "id": [2**60 + 1], "born": [date(1850, 1, 2)]}
    pl.DataFrame(columns).write_parquet(data := tmp_path / "in.parquet")
    cli("predict", model, data, "--output", tmp_path / "out.parquet")
    assert pl.read_parquet(tmp_path / "out.parquet").equals(terazi.load(model).decide(columns))
    cli("predict", model, data, "--output", tmp_path / "out.xlsx")
    assert sheet_of(tmp_path / "out.xlsx")[1][:4] == ["Good", 1, str(2**60 + 1), "1850-01-02"]


def test_blocks_are_joined_in_order(cli, write, model, tmp_path, monkeypatch):
    monkeypatch.setattr(delimited, "BLOCK_CHARACTERS", 60)
    data = write("new.csv", HEADER + "".join(f"Good,{i}\n" for i in range(150)))
    for name in ("out.parquet", "out.xlsx", "out.csv.gz"):
        cli("predict", model, data, "--output", tmp_path / name)
    assert pl.read_parquet(tmp_path / "out.parquet")["visits"].to_list() == [*map(str, range(150))]
    assert [row[1] for row in sheet_of(tmp_path / "out.xlsx")[1:]] == [*range(150)]
    unpacked = gzip.decompress((tmp_path / "out.csv.gz").read_bytes())
    assert unpacked.decode() == cli("predict", model, data)


@pytest.mark.parametrize("limit", ["MOST_ROWS", "MOST_COLUMNS", "MOST_CHARACTERS"])
def test_what_a_workbook_cannot_hold_is_refused(cli, write, model, tmp_path, monkeypatch, limit):
    monkeypatch.setattr(workbook_files, limit, 3)
    data = write("new.csv", RATINGS)
    assert "workbook's limit of 3" in cli.error(
        "predict", model, data, "--output", tmp_path / "o.xlsx"
    )
    assert list(tmp_path.iterdir()) == [data]


@pytest.mark.parametrize(
    ("encoding", "start", "option"),
    [
        ("cp1254", "", ["--encoding", "cp1254"]),
        ("utf-8", "\ufeff", []),
        ("utf-8", "sep=;\r\n", []),
        ("utf-16-be", "\ufeff", ["--encoding", "utf-16"]),
    ],
)
def test_match_input_saves_as_the_table_was(cli, write, model, tmp_path, encoding, start, option):
    data = write("new.csv", f"{start}rating;visits;şehir\r\nGood;1,5;Muğla\r\n".encode(encoding))
    cli("predict", model, data, *option, "--match-input", "--output", tmp_path / "out.csv")
    chances = [
        str(p).replace(".", ",")
        for p in terazi.load(model).predict_proba({"rating": ["Good"], "visits": [1.5]})[0]
    ]
    text = (tmp_path / "out.csv").read_bytes().decode(encoding)
    first = f"{start}rating;visits;şehir;prediction;p(+ve);p(-ve)\r\nGood;1,5;Muğla;'+ve;"
    assert text == first + ";".join(chances) + "\r\n"


def test_options_that_cannot_be_honoured_are_refused(cli, write, model, tmp_path):
    data = write("new.csv", RATINGS)
    for options, problem in [
        (["--match-input", "--output", tmp_path / "o.xlsx"], "for writing CSV"),
        (["--json", "--output", tmp_path / "o.parquet"], "--json cannot"),
        (["--output", tmp_path / "o.xls"], "end its name with"),
    ]:
        assert problem in cli.error("predict", model, data, *options)
    assert "is not one" in cli.error("predict", model, "--set", "visits=1", "--match-input")


@pytest.mark.parametrize("form", [[], ["--json"]])
def test_control_codes_are_spelled_out_on_a_terminal_only(cli, write, model, monkeypatch, form):
    data = write("new.csv", "rating,visits,a\x1b[2J\nGood,1,\x1b]0;x\x07\x9b\n")
    assert "\x9b" in cli("predict", model, data, *form)
    monkeypatch.setattr(sys.stdout.buffer, "isatty", lambda: True, raising=False)
    shown = cli("predict", model, data, *form)
    assert shown.replace("\n", "").isprintable()
    assert "1b]0;x" in shown


@pytest.mark.parametrize("ending", ["csv", "xlsx", "parquet"])
def test_our_own_files_read_back_as_the_same_classes(cli, write, model, tmp_path, ending):
    data, out = write("t.csv", RATINGS), tmp_path / f"p.{ending}"
    scoring = ["score", out, "--target", "result", "--positive", "+ve", "--predicted"]
    cli("predict", model, data, "--output", out)
    assert cli.json(*scoring, "prediction")["predictions"][0]["metrics"]["accuracy"] == 1
    cli("compare", data, "--model", "nb", "--resampling", "cv:2", "--predictions", out)
    assert cli.json(*scoring, "nb")["data"]["rows"] == 24


@settings(max_examples=15)
@given(st.text("=+-@ a1.", min_size=1, max_size=4))
def test_a_formula_is_marked_and_read_back(cli, write, model, cell):
    text = f"rating,visits,=x\nGood,1,{cell}\nPoor,2,=a\n"
    out = cli("predict", model, write("new.csv", text))
    assert (rows_of(out)[0][2], rows_of(out)[2][2]) == ("'=x", "'=a")
    again = terazi.load(model).decide(write("out.csv", out))
    assert again["=x"].to_list() == [cell, "=a"]
