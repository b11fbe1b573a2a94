"""A model's pages. What they give must be what the commands at their ends give."""

import re
import shlex
import shutil
import threading
from pathlib import Path

import polars as pl
import pytest
from python_calamine import CalamineWorkbook

import terazi
from terazi.api import comparison, comparison_run
from terazi.options.jobs import CompareOptions
from terazi.reasons.contributions import Explainer
from terazi.report.term_charts import term_charts
from terazi.web import app
from terazi.web.watched_run import WatchedRun
from tests.helpers import EXAMPLES
from tests.languages.made_up import MADE_UP, shown_text, untranslated
from tests.web.visiting import upload, visit, visit_when_done

pytestmark = pytest.mark.filterwarnings("ignore::terazi.Notice")  # of the training tables
SAVED = Path(__file__).parents[1] / "models" / "saved"


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """Where the pages' commands are run: it has the files that the user gave."""
    for name in ("loans.csv", "applicants.csv", "next-month.csv"):
        shutil.copy(EXAMPLES / name, tmp_path)
    monkeypatch.chdir(tmp_path)
    return tmp_path


def finished_run(bench, table, **options):
    """The address of its models."""
    space = bench.workspace
    options = CompareOptions(data=table, resampling="holdout:0.3", **options)
    watched = WatchedRun(comparison_run.ComparisonRun(options), space.files.add(table))
    watched.start(space.tasks)
    watched.wait()
    return f"{bench.address}runs/{space.shelf(WatchedRun).add(watched)}/models"


@pytest.fixture
def loans(bench, folder):
    return finished_run(bench, folder / "loans.csv", models=["c45", "nb"], costs=["bad as good=5"])


def open_file(page, bench, path):
    page.goto(bench.address)
    drop(page, path)


def saved(folder, table, model="nb", **options):
    terazi.train(table, model=model, **options).save(folder / "my model.terazi")
    return folder / "my model.terazi"


def settled(page):
    page.wait_for_load_state()
    page.wait_for_selector("body:not(:has([data-pending])) h1")


def follow(page, name, role="link"):
    with page.expect_navigation():
        page.get_by_role(role, name=name, exact=True).click()
    settled(page)


def drop(page, path):
    with page.expect_navigation():
        page.locator("#file").set_input_files(path)
    settled(page)


def downloaded(page, name):
    with page.expect_download() as started:
        page.get_by_role("button", name=name, exact=True).click()
    return started.value.suggested_filename, Path(started.value.path())


def run_shown(page, cli, selector=".commands pre", **expected):
    """What the last of the page's commands prints."""
    *first, last = (shlex.split(line)[1:] for line in page.locator(selector).all_text_contents())
    for words in first:
        cli(*words)
    return cli(*last, **expected)


def words(text):
    return re.findall(r"\w+", text)


def test_new_rows_are_previewed_and_downloaded_as_the_commands_write_them(page, loans, cli, folder):
    rows = pl.read_csv(folder / "applicants.csv").with_columns(pl.col("amount") + 0.5)
    rows[0, "purpose"] = "<b>çiçek</b>"
    text = rows.write_csv(separator=";", decimal_comma=True, line_terminator="\r\n")
    (folder / "new.csv").write_bytes(text.encode("utf-8-sig"))
    page.goto(loans + "?name=nb")
    settled(page)
    drop(page, folder / "new.csv")

    assert "<b>çiçek</b>" in page.locator(".warnings").inner_text()
    page.get_by_label("How many can you act on?").fill("a few")
    follow(page, "Update", "button")
    assert "not 'a few'" in page.get_by_role("alert").inner_text()
    assert page.get_by_label("How many can you act on?").input_value() == "a few"
    page.get_by_label("How many can you act on?").fill("2")
    follow(page, "Update", "button")

    run_shown(page, cli)
    name, workbook = downloaded(page, "Download for Excel")
    with workbook.open("rb") as stream:
        sheet = CalamineWorkbook.from_filelike(stream).get_sheet_by_index(0).to_python()
    assert sheet == CalamineWorkbook.from_path(name).get_sheet_by_index(0).to_python()
    others = page.locator(".model-more-commands pre").all_text_contents()
    for label, command in zip(["CSV", "CSV in my file's style", "Parquet"], others, strict=True):
        cli(*shlex.split(command)[1:])
        name, file = downloaded(page, label)
        assert file.read_bytes() == (folder / name).read_bytes()
    assert (folder / "new-decided.csv").read_bytes().startswith(b"\xef\xbb\xbfid;duration;")

    decided = pl.read_parquet(file).with_row_index("row", 1)
    tally = dict(map(str.split, page.locator(".model-tally li").all_inner_texts()))
    assert tally == {label: str(n) for label, n in decided["prediction"].value_counts().rows()}
    first, top = decided.sort("rank").row(0, named=True), page.locator(".model-preview tbody tr")
    assert top.first.inner_text().split()[:4] == [
        str(first["row"]),
        first["prediction"],
        "1",
        "yes",
    ]
    assert first["reason 1"] in top.first.inner_text()

    follow(page, f"Explain row {first['row']}")
    assert f"bad {first['p(bad)']:.3f}" in page.locator(".verdict").inner_text()


