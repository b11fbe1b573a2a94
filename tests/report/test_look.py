"""How a report looks, measured in a real browser: on a phone, in the dark and on paper."""

import io
import re
from collections import Counter

import numpy as np
import polars as pl
import pytest
from PIL import Image

import terazi
from terazi.report.comparison import Findings
from terazi.report.comparison_page import comparison_sections
from tests.evaluation.test_racing import Reader, evidence_table, race
from tests.helpers import mixed

CLASSES = [
    f"{kind}{part}spot" for kind in ("brown", "frog", "purple", "rot") for part in "abcdeghjk"
]
PHONE, A4_WITHIN_MARGINS = {"width": 390, "height": 800}, {"width": 700, "height": 1000}
UNFOLD = "document.querySelectorAll('details').forEach(each => each.open = true)"
LETTER_SIZES = """texts => texts.map(each => {
    const {a, b} = each.getScreenCTM();
    return parseFloat(getComputedStyle(each).fontSize) * Math.hypot(a, b);
})"""
PAST_THE_EDGE = """all => all.filter(each => each.getBoundingClientRect().right > innerWidth + 1)
    .map(each => each.textContent.slice(0, 40))"""


@pytest.fixture(scope="module")
def result():
    random = np.random.default_rng(0)
    labels = np.arange(360) % len(CLASSES)
    frame = pl.DataFrame(
        {
            "width": labels % 6 + random.normal(0, 0.25, len(labels)),
            "depth": labels // 6 + random.normal(0, 0.25, len(labels)),
            "noise": random.normal(size=len(labels)),
            "disease": [CLASSES[label] for label in labels],
        }
    )
    return terazi.compare(frame, models=["c45", "nb", "knn:k=9"], pick="c45", resampling="cv:2")


@pytest.fixture(scope="module")
def address(result, tmp_path_factory):
    path = tmp_path_factory.mktemp("report") / "report.html"
    result.save_report(path)
    return path.as_uri()


@pytest.fixture
def blank(browser):
    page = browser.new_page()
    yield page
    page.close()


@pytest.fixture
def page(blank, address):
    blank.goto(address)
    return blank


def luminances(element):
    """Of the pixels as they are shown, after any filter: the background's, and the ink's."""
    pixels = np.asarray(Image.open(io.BytesIO(element.screenshot())).convert("RGB")) / 255
    linear = np.where(pixels <= 0.04045, pixels / 12.92, ((pixels + 0.055) / 1.055) ** 2.4)
    values = (linear @ [0.2126, 0.7152, 0.0722]).ravel()
    ground = np.median(values)
    return ground, values[np.argmax(abs(values - ground))]


def contrast(first, second):
    return (max(first, second) + 0.05) / (min(first, second) + 0.05)


def printed_words(pdf):
    pages = pytest.importorskip("pypdf").PdfReader(io.BytesIO(pdf)).pages
    return " ".join(page.extract_text() for page in pages)


def test_the_ranking_marks_the_recommended_model_and_tells_its_two_figures_apart(blank):
    result = terazi.compare(mixed(80), models=["nb", "tan", "c45", "logistic"], resampling="cv:3")
    figures = result.to_dict()
    name, expected = figures["verdict"]["recommended"], figures["verdict"]["expected_score"]
    measured = next(each["score"] for each in figures["models"] if each["name"] == name)
    assert f"{measured:.3f}" != f"{expected:.3f}"
    blank.set_content(result._sections()["ranking"].body())
    marked = blank.inner_text("tr.marked")
    assert marked.startswith(name)
    assert "recommended" in marked
    assert f"{measured:.3f}as measured; expect {expected:.3f} on new rows" in marked
    meanings = blank.locator("td:first-child small").all_inner_texts()
    assert len(meanings) == 5
    assert "naive Bayes with links between columns" in meanings


def test_only_the_model_s_section_trains_it():
    result = terazi.compare(mixed(60), models=["nb"], resampling="cv:2")
    sections = result._sections()
    assert all(each.body() for name, each in sections.items() if name != "model")
    assert not result._models
    assert "What moves nb" in sections["model"].body()
    assert list(result._models) == ["nb"]


def test_charts_say_which_models_were_stopped():
    evaluation = race(evidence_table(4000), strong=Reader([0, 1, 2, 3]), weak=Reader([0]))
    findings = Findings(None, evaluation, None, None, [], "strong")
    sections = {each.name: each for each in comparison_sections(findings, {}, None, [])}
    for name in ("fit", "mistakes"):
        assert "weak was stopped early, so it is not shown here." in sections[name].body()


