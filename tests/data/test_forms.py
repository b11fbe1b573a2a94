"""Tables as people really save them."""

import csv
import gzip
import io
import json
import sys
import unicodedata
from datetime import date, timedelta

import numpy as np
import openpyxl
import polars as pl
import pytest

import terazi
from terazi.data.formats import delimited

RANDOM = np.random.default_rng(0)
HEADER = ["gelir", "şehir", "gün", "plan", "sınıf"]
ROWS = [
    [
        None if i % 11 == 3 else float(RANDOM.integers(1000, 90000) / 8),
        str(RANDOM.choice(["İzmir", "Çorum", "Muş"])),
        date(2024, 1, 1) + timedelta(int(RANDOM.integers(300))),
        str(RANDOM.choice(["None", "gold plan"])),
        str(RANDOM.choice(["evet", "hayır"])),
    ]
    for i in range(70)
]
OPTIONS = ["--model", "nb", "--resampling", "cv:3"]


def text(number=repr, day="%Y-%m-%d", blank="", pad="", **dialect):
    def spell(cell):
        if isinstance(cell, float):
            return number(cell)
        return blank if cell is None else cell.strftime(day) if isinstance(cell, date) else cell

    stream = io.StringIO()
    rows = ([pad + spell(cell) + pad for cell in row] for row in [HEADER, *ROWS])
    csv.writer(stream, **{"lineterminator": "\n"} | dialect).writerows(rows)
    return stream.getvalue()


def european(number):
    return f"{number:,}".translate(str.maketrans(",.", ".,"))


def with_line(index, line):
    lines = CLEAN.splitlines()
    return "\n".join([*lines[:index], line, *lines[index:]])


CLEAN = text()
SAME = {
    "semicolons": text(delimiter=";"),
    "tabs": text(delimiter="\t"),
    "bars": text(delimiter="|"),
    "sep line": "sep=;\n" + text(delimiter=";"),
    "byte-order mark": "\ufeff" + CLEAN,
    "crlf": text(lineterminator="\r\n"),
    "cr": text(lineterminator="\r"),
    "all quoted": text(quoting=csv.QUOTE_ALL),
    "spaces": text(pad=" "),
    "blank rows": "\n" + CLEAN.replace("\n", "\n,,,,\n \n"),
    "trailing separator": CLEAN.replace("\n", ",\n"),
    "decomposed": unicodedata.normalize("NFD", CLEAN),
    "decimal commas": text(european, delimiter=";"),
    "thousands": text("{:,}".format),
    "currency": text("₺{:,}".format),
    **{f"blank {mark}": text(blank=mark) for mark in ("?", "NA", "n/a", "#N/A")},
    **{
        day: text(day=day)
        for day in (
            "%d.%m.%Y",
            "%d/%m/%Y",
            "%m/%d/%y",
            "%d-%b-%Y",
            "%B %d, %Y",
            "%Y-%m-%dT00:00:00Z",
        )
    },
    "no-break spaces": CLEAN.replace(" ", "\u00a0"),
    "titles": "Loans, 2024\nby branch\n\n" + CLEAN,
    "totals": CLEAN + "Total,,,,70\n",
    "header again": with_line(60, ",".join(HEADER)),
    "one value in another case": "GOLD".join(CLEAN.rsplit("gold", 1)),
}


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    """Of the clean file."""
    folder = tmp_path_factory.mktemp("forms")
    (folder / "clean.csv").write_bytes(CLEAN.encode())
    terazi.train(folder / "clean.csv", model="nb", positive="hayır").save(folder / "m")
    return folder / "m"


@pytest.fixture
def result(cli, model, monkeypatch):
    """What compare finds in a file, and what a model of the clean one predicts for it."""
    monkeypatch.setattr(delimited, "SAMPLE_LINES", 30)  # so that both parsers get some of the rows

    def of(path, *options):
        found = cli.json("compare", path, *OPTIONS, *options)
        predicted = pl.read_csv(cli("predict", model, path, *options).encode(), infer_schema=False)
        return found["data"], found["models"], predicted[:, -3:].rows()

    return of


@pytest.fixture(scope="module")
def known():
    return {}


@pytest.fixture
def clean_result(known, result, write):
    """Found once, though it needs `cli`, which lasts for one test."""
    if not known:
        known["result"] = result(write("clean.csv", CLEAN))
    return known["result"]


@pytest.mark.parametrize("form", SAME)
def test_a_form_gives_the_clean_file_s_result(form, result, clean_result, write):
    *found, predicted = result(write("t.csv", SAME[form]))
    *clean, of_clean = clean_result
    if form in ("blank rows", "totals", "header again"):  # predict gives those lines back too
        assert len(predicted) > len(of_clean)
        predicted = [row for row in predicted if row in of_clean]
    assert (found, predicted) == (clean, of_clean)


def test_the_clean_file_is_typed_rightly(clean_result):
    data = clean_result[0]
    assert [(each["kind"], each["missing"]) for each in data["columns"]] == [
        ("numeric", 7),
        ("nominal", 0),
        ("date", 0),
        ("nominal", 0),
    ]