def test_a_typed_case_shows_what_its_command_prints(page, loans, cli):
    page.goto(loans + "?name=c45&tab=case")
    settled(page)
    follow(page, "Fill in typical values")
    median = pl.read_csv("loans.csv")["age"].median()
    assert float(page.get_by_label("age", exact=True).input_value()) == median
    page.get_by_label("duration").fill("long")
    page.get_by_label("savings").select_option("low")
    follow(page, "Decide", "button")
    assert (
        "This case: 'long' in 'duration' is not a number" in page.get_by_role("alert").inner_text()
    )
    assert page.get_by_label("savings").input_value() == "low"

    page.get_by_label("duration").fill("47,5")
    page.get_by_label("housing").select_option("")
    follow(page, "Decide again", "button")
    assert page.get_by_role("img", name="Why this case gets bad").is_visible()
    assert re.search(r"duration\s+47\.5", page.locator("#outcome table").inner_text())

    def is_as_printed():
        shown = iter(
            words(" ".join(page.locator("#outcome :is(p, th, td, pre)").all_text_contents()))
        )
        return all(word in shown for word in words(run_shown(page, cli)))

    assert is_as_printed()
    follow(page, "The working")
    assert is_as_printed()
    follow(page, "What would change it")
    assert is_as_printed()
    changed = page.locator("#outcome tbody td").first.inner_text()
    page.get_by_role("checkbox", name=changed).check()
    follow(page, "Search again", "button")
    assert f"The search left '{changed}' alone." in page.locator("#outcome").inner_text()
    assert is_as_printed()

    page.get_by_label("Model", exact=True).select_option("nb")
    follow(page, "Switch", "button")
    assert page.get_by_role("textbox", name="duration").input_value() == "47,5"
    follow(page, "How it decides")
    assert page.locator("h1").inner_text() == "How nb decides"
    assert page.get_by_role("img", name="What moves nb").is_visible()


def test_a_row_of_any_kinds_of_column_becomes_the_same_case(page, bench, folder, write):
    lines = [
        f"{n}.{n % 12 + 1}.2024;{n},125;{n}%;{'cheap pills now' if n % 3 else 'see you'} w{n};"
        + ";".join(str(n % (k + 2)) for k in range(25))
        + f";{'yes' if n % 3 and n > 5 else 'no'}"
        for n in range(1, 29)
    ]
    names = ";".join(["day", "size", "rate", "note", *(f"x{k}" for k in range(25)), "y"])
    table = write("kinds.csv", "\n".join([names, *lines]))
    model = saved(folder, table, "logistic", text=["note"], decimal=",")
    open_file(page, bench, model)
    drop(page, table)
    follow(page, "Explain row 7")

    typed = [page.get_by_label(name).input_value() for name in ("day", "size", "rate", "note")]
    assert typed == ["2024-08-07", "7,125", "7%", "cheap pills now w7"]
    expected = terazi.load(model).predict_proba(table)[6, 1]
    assert f"yes {expected:.3f}" in page.locator(".verdict").inner_text()
    page.get_by_label("Find a column").fill("RAT")
    assert page.locator(".fields label:visible").all_inner_texts() == ["rate"]


def test_the_model_and_its_sql_are_the_commands(page, loans, cli, folder):
    page.goto(loans + "?name=c45&tab=export")
    settled(page)
    for dialect in ("sqlite", "duckdb", "postgres", "mysql"):
        page.get_by_label("Database").select_option(dialect)
        page.get_by_label("The table's name").fill("bank.new loans")
        follow(page, "Update", "button")
        run_shown(page, cli)
        name, query = downloaded(page, "Download the SQL")
        assert query.read_bytes() == (folder / name).read_bytes()
        assert "new loans" in query.read_text()

    name, model = downloaded(page, "Download the model")
    assert model.read_bytes() == (folder / name).read_bytes()
    page.get_by_label("The table's name").fill("a..b")
    page.get_by_role("button", name="Download the SQL").click()
    page.get_by_text("'a..b' is not a table's name").wait_for()


def test_a_saved_model_is_checked_and_says_why_it_has_no_sql(page, bench, cli, folder):
    model = saved(folder, "loans.csv", "knn")
    open_file(page, bench, model)
    follow(page, "Check")
    drop(page, folder / "next-month.csv")

    holds = terazi.load(model).check("next-month.csv").holds
    printed = run_shown(page, cli, exit_code=0 if holds else 1)
    assert page.locator(".verdict p").first.inner_text() == printed.splitlines()[0]
    assert page.locator("#outcome figure svg").count()
    name, report = downloaded(page, "Download the report")
    assert report.read_text() == (folder / name).read_text()

    follow(page, "Model and SQL")
    refusal = cli.error("export", model, "--dialect", "sqlite")
    assert page.locator("#outcome").inner_text() in refusal
    assert not page.get_by_role("button", name="Download the SQL").count()
    page.goto(bench.address)
    follow(page, "my model.terazi")


