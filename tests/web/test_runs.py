"""From the question to the result, and what can go wrong on the way."""

import html
import re
import shlex
import threading
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace
from urllib.parse import urlencode

import polars as pl
import pytest
from numba.core.event import trigger_event
from playwright.sync_api import expect

import terazi
from terazi.evaluation import run as run_module
from terazi.evaluation import time_estimate
from terazi.learners.catalog import NAMES, learner_class
from terazi.learners.settings import setting_types
from terazi.messages.errors import InputError
from terazi.web import app
from terazi.web.question_form import SETTINGS
from terazi.web.watched_run import WatchedRun
from tests.languages.made_up import MADE_UP, shown_text, untranslated
from tests.web.visiting import visit, visit_when_done

QUICK = {"model": ["nb"], "resampling": "cv:3"}
PATIENCE = 60_000
CHARTS = re.compile("/pieces")


def table_text(classes):
    rows = [
        f"{place % 7 + 10 * classes.index(label)},{'XY'[place % 2]},{label}"
        for place, label in enumerate(classes * (60 // len(classes)))
    ]
    return "\n".join(["SIZE,KIND,CLASS", *rows])


@pytest.fixture
def opened(bench, write):
    """Puts a table on the shelf, and gives the address of its question."""

    def opened(*classes):
        path = write("T.csv", table_text(classes or ("BAD", "GOOD", "GOOD", "GOOD")))
        return f"{bench.address}tables/{bench.workspace.files.add(path)}/question"

    return opened


@pytest.fixture
def held_up(monkeypatch):
    """Rounds from the `first` on wait until the test ends, or sets `released`."""
    attempt, released = run_module.attempt, threading.Event()

    def hold(first):
        def waiting(job, name, stage, members):
            if stage.rounds.start >= first:
                released.wait()
            return attempt(job, name, stage, members)

        monkeypatch.setattr(run_module, "attempt", waiting)
        return released

    yield hold
    released.set()


@pytest.fixture
def page(page):
    """Asks for no charts, which take seconds to draw."""
    page.route(CHARTS, lambda request: request.abort())
    return page


def fetched(address, form=None):
    """The address that it led to, and the page there."""
    answer = visit(address, form and urlencode(form, doseq=True).encode())
    return answer.address, answer.markup


def runs_of(bench):
    return [run for _, run in reversed(bench.workspace.shelf(WatchedRun).newest_first())]


def finished(bench, question, form):
    address, _ = fetched(question, form)
    assert runs_of(bench)[-1].wait(60)
    return address, runs_of(bench)[-1]


def alert_of(page_text):
    return html.unescape(re.search(r'role="alert">(.*?)</p>', page_text)[1])


def test_a_question_leads_to_the_commands_verdict_and_can_be_changed(
    page, bench, opened, cli, monkeypatch, tmp_path
):
    page.unroute(CHARTS)
    page.set_viewport_size({"width": 390, "height": 700})
    page.goto(opened())
    expect(page.get_by_role("button", name="Compare the models")).to_be_in_viewport()
    page.get_by_label("when the truth is 'BAD'").fill("2,5")
    page.get_by_role("button", name="Untick all").click()
    page.get_by_label("weighs each column alone").check()
    page.get_by_text("More options").click()
    page.get_by_label("Testing scheme").fill("cv:3")
    page.get_by_label("Random seed").focus()
    expect(page.locator(".commands")).to_contain_text("--resampling cv:3")
    page.reload()  # loses no answer
    page.get_by_role("button", name="Compare the models").click()

    expect(page.get_by_role("link", name="Use nb")).to_be_visible(timeout=PATIENCE)
    expect(page.locator("#section-model svg").first).to_be_visible(timeout=PATIENCE)
    expect(page.locator("#section-threshold svg *").first).to_be_attached()
    monkeypatch.chdir(tmp_path)
    command = shlex.split(page.locator(".commands pre").inner_text())
    assert "BAD as GOOD=2.5" in command
    assert cli.json(*command[1:]) == runs_of(bench)[0].result.to_dict()

    with page.expect_download(timeout=PATIENCE) as report:
        page.get_by_role("button", name="The report").click()
    assert "Use nb" in report.value.path().read_text()
    with page.expect_download() as predictions:
        page.get_by_role("button", name="as CSV").click()
    assert predictions.value.suggested_filename == "T-predictions.csv"
    assert sorted(pl.read_csv(predictions.value.path())["row"]) == list(range(1, 61))

    page.get_by_role("link", name="Change the question").click()
    expect(page.get_by_label("when the truth is 'BAD'")).to_have_value("2,5")
    expect(page.get_by_label("Testing scheme")).to_have_value("cv:3")
    assert page.locator("[name=model]:checked").count() == 1
    page.go_back()
    page.get_by_role("link", name="Use nb").click()
    assert page.url.startswith(f"{bench.address}models/1")


def test_scores_arrive_and_stopping_keeps_them_while_a_second_run_waits(
    page, bench, opened, held_up
):
    held_up(first=2)
    question, form = opened(), {"model": ["knn"], "resampling": "cv:4"}
    first, _ = fetched(question, form)
    second, waiting = fetched(question, form | {"seed": "1"})
    assert "Waiting for an earlier run" in waiting

    page.goto(second)
    page.get_by_role("button", name="Stop").click()
    expect(page.get_by_role("heading", name="The run was stopped")).to_be_visible()
    page.goto(first)
    expect(page.get_by_text("from 2 of 4 rounds")).to_be_visible(timeout=PATIENCE)
    expect(page.get_by_role("cell", name="knn (a vote")).to_be_visible()
    with trigger_event("numba:compile", data={"dispatcher": SimpleNamespace(py_func=fetched)}):
        expect(page.get_by_text("is compiling its models")).to_be_visible()
    page.get_by_role("button", name="Stop").click()

    expect(page.locator(".warnings")).to_contain_text("stopped-early", timeout=PATIENCE)
    assert [run.state for run in runs_of(bench)] == ["done", "cancelled"]


def test_a_queued_run_starts_when_its_turn_comes_with_all_of_its_time(bench, opened, held_up):
    released, question = held_up(first=0), opened()
    fetched(question, QUICK)
    fetched(question, QUICK | {"time_limit": "50"})
    first, second = runs_of(bench)
    deadline = second._run._deadline
    assert second.state == "waiting"

    released.set()

    assert second.wait(60)
    assert (first.state, second.state) == ("done", "done")
    assert second._run._deadline > deadline


def test_a_double_click_starts_one_run(bench, opened):
    question = opened()
    with ThreadPoolExecutor(2) as clicks:
        addresses = {address for address, _ in clicks.map(fetched, [question] * 2, [QUICK] * 2)}

    assert len(addresses) == len(runs_of(bench)) == 1
    assert runs_of(bench)[0].wait(60)


@pytest.mark.parametrize(
    ("error", "said"),
    [
        (InputError("Too odd for --top."), "Too odd for 'How many"),
        (KeyError(1), "fault of its own"),
    ],
)
def test_a_run_that_fails_says_so_and_leads_back(page, bench, opened, monkeypatch, error, said):
    def fail(*_):
        raise error

    monkeypatch.setattr(run_module, "attempt", fail)
    page.goto(fetched(opened(), QUICK)[0])

    expect(page.get_by_role("alert")).to_contain_text(said, timeout=PATIENCE)
    page.get_by_role("link", name="Go back to the question").click()
    monkeypatch.undo()
    page.get_by_role("button", name="Compare the models").click()
    expect(page.get_by_role("link", name="Use nb")).to_be_visible(timeout=PATIENCE)


def test_a_wrong_answer_comes_back_on_the_form_and_starts_nothing(bench, opened):
    question, miss = opened(), {"actual": "BAD", "predicted": "GOOD"}
    refusals = [
        (miss | {"cost": "1/6"}, "must be a number of 0 or more, not '1/6'"),
        (miss | {"cost": "-5"}, "must be a number of 0 or more, not '-5'"),
        (miss | {"cost": "1,000"}, "can be read in two ways"),
        ({"top": "many"}, "'How many cases can you act on?' must be a number of rows"),
        ({"top": "60"}, "takes every row"),
        ({"threshold": "2"}, "'Fixed threshold' must be a number from 0 to 1"),
        ({"threshold": "0.2", "recall": "0.9"}, "only one of 'Fixed threshold', 'Recall to reach'"),
        ({"seed": "1.5"}, "'Random seed' must be a whole number"),
        ({"resampling": "often"}, "There is no resampling 'often'"),
        ({"has_models": "yes"}, "Tick at least one model"),
        ({"specs": "sklearn.svm.SVC"}, "There is no model"),
        ({"specs": "rules:FILE=T.csv"}, "'file' can be given only in a terminal"),
        ({"specs": "ensemble:members=nb+c45"}, "'members' can be given only in a terminal"),
    ]
    for answers, reason in refusals:
        _, text = fetched(question, answers)
        assert reason in alert_of(text)
        assert "--" not in alert_of(text)
        assert all(typed in text for typed in answers.values())
    assert "cannot be understood" in fetched(question, {"model": "sklearn.svm.SVC"})[1]
    assert not runs_of(bench)


def test_options_that_the_form_lacks_cannot_be_set(bench, opened):
    others = {"test": "T.csv", "cost_file": "T.csv", "data": "other.csv"}
    _, run = finished(bench, opened(), QUICK | others)

    assert (run.options.test, run.options.cost_file, run.state) == (None, None, "done")


def test_a_separate_test_table_is_kept_for_the_next_question(page, bench, opened, write):
    held_out = write("LATER.csv", "\n".join(table_text(("BAD", "GOOD")).splitlines()[:21]))
    page.goto(opened() + "?model=nb")
    for _ in range(2):
        page.locator("#further").evaluate("folded => folded.open = true")
        page.get_by_label("A separate table to test on").set_input_files(held_out)
        page.get_by_role("button", name="Compare the models").click()
        expect(page.get_by_text("Only 20 rows could be tested")).to_be_visible(timeout=PATIENCE)
        page.get_by_role("link", name="Change the question").click()
        expect(page.get_by_label("Test on LATER.csv")).to_be_checked()

    assert len(runs_of(bench)) == 1


def test_a_fault_in_the_test_table_names_no_option(bench, opened, write):
    question, rows = opened(), table_text(("BAD", "GOOD"))
    faulty = {
        "the header names 3. Mend it in the file.": rows + "\n1,X,BAD,9",
        "is not a number. Correct it in the file": rows + "\nTALL,X,BAD",
        "is a limit, not a number": rows + "\n<5,X,BAD",
        "looks like a row of data": rows.partition("\n")[2],
        "Save it as UTF-8.": rows.replace("X", "Ş").encode("cp1254"),
        "cannot be read as text": rows.encode("utf-16-le"),
    }
    for number, (reason, content) in enumerate(faulty.items()):
        key = bench.workspace.files.add(write(f"{number}.csv", content))
        alert = alert_of(fetched(question, {"model": "nb", "test": key})[1])
        assert reason in alert
        assert "--" not in alert


def test_every_allowed_setting_exists():
    assert {each for name in NAMES for each in setting_types(learner_class(name))} > SETTINGS


def test_of_many_classes_a_cost_can_be_for_one_mistake_or_for_all_of_a_class(bench, opened):
    rows = {
        "actual": ["A", "A", "C", ""],
        "predicted": ["B", "", "A", ""],
        "cost": ["9", "4", "0.5", ""],
        "per": ["", "", "SIZE", ""],
    }
    _, run = finished(bench, opened("A", "B", "C"), QUICK | rows)

    costs = ["A as B=9", "A as C=4", "C as A=0.5*SIZE"]
    same = terazi.compare(run.options.data, costs=costs, models="nb", resampling="cv:3")
    assert run.result.to_dict()["models"] == same.to_dict()["models"]
    assert run.result._findings.about()[1:] == same._findings.about()[1:]


def test_the_advice_on_a_rare_class_is_a_link_to_the_question_with_that_cost(page, bench, opened):
    page.goto(finished(bench, opened(), QUICK)[0])
    page.get_by_role("link", name="make a miss cost 3").click()

    expect(page.get_by_label("when the truth is 'BAD'")).to_have_value("3")
    expect(page.get_by_label("when the truth is 'GOOD'")).to_have_value("1")


def test_a_warning_about_the_table_links_to_it_and_names_no_option(bench, write):
    first, *rows = table_text(("BAD", "GOOD")).splitlines()
    bench.workspace.files.add(
        write("T.csv", "\n".join([f"SAME,{first}", *(f"1,{x}" for x in rows)]))
    )
    address, _ = finished(bench, f"{bench.address}tables/1/question", QUICK)

    text = shown_text(fetched(address)[1])
    assert "There is only one value in 'SAME'" in text
    assert "change how the table is read" in text
    assert "--ignore" not in text


def test_the_answers_outlast_a_visit_to_the_table_but_not_another_class_column(bench, opened):
    question = opened()
    fetched(question + "?top=10%25&has_models=yes&model=nb")

    assert 'name="top" value="10%"' in fetched(question + "?ignore=KIND")[1]
    assert 'name="top" value=""' in fetched(question + "?target=KIND")[1]


@pytest.mark.parametrize(
    ("name", "cost"), [("loans", "bad as good=5"), ("tumours", "malignant as benign=10")]
)
def test_an_example_comes_with_its_cost(bench, name, cost):
    table = visit(f"{bench.address}examples/{name}", b"")

    assert cost in visit(table.address + "/question").command


def test_a_warning_of_hours_is_on_the_page_while_the_run_lasts(page, opened, held_up, monkeypatch):
    monkeypatch.setattr(time_estimate, "LONG_SECONDS", 0)
    held_up(first=0)
    page.goto(fetched(opened(), QUICK | {"model": ["knn"]})[0])

    expect(page.locator(".warnings")).to_contain_text("knn may need", timeout=PATIENCE)
    assert "Ctrl-C" not in page.locator(".warnings").inner_text()


def test_a_page_names_no_option_though_its_report_does(bench, opened):
    address, _ = finished(bench, opened(), QUICK)

    page, report = (
        shown_text(visit_when_done(f"{address}/{part}").markup) for part in ("pieces", "report")
    )
    assert "with a dearer miss" in page
    assert not re.findall(r"--[a-z]+|terazi explain", page)
    assert "with --cost" in report


def test_earlier_runs_are_told_apart(bench, opened):
    question = opened()
    finished(bench, question, QUICK)
    finished(bench, question, QUICK | {"top": "10%"})

    start = shown_text(fetched(bench.address)[1])
    assert re.search(r"Run 2: T.csv.*Act on 10%.*Use nb.*Run 1: T.csv.*Use nb", start, re.DOTALL)


def test_every_word_is_marked_for_translation(bench, opened, held_up, monkeypatch):
    monkeypatch.setattr(app, "catalogue_of", lambda _: MADE_UP)
    released, question = held_up(first=0), opened()
    form = QUICK | {"actual": "BAD", "predicted": "GOOD", "cost": "2.5", "margin": "0.5"}
    address, running = fetched(question, form)
    cancelled = fetched(fetched(question, QUICK)[0] + "/stop", {"now": "yes"})[0]
    released.set()
    assert all(run.wait(60) for run in runs_of(bench))
    addresses = [question, opened("A", "B", "C"), address, cancelled]

    for text in [running, *(fetched(each)[1] for each in addresses)]:
        assert not untranslated(shown_text(text), allowed=["rk", "cv"])
