"""The working of the Bayes classifiers, against the textbook's figures and the model's answer."""

import json
import math
import re
import unicodedata
from fractions import Fraction

import numpy as np
import polars as pl
import pytest
from scipy.stats import norm

import terazi
from tests.helpers import EXAMPLES, mixed
from tests.models.saving import SAVED

pytestmark = pytest.mark.filterwarnings("ignore::terazi.Notice")

STUDENT = ["age=youth", "income=medium", "student=yes", "credit_rating=fair"]


def plainly(text):
    """On one line, with signs that are easy to type."""
    for sign, name in {"*": "MULTIPLICATION SIGN", "-": "MINUS SIGN"}.items():
        text = text.replace(unicodedata.lookup(name), sign)
    return " ".join(text.replace("\N{GREEK SMALL LETTER SIGMA}", "s").split())


@pytest.fixture
def worked(cli, tmp_path):
    """The text and the JSON of a case, from a saved model."""

    def worked(table, spec, cells):
        cli("train", EXAMPLES / table, "--model", spec, "--save", tmp_path / "m")
        command = ["explain", tmp_path / "m", "--steps", *(f"--set={each}" for each in cells)]
        return plainly(cli(*command)), cli.json(*command)

    return worked


def test_the_textbook_s_counts_products_and_posterior(worked):
    text, facts = worked("buys-computer.csv", "nb:smoothing=0", STUDENT)
    assert "P(X | yes) = 2/9 * 6/9 * 4/9 * 6/9 = 0.0439" in text
    assert "0.0439 * 9/14 = 16/567" in text
    assert "0.0192 * 5/14 = 6/875" in text
    assert "P(yes | X) = 0.0282 / 0.0351 = 0.8045" in text
    age = facts["steps"]["factors"][0]
    assert (age["count"], age["total"]) == ({"no": 3, "yes": 2}, {"no": 5, "yes": 9})
    assert facts["steps"]["posterior"]["yes"] == pytest.approx(0.804505)


def test_the_textbook_s_tie(worked):
    cells = ["sex=m", "weight_band=w2", "height_band=h3"]
    text, _ = worked("shirt-size.csv", "nb:smoothing=0", cells)
    assert "* 8/15 = 1/40" in text
    assert "* 4/15 = 1/40" in text
    assert "P(X | large) = 1/3 * 2/3 * 0/3 = 0" in text
    assert text.endswith("small tie. A tie goes to the commoner class, so the answer is medium.")


def test_a_tie_of_equally_common_classes_goes_by_name():
    model = terazi.train({"x": list("pqpq"), "y": list("bbaa")}, model="nb")
    assert plainly(model.explain(set={"x": "p"}, steps=True)).endswith("name, so the answer is a.")


def test_the_textbook_s_laplace_counts(cli):
    options = ["--target", "buys", "--weight", "count", "--model", "nb", "--steps"]
    text = cli("train", EXAMPLES / "laplace.csv", *options)
    for count in (0, 990, 10):
        assert f"({count} + 1)/(1000 + 3) = {count + 1}/1003" in text


def test_the_textbook_s_bands(worked):
    spec = "nb:cuts=height:160:170:180:190+weight:55:65:75:85:98"
    text, facts = worked("body-sizes.csv", spec, ["height=172", "weight=65"])
    assert "height 172 (170, 180] 3 of 5 weight 65 (55, 65] 2 of 6" in text
    assert [each["number"] for each in facts["bands"]] == [3, 2]


def test_a_number_s_mean_deviation_and_density(worked, cli):
    text = plainly(cli("train", EXAMPLES / "body-sizes.csv", "--model", "nb", "--steps"))
    assert "μ(height | large) = 555 / 3 = 185 s(height | large) = √(98 / 2) = 7" in text
    text, facts = worked("body-sizes.csv", "nb", ["height=172"])
    density = norm.pdf(172, 185, 7)
    assert f"exp(-(172 - 185)² / (2 * 7²)) / (√(2π) * 7) = {density:.4f}" in text
    assert facts["steps"]["factors"][0]["likelihood"]["large"] == pytest.approx(density)
    assert "left out: weight." in text