def test_files_that_cannot_be_used_say_why(page, bench, folder, write):
    model = saved(folder, "loans.csv")
    open_file(page, bench, write("cut.terazi", model.read_bytes()[:-40]))
    assert "cut.terazi is damaged" in page.get_by_role("alert").inner_text()
    drop(page, write("loans.terazi", (folder / "loans.csv").read_bytes()))
    assert "loans.terazi is not a terazi model file" in page.get_by_role("alert").inner_text()

    drop(page, model)
    drop(page, write("few.csv", "age,amount\n30,100\n"))
    assert "few.csv lacks 4 columns" in page.get_by_role("alert").inner_text()
    assert str(bench.workspace.folder) not in page.content()

    text = (folder / "applicants.csv").read_text().replace("furniture", "çeşme")
    drop(page, write("doubts.csv", text.replace("9390", "unknown").encode("cp1254")))
    with page.expect_navigation():
        page.get_by_role("button", name="Turkish Windows").click()
    page.get_by_role("button", name="Read 'unknown' as a blank everywhere").wait_for()
    assert not page.get_by_role("button", name="Leave the column out").count()
    follow(page, "Read 'unknown' as a blank everywhere", "button")
    assert "çeşme" in page.locator(".model-preview").inner_text()
    assert "--missing unknown --encoding cp1254" in page.locator(".commands").inner_text()


def test_slow_work_shows_that_it_is_working_and_is_done_once(page, loans, folder, monkeypatch):
    may_train, may_explain, trained = threading.Event(), threading.Event(), []
    train_model, toward = comparison.train_model, Explainer.toward

    def slow_training(table, name, *others):
        trained.append(name)
        may_train.wait(60)
        return train_model(table, name, *others)

    monkeypatch.setattr(comparison, "train_model", slow_training)
    monkeypatch.setattr(Explainer, "toward", lambda *given: may_explain.wait(60) and toward(*given))
    page.goto(loans + "?name=nb")
    page.goto(loans + "?name=NB")
    assert page.locator("h1").inner_text() == "Training nb on all rows"
    may_train.set()
    page.locator("#file").set_input_files(folder / "applicants.csv")
    page.get_by_text("Deciding the rows…").wait_for()
    waiting = page.context.new_page()
    follow(page, "Go faster, without reasons", "button")
    assert "points toward" not in page.locator(".model-preview").inner_text()

    waiting.goto(page.url.replace("reasons=0", "reasons=1"))
    waiting.get_by_text("Deciding the rows…").wait_for()
    may_explain.set()
    assert "points toward" in waiting.locator(".model-preview").inner_text()
    assert trained == ["nb"]


@pytest.mark.parametrize(
    "name", ["version-1/costs", "version-1/regression", "version-2/c45", "version-2/additive"]
)
def test_a_file_of_any_format_has_every_page(bench, name, monkeypatch):
    def each_term_once(sheet):
        """A pair has a chart for each class, and all are drawn alike."""
        return [each for each in term_charts(sheet) if not re.search(", for [bc]$", each.title)]

    monkeypatch.setattr("terazi.report.term_pictures.term_charts", each_term_once)
    model = upload(bench, (SAVED / f"{name}.terazi").read_bytes(), "M.terazi").address

    for tab in ("case?typical=1", "explanation"):
        assert visit_when_done(model + tab).status == 200
    assert visit_when_done(model + "case", b"").status == 200
    assert "fault of its own" not in visit_when_done(model + "export").markup


def test_the_address_of_a_file_that_is_a_model_always_leads_to_the_same_one(bench):
    key = bench.workspace.files.add(SAVED / "version-2" / "c45.terazi")

    for _ in range(2):
        assert visit(f"{bench.address}files/{key}").address == f"{bench.address}models/1/"


def test_every_page_is_translated(bench, write, monkeypatch):
    lines = [
        f"{n / 4},{'RED' if n % 3 else 'BLUE'},{'YES' if n % 7 > 2 else 'NO'}" for n in range(60)
    ]
    table = write("TABLE.csv", "\n".join(["SIZE,COLOUR,KIND", *lines]))
    models = finished_run(bench, table, models=["nb"])
    monkeypatch.setattr(app, "catalogue_of", lambda _: MADE_UP)
    base = bench.address + "models/1/"
    pages = [visit_when_done(models + "?name=nb"), visit_when_done(base + "case", b"v0=2.5&v1=RED")]
    tabs = ["?rows=1&top=5", "case", "explanation", "check", "check?rows=1", "export"]
    tabs += [f"case?case=1&view={view}" for view in ("steps", "change")]
    pages += [visit_when_done(base + tab) for tab in tabs]

    assert {each.status for each in pages} == {200}
    names = ["rk", "TABLE", "DuckDB", "SQLite", "PostgreSQL", "MySQL"]  # rk is of Türkçe
    as_typed = r'<pre>terazi .*?</pre>|<td class="own">.*?</td>'
    shown = (shown_text(re.sub(as_typed, "", each.markup)) for each in pages)
    assert set().union(*(untranslated(text, names) for text in shown)) == set()
