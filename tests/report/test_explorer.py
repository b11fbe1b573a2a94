"""The threshold explorer in real browsers."""

import io
import json
import re

import numpy as np
import polars as pl
import pytest
from pypdf import PdfReader

import terazi
from terazi import metrics
from terazi.messages.errors import InputError
from terazi.messages.language import catalogue_of, translating
from terazi.messages.typed_numbers import typed_number
from terazi.report.explorer import comparison_explorer, scoring_explorer
from terazi.report.markup import page as whole_page
from tests.helpers import mixed

CELLS = ("tn", "fp", "fn", "tp")
MODELS = ["nb", "knn:k=5"]  # many of knn's probabilities lie exactly on a threshold
TABLE = mixed(200).with_columns(amount=pl.int_range(200) % 7 * 1.37 + 0.11)


def compared(table=TABLE, **options):
    return terazi.compare(
        table, "kind", models=MODELS, positive="b", resampling="cv:4x2", **options
    )


@pytest.fixture(scope="module")
def costly():
    return compared(costs={("b", "a"): 4})


@pytest.fixture
def address(tmp_path):
    """Of a page with the explorer alone, since a whole report's charts are slow to draw."""

    def written(result, language="en"):
        with translating(catalogue_of(language)):
            if isinstance(result, terazi.Comparison):
                explorer = comparison_explorer(result._evaluation, MODELS)
            else:
                explorer = scoring_explorer(result._scoring)
            (tmp_path / "e.html").write_text(whole_page("", explorer), encoding="utf-8")
        return (tmp_path / "e.html").as_uri()

    return written


@pytest.fixture(scope="module")
def tab(browser):
    """One for all tests: the explorer remembers only in the history's entry for its address."""
    with browser.new_page(locale="de-DE") as opened:
        yield opened


@pytest.fixture
def page(tab):
    faults, size = [], tab.viewport_size

    def note(fault):
        faults.append(fault)

    for event in ("console", "pageerror"):
        tab.on(event, note)
    yield tab
    tab.set_viewport_size(size)
    for event in ("console", "pageerror"):
        tab.remove_listener(event, note)
    assert not faults


@pytest.fixture(params=["page", "firefox"])
def either(request):
    return request.getfixturevalue(request.param)


def shown(page, *names):
    return [page.inner_text(f"#{name}") for name in names]


def numbers(page, *names):
    return [float(each) for each in shown(page, *names)]


def held_out(result, tmp_path):
    result.save_predictions(tmp_path / "p.csv")
    return pl.read_csv(tmp_path / "p.csv")


def test_it_opens_on_the_matrix_and_the_cost_that_the_report_shows(costly, visit):
    page = visit(costly)
    name = page.input_value("#model")
    mistakes = page.locator("section", has_text="Mistakes on held-out rows")
    matrix = mistakes.locator("table").first.locator("td.figure").all_text_contents()
    assert shown(page, *CELLS) == matrix
    ranked = page.locator("tr", has_text=name).first.locator("td.figure").first
    assert page.inner_text("#cost") == ranked.inner_text()


@pytest.mark.parametrize(
    ("options", "in_use"),
    [
        ({"costs": {("b", "a"): 4}}, "is 0.200. It follows from the costs"),
        ({"costs": {("a", "b"): 4}}, "is 0.800. It follows from the costs"),
        ({"costs": {("b", "a"): 500}}, "is 0.001996."),
        ({"costs": {("b", "a"): 3.7, ("b", "b"): -2}}, "is 0.149."),
        ({"threshold": 0.6}, "is 0.600."),
        ({"recall": 0.9}, "Each round chose its own"),
        ({"costs": {("b", "a"): "1*amount"}}, "No single threshold"),
        ({"costs": {("b", "a"): 4}, "refer": 0.3}, "is 0.200."),
        ({"prior": {"b": 0.1}}, "is 0.500."),
        ({"table": mixed(200, classes=3), "costs": {("b", "a"): 4}}, "No single threshold"),
    ],
)
def test_every_model_opens_on_its_own_decisions(options, in_use, page, address):
    result = compared(metric="cost", **options)
    page.goto(address(result))
    assert in_use in page.inner_text("#in-use")
    for name in MODELS:
        page.select_option("#model", name)
        evaluation = result._evaluation
        matrix = evaluation.confusion(name)
        tp, actual, called = matrix[1, 1], matrix[1].sum(), matrix[:, 1].sum()
        cells = [matrix.sum() - actual - called + tp, called - tp, actual - tp, tp]
        assert numbers(page, *CELLS) == [round(float(each), 1) for each in cells]
        assert page.inner_text("#cost") == f"{evaluation.score_of(name).value:.3f}"


