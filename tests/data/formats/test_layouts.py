"""One table, laid out in the ways that programs and people lay tables out."""

import numpy as np
import openpyxl
import pytest

import terazi
from terazi.data.cells import as_text
from terazi.data.formats import delimited
from terazi.data.reading.sources import read_cells
from terazi.options.reading import FileOptions

RANDOM = np.random.default_rng(0)
HEADER = ["colour", "height", "weight", "outcome"]
ROWS = [
    [
        str(RANDOM.choice(["red", "green", "blue"])),
        float(RANDOM.integers(5, 300)) + 0.5,
        float(RANDOM.integers(20, 100)) + 0.25,
        str(RANDOM.choice(["yes", "no"])),
    ]
    for _ in range(70)
]
EARLY_AND_LATE = pytest.mark.parametrize("row", [5, 58])  # in the sample, and after it


def lines(rows, separator=","):
    return "".join(separator.join(map(str, row)) + "\n" for row in rows)


def aligned(rows, pattern="{:<12}{:>8}{:>8}  {}\n"):
    return "".join(pattern.format(*row) for row in rows)


def changed(*cells):
    rows = [list(row) for row in ROWS]
    for row, place, value in cells:
        rows[row][place] = value
    return rows


def read(path, **options):
    """The names, the rows as text, and the codes of the warnings."""
    cells = read_cells(path, FileOptions(**options))
    columns = [as_text(each).fill_null("").str.strip_chars() for each in cells.columns.values()]
    rows = [list(row) for row in zip(*columns, strict=True)]
    return list(cells.columns), rows, {notice.code for notice in cells.notices}


def table(rows=ROWS, *codes, header=HEADER):
    return header, [list(map(str, row)) for row in rows], set(codes)


def summary(path, **options):
    data = terazi.describe(path, **options).to_dict()["data"]
    return data["rows"], data["target"], {each["name"]: each["kind"] for each in data["columns"]}


@pytest.fixture
def workbook(tmp_path):
    def save(rows, merged=(), hidden=None):
        book = openpyxl.Workbook()
        if hidden:
            book.active.append(["lists", "of values"])
            book.active.sheet_state = hidden
            book.active = book.create_sheet("Plants")
        for row in rows:
            book.active.append(row)
        for cells in merged:
            book.active.merge_cells(cells)
        book.save(tmp_path / "t.xlsx")
        return tmp_path / "t.xlsx"

    return save


SPACED = {
    "single": lines([HEADER, *ROWS], " "),
    "runs": "".join(lines([row], " " * (1 + i % 3)) for i, row in enumerate([HEADER, *ROWS])),
    "runs only later": lines([HEADER, *ROWS[:60]], " ") + lines(ROWS[60:], "  "),
    "indented and trailing": lines([["", *row, ""] for row in [HEADER, *ROWS]], " "),
    "aligned": aligned([HEADER, *ROWS]),
    "right-aligned": aligned([HEADER, *ROWS], "{:>7} {:>6} {:>6} {:>7}\n"),
}


@pytest.mark.parametrize("form", SPACED)
@pytest.mark.parametrize("separator", [None, " ", "space"])
def test_spaces_separate_columns(form, separator, write):
    assert read(write("t.txt", SPACED[form]), separator=separator) == table()


@EARLY_AND_LATE
def test_spaced_columns_may_hold_blanks_and_spaces(row, write):
    rows = changed((row, 0, "dark red"), (row + 1, 1, ""))
    assert read(write("t.txt", aligned([HEADER, *rows]))) == table(rows)
    quoted = lines([HEADER, *changed((row, 0, '"dark red"'), (row + 1, 1, ""))], " ")
    assert read(write("t.txt", quoted)) == table(rows)


