"""The first page, the table's page, and the questions that it asks."""

import io
import re
import shlex

import openpyxl
import pytest

import terazi
from terazi.api import survey
from terazi.web import app
from terazi.web.examples import EXAMPLES
from tests.languages.made_up import MADE_UP, shown_text, untranslated
from tests.web.visiting import upload, visit


def table(header, row, count=24):
    return "\n".join([header, *map(row, range(count))]) + "\n"


def kind(n):
    return "AB"[n % 5 % 2]


PLAIN = table("SIZE,KIND", lambda n: f"{n % 7}.5,{kind(n)}")
SEMICOLONS = table("SIZE;KIND", lambda n: f"{n % 7 + 1}.250;{kind(n)}")
DATES = table("DAY,KIND", lambda n: f"0{n % 7 + 1}/02/2024,{kind(n)}")
MEASURED = table("KIND,SIZE", lambda n: f"{kind(n)},{n}.5")
UNREADABLE = table("SIZE,KIND", lambda n: f"{'X' if n == 3 else n / 8},{kind(n)}")
QUESTIONS = [
    (PLAIN.replace("SIZE", "ŞIĞ").encode("cp1254"), "Turkish Windows", "--encoding cp1254"),
    (PLAIN.encode("utf-16"), "UTF-16", "--encoding utf-16"),
    (PLAIN.encode("utf-16-be"), "UTF-16, big-endian", "--encoding utf-16-be"),
    (PLAIN.replace("SIZE,KIND", "9.5,A"), "It is a row of data", "--no-header"),
    (PLAIN + "1,2,3\n", "Leave out line 26", "--skip 26"),
    (PLAIN + "78,A\n", "Leave out line 26", "--skip 26"),
    (SEMICOLONS, "It marks thousands", "--decimal ,"),
    (SEMICOLONS, "It marks the decimals", "--decimal ."),
    (DATES, "The month comes first", "--dates month_first"),
    (UNREADABLE, "Read 'X' as a blank", "--missing X"),
    (UNREADABLE, "Read the column as categories", "--nominal SIZE"),
    (UNREADABLE, "Leave out line 5", "--skip 5"),
    (MEASURED, "Predict 'KIND'", "--target KIND"),
    (MEASURED, "Its numbers are classes", "--nominal SIZE"),
    (table("KIND,SAME", lambda n: f"{kind(n)},X"), "Predict 'KIND'", "--target KIND"),
    (table("KIND,TAG", lambda n: f"{kind(n)},X{n}", 1001), "Predict 'KIND'", "--target KIND"),
]
"""A file that cannot be used as it is, the answer, and the option that it stands for."""


def beside(name, cell):
    return table(f"{name},SIZE,KIND", lambda n: f"{cell(n)},{n % 7},{kind(n)}", 40)


WARNINGS = [
    (beside("ID", lambda n: n + 1), "Keep 'ID'", "--numeric ID"),
    (beside("SAME", lambda n: "X"), "Leave out 'SAME'", "--ignore SAME"),
    (beside("RARE", lambda n: n if n < 4 else ""), "Leave out 'RARE'", "--ignore RARE"),
    (beside("LEAK", kind), "Leave out 'LEAK'", "--ignore LEAK"),
    (beside("CLASS", lambda n: "XYZ"[n % 3]), "Predict 'CLASS'", "--target CLASS"),
    (beside("LAND", lambda n: ["TR", "DE", "NA"][n % 3]), "It is a value", "--not-missing NA"),
    (beside("TAG", lambda n: "XxY"[n % 3]), "Keep them apart", "--nominal TAG"),
    (beside("AGE", lambda n: n % 17 if n else -9999), "Read '-9999' as a blank", "--missing=-9999"),
]


def runs(command, bench, cli, monkeypatch):
    """What the command prints as JSON, in the folder of the latest file."""
    monkeypatch.chdir(bench.workspace.files.newest_first()[0][1].parent)
    return cli.json(*shlex.split(command)[1:])


def test_a_file_in_doubt_is_asked_about_and_each_answer_settles_it(bench, cli, monkeypatch):
    for content, answer, option in QUESTIONS:
        asked = upload(bench, content)
        settled = asked.press(answer)

        assert not asked.is_ready
        assert "--" not in asked.text
        assert settled.is_ready, settled.text
        assert settled.command == f"terazi describe T.csv {option}"
        data = runs(settled.command, bench, cli, monkeypatch)["data"]
        assert f"{data['rows']:,} rows and 2 columns." in settled.text


def test_a_warning_has_a_button_in_place_of_an_option(bench):
    for content, answer, option in WARNINGS:
        warned = upload(bench, content)
        heeded = warned.press(answer)

        assert warned.is_ready
        assert "--" not in warned.text
        assert heeded.command == f"terazi describe T.csv {option}"
        assert answer not in heeded.text