@pytest.mark.parametrize("typed", [9, 6, 500])
def test_a_typed_cost_gives_the_figures_of_terazi_metrics(typed, costly, page, address, tmp_path):
    held = held_out(costly, tmp_path)
    page.goto(address(costly))
    charts = page.inner_html("#roc"), page.inner_html("#distributions")
    page.fill("#miss", str(typed))
    assert page.inner_html("#roc") != charts[0]
    assert page.inner_html("#distributions") != charts[1]
    for name in MODELS:
        page.select_option("#model", name)
        pair = held["kind"] == "b", held[f"{name} p(b)"] >= 1 / (1 + typed)
        scores = ("precision", "recall", "specificity")
        expected = [getattr(metrics, score)(*pair, positive=True) for score in scores]
        expected.append(metrics.mean_cost(*pair, {(True, False): typed}))
        expected.extend(metrics.confusion_matrix(*pair).counts.ravel() / 2)
        assert numbers(page, *scores, "cost", *CELLS) == pytest.approx(expected, abs=5.1e-4)


def test_a_cost_between_two_steps_says_which_is_shown(costly, page, address):
    page.goto(address(costly))
    page.fill("#miss", "3,3")
    assert "0.233. The nearest step is 0.235." in page.inner_text("#cost-remark")
    assert "0.235" in page.inner_text("#at")


def test_the_arrow_keys_step_from_the_rule_and_back(page, address, tmp_path):
    result = compared(costs={("b", "a"): "1*amount"})
    held = held_out(result, tmp_path)
    page.goto(address(result))
    opening = shown(page, "at", "cost", *CELLS)
    assert not page.is_visible("#miss")
    page.press("#threshold", "ArrowRight")
    assert "0.195" in page.get_attribute("#threshold", "aria-valuetext")
    is_b, called = (held["kind"] == "b").to_numpy(), held["nb p(b)"].to_numpy() >= 0.195
    amounts = TABLE["amount"].to_numpy()[held["row"] - 1]
    cost = np.mean(amounts * (is_b & ~called) + (~is_b & called))
    assert numbers(page, "cost") == pytest.approx([cost], abs=5.1e-4)
    page.press("#threshold", "ArrowLeft")
    assert shown(page, "at", "cost", *CELLS) == opening


def test_with_three_classes_the_cost_counts_every_mistake(page, address, tmp_path):
    result = compared(mixed(200, classes=3), costs={("b", "a"): 4, ("a", "c"): 2})
    held, costs = held_out(result, tmp_path), np.array([[0, 1, 2], [4, 0, 1], [1, 1, 0.0]])
    probabilities = held.select(f"nb p({each})" for each in "abc").to_numpy()
    actual = np.searchsorted(list("abc"), held["kind"].to_list())
    otherwise = (probabilities @ costs)[:, [0, 2]].argmin(axis=1) * 2

    def cost_at(threshold):
        decided = np.where(probabilities[:, 1] >= threshold, 1, otherwise)
        return pytest.approx([costs[actual, decided].mean()], abs=5.1e-4)

    page.goto(address(result))
    page.press("#threshold", "ArrowRight")
    assert "0.290" in page.inner_text("#at")  # a step past where the mean costs meet
    assert numbers(page, "cost") == cost_at(0.29)
    page.fill("#miss", "9")
    costs[1, [0, 2]] = 9
    assert numbers(page, "cost") == cost_at(0.1)
    page.select_option("#positive", "c")
    assert (page.input_value("#miss"), shown(page, "sides")[0].count(": c.")) == ("9", 1)


@pytest.mark.parametrize(
    ("costs", "threshold"), [({("b", "a"): 4}, 0.2), ({("b", "a"): 500}, 1 / 501), (None, 0.5)]
)
def test_that_of_score_starts_from_the_costs_given(costs, threshold, page, address):
    frame = pl.DataFrame(
        {"kind": list("aaaaabbb"), "p": [0.001, 0.002, 0.2, 0.3, 0.6, 0.2, 0.5, 1]}
    )
    page.goto(address(terazi.score(frame, "kind", scores="p", positive="b", costs=costs)))
    # By costs, the rows at exactly the threshold go to the commoner class.
    pair = frame["kind"] == "b", frame["p"] > threshold if costs else frame["p"] >= threshold
    miss = costs["b", "a"] if costs else 1
    assert numbers(page, *CELLS) == metrics.confusion_matrix(*pair).counts.ravel().tolist()
    assert numbers(page, "cost") == [metrics.mean_cost(*pair, {(True, False): miss})]
    assert page.input_value("#miss") == str(miss)