def test_spaced_columns_may_have_a_title_or_decimal_commas(write):
    titled = "Plants of the northern slope in spring\n\n" + SPACED["aligned"]
    assert read(write("t.txt", titled)) == table(ROWS, "skipped-rows")
    assert read(write("t.txt", "# plants of 2024\n" + SPACED["aligned"])) == table(
        ROWS, "skipped-rows"
    )
    commas = write("t.txt", SPACED["single"].replace(".", ","))
    assert summary(commas) == summary(write("t.csv", lines([HEADER, *ROWS])))


@pytest.mark.parametrize("separator", [" ", "\t"])
def test_r_s_row_names_do_not_shift_the_header(separator, write):
    numbered = [[number, *row] for number, row in enumerate(ROWS, 1)]
    path = write("t.txt", lines([HEADER, *numbered], separator))
    assert read(path) == table(numbered, header=["column 1", *HEADER])


def test_a_lone_column_of_new_rows_is_not_split_at_its_spaces(write):
    training = {"home town": ["New York", "San Jose"] * 5, "y": ["a", "b"] * 5}
    new = write("t.csv", "home town\nSan Jose\nNew York\n")
    assert terazi.train(training, model="nb").predict(new).tolist() == ["b", "a"]


STRAY_QUOTES = {
    "open": [(0, 0, '"best buy')],
    "inches": [(0, 0, '5" disk'), (2, 0, '3" disk')],
    "pairs with a later one": [(0, 0, '"best buy'), (9, 0, 'disk 5"')],
    "pairs with the next": [(0, 0, '"best buy'), (1, 0, 'disk 5"')],
    "pairs in another column": [(0, 0, '"best buy'), (3, 3, 'no"')],
    "pairs in its line": [(0, 0, '"best buy'), (0, 3, 'no"')],
    "text after it": [(0, 0, '"Best" buy')],
    "two pairs": [(0, 0, '"Best" or "worst"')],
}


@EARLY_AND_LATE
@pytest.mark.parametrize("form", STRAY_QUOTES)
def test_a_stray_quote_among_tabs_is_text(form, row, write):
    rows = changed(*((row + down, place, cell) for down, place, cell in STRAY_QUOTES[form]))
    assert read(write("t.tsv", lines([HEADER, *rows], "\t"))) == table(rows)


@EARLY_AND_LATE
@pytest.mark.parametrize("separator", [",", ";", "\t"])
def test_quotes_hold_line_breaks_but_swallow_no_rows(separator, row, write):
    rows = changed((row, 0, '"best buy'), (row + 2, 0, 'disk 5"'))
    assert read(write("t.txt", lines([HEADER, *rows], separator))) == table(rows)
    cell = f"one{separator} two\n\nthree"
    path = write("t.txt", lines([HEADER, *changed((row, 0, f'"{cell}"'))], separator))
    assert read(path) == table(changed((row, 0, cell)))


@EARLY_AND_LATE
@pytest.mark.parametrize("pattern", ["{} ", "  {}", '"{}"', "\ufeff{}"])
def test_a_repeated_header_is_skipped_however_it_is_padded(pattern, row, write):
    again = [pattern.format(name) for name in HEADER]
    path = write("t.csv", lines([HEADER, *ROWS[:row], again, *ROWS[row:]]))
    assert read(path) == table(ROWS, "skipped-rows")


LEVELS = [[colour, outcome] for colour, _, _, outcome in ROWS]


@pytest.mark.parametrize("rows", [LEVELS, sorted(LEVELS), sorted(LEVELS * 10)])
def test_a_first_row_that_recurs_is_not_taken_for_a_repeated_header(rows, write):
    path = write("t.csv", lines(rows))
    with pytest.raises(terazi.InputError, match="line 1: this looks like a row of data"):
        read(path)
    assert read(path, header=False) == table(rows, header=["column 1", "column 2"])


@pytest.mark.parametrize("mark", ["", "\ufeff"])
@pytest.mark.parametrize("size", [1, 10])
def test_joined_files_of_levels_keep_their_header(size, mark, write):
    header = ["colour", "size", "outcome"]
    rows = [[colour, "big", outcome] for colour, outcome in LEVELS]
    files = (mark + lines([header, *rows[start : start + size]]) for start in range(0, 70, size))
    assert read(write("t.csv", "".join(files))) == table(rows, "skipped-rows", header=header)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le"])
