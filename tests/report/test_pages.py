"""The report in a real browser."""

import re
import shlex
from gettext import NullTranslations

import polars as pl

import terazi
from terazi.messages.language import translating
from tests.helpers import mixed

AWKWARD = ["</script>", "<img src=x onerror=alert(1)>", "$5_$10", "<30, 40>", "Çağrı", "_a&amp;\\N"]


def test_names_appear_as_typed_in_text_charts_and_drawings(visit):
    frame = pl.DataFrame({AWKWARD[1]: AWKWARD * 20, "</title>": AWKWARD[::-1] * 20})
    models = dict.fromkeys(AWKWARD, "c45")
    page = visit(terazi.compare(frame, models=models, resampling="cv:2"))
    drawn = set(page.locator(".drawing text").all_text_contents())
    assert set(AWKWARD) <= drawn
    charted = " ".join(page.locator(".chart text").all_text_contents())
    assert all(name in charted for name in AWKWARD)
    assert set(page.locator("#positive option").all_text_contents()) == set(AWKWARD)
    assert (page.title(), page.locator("img").count()) == ("Which model best predicts </title>?", 0)


def test_a_recommended_additive_model_shows_every_term_even_on_a_phone(visit):
    frame = mixed(300).select("size", pl.col("colour").alias(AWKWARD[1]), "kind")
    page = visit(terazi.compare(frame, models=["additive:pairs=0"], resampling="cv:2"))
    charts = page.locator("section", has_text="How additive").locator("figure")
    # The first four are the regions, the ranking of the columns and its two examples.
    assert [each.get_attribute("aria-label") for each in charts.all()][4:] == ["size", AWKWARD[1]]
    assert "green" in charts.last.locator("text").all_text_contents()
    page.set_viewport_size({"width": 360, "height": 700})
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    assert page.locator("img").count() == 0


def test_it_fits_a_phone_holds_no_rows_and_its_command_repeats_the_run(
    visit, cli, write, monkeypatch
):
    data = write("t.csv", mixed(blanks=0).with_columns(pl.col("noise") + 0.000777).write_csv())
    options = {"ignore": "shape", "seed": 4, "recall": 0.8, "resampling": "cv:2"}
    result = terazi.compare(data, models=["knn:k=3/9"], learning_curves=True, **options)
    page = visit(result)
    page.set_viewport_size({"width": 360, "height": 700})
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    text = page.text_content("main")
    assert all(title in text for title in ("Learning curves", "Tuning knn", "What moves knn"))
    assert not any(f"{value:.6f}" in text for value in pl.read_csv(data)["noise"])
    monkeypatch.chdir(data.parent)
    assert cli.json(*shlex.split(page.locator("pre").last.inner_text())[1:]) == result.to_dict()


def test_score_and_rank_have_reports_too(visit):
    frame = mixed(blanks=0).with_columns(
        guess=pl.col("kind").reverse(), chance=1 / (1 + (-pl.col("size")).exp())
    )
    page = visit(terazi.score(frame, "kind", predicted="guess", scores=["size", "chance"]))
    assert page.locator("#model option").all_text_contents() == ["chance"]
    page = visit(
        terazi.rank([mixed(seed=i) for i in range(3)], models=["nb", "c45"], resampling="cv:2")
    )
    assert "the critical" in page.text_content(".chart")
    assert "c45 (a decision tree)" in page.text_content("#section-ranking")


class Capitals(NullTranslations):
    """A language that is English in capitals, but for the places."""

    def gettext(self, message):
        return re.sub(r"\{.*?\}|(.)", lambda match: (match[1] or "").upper() or match[0], message)

    def ngettext(self, singular, plural, count):
        return self.gettext(singular if count == 1 else plural)

    def pgettext(self, context, message):
        return self.gettext(message)


def test_the_explorer_the_charts_and_the_verdict_are_translated(visit):
    frame = mixed(blanks=0).rename(str.upper).with_columns(pl.col(pl.String).str.to_uppercase())
    with translating(Capitals()):
        page = visit(terazi.compare(frame, models={"TREE": "c45"}, resampling="cv:2"))
    shown = page.locator(
        "h1, h2, th, .verdict, .chart text, #explorer > :not(noscript, script)"
    ).all_text_contents()
    lower_case = set(re.findall(r"(?<![\w-])[A-Z]?[a-z]+", " ".join(shown)))
    assert lower_case == {"baseline"}  # a model's name