@pytest.mark.parametrize("language", ["en", "tr"])
def test_typed_costs_are_read_rightly_or_refused(language, either, costly, address):
    either.goto(address(costly, language))
    mark = {"en": ".", "tr": ","}[language]
    for typed, threshold in {"2,5": "0.286", "1/6": "0.857", " 1.5 / 0,5 ": "0.250"}.items():
        either.fill("#miss", typed)
        assert threshold.replace(".", mark) in either.inner_text("#at")
        assert not either.inner_text("#cost-remark")
    remarks = {}
    for typed in ("-5", "1,500", "1e200", "five", "1/0", "1/2/3", "0x10"):
        either.fill("#miss", typed)
        remarks[typed] = either.inner_text("#cost-remark")
        assert not re.search(r"\d", either.inner_text("#cost"))
    assert all(remarks.values())
    assert len(set(remarks.values())) == 4
    assert all(reading in remarks["1,500"] for reading in ("1500", "1.5"))


@pytest.mark.parametrize("language", ["en", "tr"])
def test_it_finds_ambiguous_what_the_command_line_does(language, page, costly, address):
    page.goto(address(costly, language))
    for typed in ("1,500", "1.500", "1.125", "0,500", "12,345", "1234,567", "1,50", ",5", "5."):
        try:
            with translating(catalogue_of(language)):
                typed_number(typed)
            is_ambiguous = False
        except InputError:
            is_ambiguous = True
        page.fill("#miss", typed)
        assert (page.get_attribute("#miss", "aria-invalid") == "true") == is_ambiguous


def test_choices_outlast_a_switch_back_and_a_reload_until_reset(either, costly, address, write):
    def everything():
        controls = [either.input_value(each) for each in ("#model", "#miss", "#threshold")]
        return controls + shown(either, "at", "cost", *CELLS)

    either.goto(address(costly))
    opening = everything()
    either.fill("#miss", "2,5")
    either.select_option("#model", "knn:k=5")
    either.press("#threshold", "ArrowRight")
    chosen = everything()
    assert chosen[:2] == ["knn:k=5", "2,5"]
    assert "0.290" in chosen[3]
    either.goto(write("elsewhere.html", "<p>Elsewhere").as_uri())
    either.go_back()
    assert everything() == chosen
    either.reload()
    assert everything() == chosen
    either.press("#explorer-reset", "Enter")
    assert everything() == opening
    either.fill("#miss", "9")
    address(compared(costs={("b", "a"): 2}))
    either.reload()
    assert either.input_value("#miss") == "2"  # a report that is written anew starts afresh


def test_it_prints_its_choices_and_figures_without_the_reset(either, costly, address):
    either.goto(address(costly))
    either.select_option("#model", "knn:k=5")
    either.fill("#miss", "9,0")
    [sheet] = PdfReader(io.BytesIO(either.pdf())).pages
    printed = "".join(sheet.extract_text().split())
    assert all(each in printed for each in ("knn:k=5", "9,0", *shown(either, "cost", *CELLS)))
    assert "Reset" not in printed


def test_on_a_phone_the_cost_is_in_view_with_the_slider_and_the_chart(costly, page, address):
    page.set_viewport_size({"width": 390, "height": 500})
    page.goto(address(costly))
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    for control, across in {"#threshold": 150, "#distributions": 300}.items():
        before = page.inner_text("#at")
        page.click(control, position={"x": across, "y": 18})
        assert page.inner_text("#at") != before
        assert 0 <= page.locator("#cost").bounding_box()["y"] < 470


def test_it_starts_when_its_markup_is_inserted_later(costly, page):
    page.goto("about:blank")  # a window in which no explorer has run
    page.set_content(whole_page(""))
    markup = comparison_explorer(costly._evaluation, MODELS)
    page.evaluate("markup => { document.querySelector('main').innerHTML = markup }", markup)
    assert sum(numbers(page, *CELLS)) == 200


def test_its_data_stays_small_on_a_long_table():
    random = np.random.default_rng(0)
    frame = pl.DataFrame({"kind": random.choice(["a", "b"], 50_000), "p": random.random(50_000)})
    markup = scoring_explorer(terazi.score(frame, "kind", scores="p")._scoring)
    data = re.search(r'id="explorer-data">(.*?)</script>', markup)[1]
    assert np.sum(json.loads(data)["classes"][0]["models"][0]["weights"]) == 50_000
    assert len(data) < 10_000