def test_a_byte_order_mark_is_no_part_of_a_name(encoding, write):
    path = write("t.csv", ("\ufeff" + lines([HEADER, *ROWS])).encode(encoding))
    assert read(path, encoding=encoding) == table()


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_the_advice_for_unmarked_utf_16_reads_it(encoding, write, cli):
    path = write("t.csv", lines([HEADER, *ROWS]).encode(encoding))
    assert f"--encoding {encoding}." in cli.error("describe", path)
    assert "utf-16-le" in cli.error("describe", path, "--encoding", "utf-16")
    assert read(path, encoding=encoding) == table()


@pytest.mark.parametrize("state", ["hidden", "veryHidden"])
def test_a_hidden_sheet_is_read_only_by_name(state, workbook):
    path = workbook([HEADER, *ROWS], hidden=state)
    assert read(path) == table()
    assert read(path, sheet="Sheet")[0] == ["lists", "of values"]


GROUPED = [["colour", "size", None, "outcome"], [None, "height", "weight", None]]


@pytest.mark.parametrize(
    ("header", "merged"),
    [
        (GROUPED, ["A1:A2", "B1:C1", "D1:D2"]),
        (GROUPED, []),
        ([["looks", "size", None, "result"], HEADER], ["B1:C1"]),
        ([["plant", None, None, "outcome"], [*HEADER[:3], None]], []),
        ([GROUPED[0], [None, "in spring"], GROUPED[1]], ["A1:A3", "B1:C1", "B2:C2", "D1:D3"]),
    ],
)
def test_a_header_of_several_rows_gives_each_column_one_name(header, merged, workbook):
    assert read(workbook([*header, *ROWS], merged)) == table()


def test_a_name_that_two_groups_have_takes_the_group_s(write):
    text = "id,before,,after,,y\n,low,high,low,high,\n" + "a,1,2,3,4,p\nb,5,6,7,8,q\n"
    names = ["id", "before low", "before high", "after low", "after high", "y"]
    assert read(write("t.csv", text))[0] == names


def test_a_cell_merged_down_a_column_holds_for_each_row(workbook):
    rows = changed((1, 0, ROWS[0][0]), (2, 0, ROWS[0][0]))
    assert read(workbook([HEADER, *rows], ["A2:A4"])) == table(rows)


@pytest.mark.parametrize(
    "notes",
    [
        {1: ["", "Heights are in cm"], 2: ["", "Checked in March"]},
        {0: ["", "Notes"], 1: ["", "Heights are in cm"]},
        {0: ["", "Heights are in cm"]},
        {3: ["check this"]},
        {60: ["", "", "late"]},
        {1: ["", "mean", 3.5], 2: ["", "most", 9]},
    ],
)
def test_notes_beside_a_table_are_no_columns(notes, workbook):
    rows = [[*row, *notes.get(i, [])] for i, row in enumerate([HEADER, *ROWS])]
    assert read(workbook(rows)) == table(ROWS, "skipped-columns")


def test_columns_beyond_an_empty_one_stay_if_they_are_filled(workbook):
    assert read(workbook([[*row[:2], None, *row[2:]] for row in [HEADER, *ROWS]])) == table()


@pytest.mark.parametrize(
    "footer",
    [
        [["Total", "", 2308.4, 16], ["Source: the spring count"]],
        [["Total (n=70)", 1, 2, 3], ["Mean", 1, 2, ""], [], ["Counted twice"], ["by hand"]],
        [["Toplam", 1, 2, 3], ["Hazırlayan:", "şube"]],
        [[], ["Source: the spring count"], ["* heights are in cm"]],
    ],
)
def test_totals_and_notes_below_a_table_are_no_rows(footer, workbook, write):
    assert read(workbook([HEADER, *ROWS, *footer])) == table(ROWS, "skipped-rows")
    assert read(write("t.csv", lines([HEADER, *ROWS, *footer]))) == table(ROWS, "skipped-rows")