def test_the_commonest_mistakes_are_named_as_in_the_terminal(page, result):
    listed = page.locator("#section-mistakes table").first.locator("tbody tr")
    rows = [row.locator("td").all_text_contents() for row in listed.all()]
    lines = [line.split() for line in repr(result).splitlines()]
    assert len(rows) == 5
    assert all(row in lines for row in rows)
    heads = page.locator("#section-mistakes .matrix").first.locator("th.figure")
    assert heads.all_text_contents() == CLASSES


def test_the_contents_lead_to_every_section(page):
    links = page.locator(".contents a").all()
    titles = [page.inner_text(f"{link.get_attribute('href')} > h2") for link in links]
    assert titles == page.locator("section > h2").all_inner_texts() != []


def test_on_a_phone_no_figure_is_cut_and_every_label_can_be_read(page):
    page.set_viewport_size(PHONE)
    page.evaluate(UNFOLD)
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
    assert page.locator("table:not(.matrix) td").evaluate_all(PAST_THE_EDGE) == []
    for kind in ("chart", "slide", "drawing"):
        assert min(page.locator(f".{kind} text").evaluate_all(LETTER_SIZES)) >= 10.95
    hint = page.locator(".slide .sideways").first
    assert hint.is_visible()
    page.set_viewport_size({"width": 1440, "height": 900})
    assert not hint.is_visible()


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_text_tables_and_pictures_follow_the_scheme_with_enough_contrast(page, scheme):
    page.emulate_media(color_scheme=scheme)
    for part in (
        ".verdict p",
        "tr.marked small",
        ".matrix td[style]",
        "#section-pairs td[style]",
        ".chart text >> nth=-1",
        ".drawing .node text >> nth=-1",
    ):
        ground, ink = luminances(page.locator(part).first)
        assert (ground < ink) == (scheme == "dark"), part
        assert contrast(ground, ink) >= 4.5, part


def test_on_paper_it_is_light_and_whole(page):
    page.emulate_media(media="print", color_scheme="dark")
    page.set_viewport_size(A4_WITHIN_MARGINS)
    assert all(luminances(page.locator(part).first)[0] > 0.8 for part in (".verdict", ".chart"))
    assert page.locator("td, th, svg, pre").evaluate_all(PAST_THE_EDGE) == []
    assert_unfolded(printed_words(page.pdf(format="A4")))


def test_firefox_prints_it_whole_too(firefox, address):
    firefox.goto(address)
    assert_unfolded(printed_words(firefox.pdf()))


def assert_unfolded(words):
    """Each of the four models has a matrix, which names a class twice, and the classes' scores."""
    assert words.count("Its commonest mistakes") == 4
    assert "adjusted p" in words
    named = Counter(re.findall("|".join(CLASSES), words))
    assert min(named[name] for name in CLASSES) >= 4 * 3


@pytest.mark.parametrize("host", ["light", "dark"])
def test_a_fragment_follows_its_notebook_and_leaves_it_alone(blank, result, host):
    is_dark = host == "dark"
    blank.emulate_media(color_scheme="light" if is_dark else "dark")
    colours = "color: #eee; background: #111" if is_dark else "color: #111; background: #fff"
    own = "<h2>a</h2><p class=note>b</p><table><tr><td>c</table><svg><path/></svg><pre>d</pre>"
    blank.set_content(
        f'<body style="{colours}" data-jp-theme-light="{str(not is_dark).lower()}">'
        f'<div id="own">{own}</div><div id="cell"></div>'
    )
    styles = """all => all.map(each => getComputedStyle(each)).map(style => [...style]
        .filter(name => !/height|block-size|origin/.test(name))
        .map(name => name + style.getPropertyValue(name)).sort().join())"""
    outside = blank.locator("html, body, #own *")
    before = outside.evaluate_all(styles)
    additive = terazi.train(mixed(60).select("size", "kind"), model="additive")
    fragments = "".join(each._repr_html_() for each in (result, result.model, additive))
    blank.locator("#cell").evaluate("(cell, html) => cell.innerHTML = html", fragments)
    assert outside.evaluate_all(styles) == before
    for part in (".terazi p", ".terazi th", "tr.marked small", ".drawing", ".chart svg"):
        ground, ink = luminances(blank.locator(part).first)
        assert (ground < ink) == is_dark, part
        assert contrast(ground, ink) >= 4.5, part