def test_a_repeated_word_is_a_power():
    table = {"t": ["win win now", "see you now", "see me"], "y": ["spam", "ham", "ham"]}
    model = terazi.train(table, model="nb", text=["t"])
    text = plainly(model.explain(set={"t": "win win unknown"}, steps=True))
    assert "P(t: win | spam) = (2 + 1)/(3 + 5) = 3/8" in text
    assert "P(X | spam) = (3/8)^2" in text
    assert f"= {Fraction(3, 8) ** 2 / 3} =" in text


def test_where_every_class_meets_a_zero_nothing_is_divided_by_it():
    table = {"u": list("ppq"), "v": list("rrs"), "w": list("ttz"), "y": list("aab")}
    model = terazi.train(table, model="nb:smoothing=0")
    text = plainly(model.explain(set={"u": "p", "v": "s", "w": "z"}, steps=True))
    assert "fewest wins: P(a | X) = 0 P(b | X) = 1" in text


def test_a_product_too_small_for_a_float_is_still_shown():
    random = np.random.default_rng(0)
    table = {f"x{n}": random.normal(size=12) * 1e6 for n in range(60)} | {"y": list("ab") * 6}
    text = terazi.train(table, model="nb").explain(table, row=1, steps=True)
    assert re.search(r"P\(a \| X\) = [\d.]+×10⁻³\w\w / [\d.]+×10⁻³\w\w", text)
    assert "first 24 of 60 factors" in text


def test_a_model_of_release_1_0_gives_fractions_in_lowest_terms():
    folder = SAVED / "version-1"
    text = terazi.load(folder / "nb.terazi").explain(folder / "rows.csv", row=2, steps=True)
    assert "holds no counts" in text
    assert "P(colour = blue | a) = 11/21" in text


@pytest.mark.parametrize(
    ("spec", "options"),
    [
        ("nb", {}),
        ("nb:smoothing=0.5,numeric=binned", {"costs": {("a", "b"): 9}}),
        ("nb:smoothing=0/2,calibrate=sigmoid", {"prior": {"a": 0.6, "b": 0.3, "c": 0.1}}),
        ("tan:discretize=width,bins=3", {}),
        ("bayesnet:arcs=colour->kind+kind->shape+size->shape", {"costs": {("a", "b"): 9}}),
    ],
)
def test_the_factors_multiply_to_the_model_s_answer(spec, options):
    frame = mixed(60, classes=3, blanks=0.25).with_columns(w=pl.Series([0.3, 1.1, 2.5] * 20))
    model = terazi.train(frame, "kind", model=spec, weight="w", **options)
    for row in range(1, 7):
        facts = json.loads(model.explain(frame, row=row, all_steps=True, format="json"))
        steps = facts["steps"]
        if "sums" in steps:
            products = [sum(math.prod(t["factors"]) for t in s["terms"]) for s in steps["sums"]]
            assert [each["total"] for each in steps["sums"]] == pytest.approx(products)
        else:
            products = [
                prior * math.prod(each["likelihood"][name] for each in steps["factors"])
                for name, prior in steps["prior"].items()
            ]
        posterior = list(steps["posterior"].values())
        assert np.divide(products, sum(products)) == pytest.approx(posterior)
        if "prior" not in options:
            assert model.predict_proba(frame)[row - 1] == pytest.approx(posterior)
        text = model.explain(frame, row=row, steps=True)
        assert text.endswith(f"{facts['prediction']}.")
        for top, bottom, result in re.findall(r"= ([\d.]+)/([\d.]+) = ([\d.]+)$", text, re.M):
            assert float(top) / float(bottom) == pytest.approx(float(result), abs=2e-4)


@pytest.mark.parametrize(
    "spec",
    [
        "nb",
        "nb:smoothing=0/1,calibrate=sigmoid,numeric=binned",
        "nb:select=genetic,select_population=4,select_generations=1",
    ],
)
def test_training_has_one_working_and_gives_the_same_model(spec):
    frame = mixed(60, classes=3)
    traced = terazi.train(frame, model=spec, steps=True)
    steps = json.loads(traced.explain(format="json"))["steps"]
    (own,) = [each for each in steps if each["method"] == "naive_bayes"]
    assert own["counts"] == dict(frame["kind"].value_counts().rows())
    plain = terazi.train(frame, model=spec)
    assert np.array_equal(traced.predict_proba(frame), plain.predict_proba(frame))


def test_a_member_s_working_does_not_pass_for_its_ensemble_s():
    model = terazi.train(mixed(60), model="ensemble:members=nb+baseline", steps=True)
    assert json.loads(model.explain(format="json"))["steps"] == []