def test_a_last_row_with_one_cell_is_a_row(write):
    rows = [*ROWS, ["dark red", "", "", ""]]
    assert read(write("t.csv", lines([HEADER, *rows]))) == table(rows)


PLOTS = [[row[3], row[1], i % 3, f"b{i % 2}", row[0]] for i, row in enumerate(ROWS)]
PLOT_NAMES = ["outcome", "height", "plot", "batch", "colour"]
PLOT_KINDS = {"height": "numeric", "plot": "nominal", "batch": "ignored", "colour": "nominal"}


@pytest.mark.parametrize(
    "header",
    [
        [PLOT_NAMES, ["discrete", "continuous", "d", "string", "d"], ["class", "", "", "meta", ""]],
        [PLOT_NAMES, ["d", "c", "d", "s", "d"], ["c", "", "", "m"]],
        [PLOT_NAMES, ["no yes", "", "0 1 2", "d", ""], ["class", "unit=cm", "", "ignore", ""]],
        [["cD#outcome", "C#height", "D#plot", "mS#batch", "colour"]],
    ],
)  # fmt: skip
def test_orange_s_header_is_obeyed(header, write, workbook):
    expected = (70, "outcome", PLOT_KINDS)
    assert summary(write("t.tab", lines([*header, *PLOTS], "\t"))) == expected
    assert summary(write("t.csv", lines([*header, *PLOTS]))) == expected
    assert summary(workbook([*header, *PLOTS])) == expected


def test_orange_s_weights_and_blanks_hold_in_every_block(write, monkeypatch):
    monkeypatch.setattr(delimited, "BLOCK_CHARACTERS", 100)
    header = [HEADER, ["d", "d", "c", "d"], ["", "", "weight", ""]]
    path = write("t.tab", lines([*header, *changed((60, 0, "~"), (61, 0, "?"))], "\t"))
    assert read_cells(path, FileOptions()).weights.tolist() == [row[2] for row in ROWS]
    colour = terazi.describe(path, nominal=["height"]).to_dict()["data"]["columns"][0]
    assert colour["missing"] == 2


def test_options_overrule_orange_s_header(write):
    header = [PLOT_NAMES, ["d", "c", "d", "s", "d"], ["class", "", "", "meta"]]
    path = write("t.tab", lines([*header, *PLOTS], "\t"))
    _, target, kinds = summary(path, target="colour", nominal=["batch"])
    assert (target, kinds["batch"], kinds["outcome"]) == ("colour", "nominal", "nominal")


def test_letters_and_marks_that_only_resemble_orange_s_are_data(write):
    rows = [["c", "d"], ["m", ""], ["c", "d"], ["s", "t"]]
    header = ["C#years", "y"]
    assert read(write("t.tab", lines([header, *rows], "\t"))) == table(rows, header=header)


@pytest.mark.parametrize(
    "roles",
    [
        "@inputs height, plot, colour\n@outputs outcome",
        "@INPUT height,plot,colour\n@OUTPUT outcome",
    ],
)
def test_keel_s_header_is_obeyed(roles, write):
    header = (
        "@relation plants\n@attribute outcome{yes,no}\n@attribute height real[5.0,300.0]\n"
        "@attribute plot {0, 1, 2}\n@attribute batch {b0, b1}\n"
        f"@attribute colour {{red, green, blue}}\n{roles}\n@data\n"
    )
    path = write("t.dat", header + lines([*PLOTS, ["no", "<null>", 1, "b0", "?"]], ", "))
    assert summary(path) == (71, "outcome", PLOT_KINDS)
    with pytest.raises(terazi.InputError, match="line 10: 'tall'"):
        summary(write("t.dat", header + "no, tall, 1, b0, red\n"))