def test_an_example_is_mended_in_place_and_the_choices_are_kept(page, bench, cli, monkeypatch):
    page.set_viewport_size({"width": 390, "height": 700})
    page.get_by_role("button", name="Loans").click()
    savings = page.get_by_label("savings", exact=True)
    savings.focus()
    place = savings.bounding_box()["y"]

    savings.select_option("ordinal")
    page.get_by_role("button", name="Move high down").wait_for()

    assert savings.bounding_box()["y"] == pytest.approx(place, abs=2)
    assert savings.evaluate("list => list === document.activeElement")
    assert page.evaluate("document.documentElement.scrollWidth") == 390

    page.get_by_role("button", name="Move high down").dblclick()
    page.wait_for_url(re.compile("low%3Cmedium%3Chigh"))
    page.get_by_label("age", exact=True).select_option("ignore")
    page.get_by_role("link", name="Next: the question").click()  # before the change is made
    page.wait_for_url(re.compile("/question.*ignore=age"))
    page.goto(bench.address)
    page.get_by_role("link", name="loans.csv").click()

    assert page.get_by_label("age", exact=True).input_value() == "ignore"
    assert page.locator(".order li span").all_inner_texts()[:3] == ["low", "medium", "high"]
    described = runs(page.locator(".commands pre").inner_text(), bench, cli, monkeypatch)
    kinds = {each["name"]: each["kind"] for each in described["data"]["columns"]}
    assert (kinds["age"], kinds["savings"]) == ("ignored", "ordinal")


def test_a_dropped_file_opens_and_a_kind_that_does_not_fit_is_questioned_in_place(page):
    page.evaluate(
        """text => {
            const dataTransfer = new DataTransfer();
            dataTransfer.items.add(new File([text], "T.csv"));
            document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
        }""",
        beside("TAG", lambda n: "XYZ"[n % 3]),
    )
    page.get_by_label("TAG", exact=True).select_option("numeric")

    assert "'X' in 'TAG' is not a number" in page.locator(".column [role=alert]").inner_text()
    assert page.locator("#next").count() == 0

    page.get_by_role("button", name="Read the column as categories").click()
    page.locator("#next").wait_for()

    assert page.locator(".column .bars li").all_inner_texts() == ["X\n14", "Y\n13", "Z\n13"]


@pytest.mark.parametrize("name", EXAMPLES)
def test_an_example_opens_ready_for_its_question(bench, name):
    opened = visit(f"{bench.address}examples/{name}", b"")

    assert opened.is_ready
    assert visit(opened.address + "/file").markup.encode() == EXAMPLES[name].content()


def test_a_saved_model_is_known_by_its_content(bench, write, tmp_path):
    terazi.train(write("T.csv", PLAIN), model="nb").save(tmp_path / "saved")

    opened = upload(bench, (tmp_path / "saved").read_bytes(), "saved.bin")

    assert (opened.status, "/models/" in opened.address) == (200, True)


def test_a_workbook_offers_its_sheets(bench):
    book, content = openpyxl.Workbook(), io.BytesIO()
    book.active.append(["A cover"])
    for title, text in [("ONE", PLAIN), ("TWO", beside("TAG", lambda n: n % 3))]:
        sheet = book.create_sheet(title)
        for line in text.splitlines():
            sheet.append(line.split(","))
    book.save(content)

    first = upload(bench, content.getvalue(), "T.xlsx").change(column="SIZE", kind="nominal")
    second = first.change(sheet="TWO")

    assert first.command == "terazi describe T.xlsx --sheet ONE --nominal SIZE"
    assert second.command == "terazi describe T.xlsx --sheet TWO"
    assert "40 rows and 3 columns." in second.text


def test_weights_are_asked_about(bench):
    opened = upload(bench, "TAG,COUNT,KIND\nX,30,A\nX,10,B\nY,5,A\nY,55,B\n")
    counted = opened.change(weight="COUNT")
    relative = counted.press("Relative weights")

    assert "100 rows" in counted.text
    assert "4 rows" in relative.text
    assert relative.change(weight="").command == opened.command


def test_a_choice_gives_way_to_a_later_one(bench):
    opened = upload(bench, beside("TAG", lambda n: "XYZ"[n % 3]))
    left_out = opened.change(column="TAG", kind="ignore")

    assert left_out.change(target="TAG").command.endswith("T.csv --target TAG")
    assert left_out.change(header="no").command.endswith("T.csv --no-header")
    assert opened.change(skip="3").change(without_skip="3").command == opened.command


def test_a_wide_table_is_shown_a_page_at_a_time_and_read_once(bench):
    names = [f"C{n}" for n in range(1100)]
    content = table(
        ",".join([*names, "KIND"]),
        lambda row: ",".join([*(str((row + n) % 3) for n in range(1100)), kind(row)]),
        6,
    )
    before = survey._cells.cache_info().misses
    opened = upload(bench, content)
    found = visit(opened.address + "?find=c55").change(column="C550", kind="ignore")

    assert opened.markup.count('name="kind"') == 48
    assert "Page 1 of 23" in opened.text
    assert "C1099" in visit(opened.address + "?page=99").text.partition("The first rows")[2]
    assert found.markup.count('name="kind"') == 11
    assert '<option value="C550">' in found.markup
    assert '<option value="C550">' not in opened.markup
    assert survey._cells.cache_info().misses == before + 1


def test_the_pages_are_translated(bench, monkeypatch):
    monkeypatch.setattr(app, "catalogue_of", lambda _: MADE_UP)
    pages = [upload(bench, content) for content, _, _ in [*QUESTIONS[3:], *WARNINGS]]
    pages += [pages[-1].change(column="SIZE", kind="ordinal", weight="AGE", missing="-9999")]
    pages += [upload(bench, "A:B\n1:X\n"), upload(bench, QUESTIONS[1][0]), visit(bench.address)]

    for each in pages:
        cells = r'<div class="scroll (lines|first-rows)".*?</div>|<samp>.*?</samp>'
        prose = shown_text(re.sub(cells, "", each.markup, flags=re.DOTALL))
        assert untranslated(prose, allowed=["rk"]) <= {"1.250", *(f"{n}.5" for n in range(24))}