def test_every_format_gives_one_result(result, clean_result, write, tmp_path, cli, monkeypatch):
    expected = clean_result
    pl.DataFrame(ROWS, HEADER, orient="row").write_parquet(tmp_path / "t[1].parquet")
    book = openpyxl.Workbook()
    book.active.append(["see the next sheet"])
    sheet = book.create_sheet("Veri")
    for row in [["A title"], [], HEADER, *ROWS]:
        sheet.append([None, *row])
    book.save(tmp_path / "t.xlsx")
    arff = (
        "@relation r\n@attribute gelir real\n@attribute şehir string\n@attribute gün date"
        " yyyy-MM-dd\n@attribute plan {'gold plan',None}\n@attribute sınıf {hayır,evet}\n@data\n"
    )
    assert result(write("t.arff", arff + text(blank="?").partition("\n")[2])) == expected
    assert result(write("t.tsv.gz", gzip.compress(SAME["tabs"].encode()))) == expected
    assert result(tmp_path / "t[1].parquet") == expected
    assert result(tmp_path / "t.xlsx", "--sheet", "veri") == expected
    assert result(tmp_path / "t.xlsx") == expected
    assert "--sheet picks another" in cli.error("compare", tmp_path / "t.xlsx", "--target", "x")
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(CLEAN.encode())))
    assert json.loads(cli("compare", "-", *OPTIONS, "--json"))["models"] == expected[1]


def test_names_in_another_case_match_the_model_s(result, clean_result, write):
    shouted = "GELİR,ŞEHİR,GÜN,PLAN,SINIF\n" + CLEAN.partition("\n")[2]
    assert result(write("t.csv", shouted))[1:] == clean_result[1:]


@pytest.mark.parametrize(
    ("content", "message", "remedy"),
    [
        (
            CLEAN.encode("cp1254"),
            "cp1254 (Turkish Windows), cp1252 (Western Windows) or utf-16",
            ["--encoding", "cp1254"],
        ),
        (CLEAN.encode("utf-16"), "utf-16", ["--encoding", "utf-16"]),
        (
            with_line(1, "TL,name,day,kind,label"),
            "line 2: 'TL' in 'gelir' is not a number",
            ["--skip", 2],
        ),
        (with_line(50, "1,Muş,2024-01-01,gold"), "line 51: the row has 4 cells", ["--skip", 51]),
        (
            with_line(50, "1,Muş,2024-01-01,gold,evet,x"),
            "line 51: the row has 6 cells",
            ["--skip", 51],
        ),
        (text(blank="yok"), "line 5: 'yok' in 'gelir' is not a number", ["--missing", "yok"]),
        (text(blank="inf"), "'inf' in 'gelir' is not finite", ["--missing", "inf"]),
    ],
    ids=range(7),
)
def test_a_doubt_is_named_with_the_option_that_settles_it(
    content, message, remedy, result, clean_result, write, cli, model
):
    path = write("t.csv", content)
    for command in (["compare", path], ["predict", model, path]):
        error = cli.error(*command)
        assert message in error
        assert remedy[0] in error
    assert result(path, *remedy) == clean_result


@pytest.mark.parametrize(
    ("content", "remedy", "expected"),
    [
        ("x;y\n1.234;a\n850;b\n", ["--decimal", ","], "850 to 1234"),
        ('x,y\n"1,234",a\n"2,500",b\n', ["--decimal", "."], "1234 to 2500"),
        (
            "x,y\n01/02/2024,a\n03/04/2024,b\n",
            ["--dates", "month_first"],
            "2024-01-02 to 2024-03-04",
        ),
        ("1,a\n2,b\n3,a\n4,b\n", ["--no-header"], "1 to 4"),
        ("x,y\n" + "1,a\n2,b\n" * 4 + "12,a\n", ["--skip", 10], "1 to 2"),
    ],
)
def test_an_ambiguous_file_is_never_guessed(content, remedy, expected, cli, write):
    assert remedy[0] in cli.error("describe", write("t.csv", content))
    assert expected in cli("describe", write("t.csv", content), *remedy)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("a,a,y\n1,2,p\n", "two columns called 'a'"),
        ('a,y\n1,"p\n2,q\n', "line 2: a quote is not closed"),
        (",".join(f"c{i}" for i in range(25_001)), "limit of 25,000"),
        ("a,y\n" + "x" * 1_100_000 + ",p\n", "limit of 1,000,000"),
        ("a,y\n" + "".join(f"1,c{i}\n" for i in range(1001)), "classes than the limit of 1,000"),
        (
            "a,y\n" + "".join(f"v{i // 2},{'pq'[i % 2]}\n" for i in range(100_004)),
            "levels than the limit",
        ),
    ],
    ids=range(6),
)
def test_what_cannot_be_read_is_refused(content, message, cli, write):
    assert message in cli.error("describe", write("t.csv", content))


def test_a_file_that_unpacks_without_end_is_refused(cli, write):
    content = gzip.compress(b"a,y\n" + (b"1," + b"p" * 9999 + b"\n") * 8000)
    assert "unpacks to more than the limit" in cli.error("describe", write("t.csv.gz", content))


def test_text_stays_text_in_a_terminal_and_a_spreadsheet(cli, write, tmp_path):
    data = write("t.csv", "[/b]:smile:\x1b[2J,note,y\n" + "-1.5,=cmd(),+\n+2,@x,-\n" * 5)
    assert "[/b]:smile:\\x1b[2J" in cli("describe", data)
    cli("train", data, "--save", tmp_path / "m")
    lines = cli("predict", tmp_path / "m", data).splitlines()
    assert (lines[1][:17], lines[2][:10]) == ("-1.5,'=cmd(),+,+,", "+2,'@x,-,-")
