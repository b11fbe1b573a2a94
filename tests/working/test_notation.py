"""What all workings share: the rounding, the page's width, and the final decision."""

import math
import re

import numpy as np
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from rich.cells import cell_len

import terazi
from terazi.messages.document import Grid
from terazi.messages.equations import decimal, folded, operand, padded, significant
from terazi.messages.text import as_text
from terazi.working.wide_grids import within_page
from terazi.writers.explanation import Explanation
from tests.helpers import EXAMPLES, mixed

pytestmark = pytest.mark.filterwarnings("ignore::terazi.Notice")

STUDENT = {"age": "youth", "income": "medium", "student": "yes", "credit_rating": "fair"}


@pytest.mark.parametrize(
    ("write", "value", "text"),
    [
        (decimal, 0.525, "0.525"),
        (decimal, 0.03125, "0.0313"),
        (decimal, 6 / 875, "0.006857"),
        (decimal, -1234.56789, "−1234.5679"),
        (decimal, 0.1 + 0.2 - 0.3, "0"),
        (decimal, math.nan, "undefined"),
        (significant, 2.5e-17, "2.5×10⁻¹⁷"),
        (operand, -0.5, "(−0.5)"),
        (padded, 0.525, "0.5250"),
        (padded, -1e-12, "0.0000"),
        (padded, -math.inf, "−∞"),
    ],
)
def test_a_number_is_written_as_on_paper(write, value, text):
    assert write(value) == text


@given(st.lists(st.sampled_from(["=", "+", "×", "(1 − 0.25)", "P(a = b | c)", "名前", "x" * 40])))
def test_a_folded_line_fits_and_loses_nothing(words):
    line = " ".join(["start", *words, *words, *words])
    lines = folded(line)
    assert max(map(cell_len, lines)) <= 100
    assert " ".join(each.strip() for each in lines) == line


def test_a_formula_is_folded_before_a_sign_and_outside_brackets():
    _, *others = folded("d = " + " + ".join(["(0.25 − 0.125)²"] * 20))
    assert len(others) > 1
    assert all(line.startswith("      + (0.25") for line in others)


def test_a_wide_grid_keeps_every_figure_beside_its_label():
    figures = [f"{n}.0000" for n in range(30)]
    grid = Grid(["row", *(f"c{n}" for n in range(30))], [["a label " * 20, *figures]])
    parts = within_page(Explanation([grid])).blocks
    assert max(map(len, as_text(parts).splitlines())) <= 100
    assert [cell for part in parts for cell in part.rows[0][1:]] == figures
    assert all(
        " ".join(row[0] for row in part.rows).split() == ["a", "label"] * 20 for part in parts
    )


@pytest.mark.parametrize(
    "spec",
    ["cart", "nb", "tan", "knn:k=3", "cbr:k=3", "logistic", "perceptron:start=zeros,epochs=1"],
)
def test_long_names_and_control_codes_stay_within_the_page(spec):
    jobs = pl.Series([f"a rather long name of level {n % 9}" for n in range(40)])
    frame = mixed(40, classes=3).with_columns(job=jobs)
    frame = frame.rename({"size": "the size of the thing\nas it was measured\x1b[31m"})
    model = terazi.train(frame, model=spec, target="kind", steps=True)
    text = as_text(model._working.blocks) + "\n" + model.explain(frame, row=2, all_steps=True)
    assert "\x1b" not in text
    assert [line for line in text.splitlines() if len(line) > 100] == []


def test_each_answer_s_expected_cost_is_worked():
    costs = {("no", "yes"): 5}
    model = terazi.train(EXAMPLES / "buys-computer.csv", model="nb:smoothing=0", costs=costs)
    text = model.explain(set=STUDENT, steps=True)
    assert "C(no) = 0.1955 × 0 + 0.8045 × 1 = 0.8045\n" in text
    assert "C(yes) = 0.1955 × 5 + 0.8045 × 0 = 0.9775\n" in text
    assert text.endswith("The answer is the class of least expected cost: no.")


@pytest.mark.parametrize(("fee", "ending"), [(0.1, "is referred."), (0.2, "is not referred.")])
def test_a_working_ends_in_the_referral(fee, ending):
    model = terazi.train(EXAMPLES / "buys-computer.csv", model="nb:smoothing=0", refer=fee)
    assert " ".join(model.explain(set=STUDENT, steps=True).split()).endswith(ending)


@pytest.mark.parametrize("spec", ["baseline", "logistic", "ensemble:members=nb+c45"])
def test_any_model_s_working_ends_in_its_prediction(spec):
    frame = mixed(40, classes=3)
    model = terazi.train(frame, model=spec, costs={("a", "b"): 3})
    for row, label in enumerate(model.predict(frame.head(3)), 1):
        assert model.explain(frame, row=row, steps=True).endswith(f" {label}.")


def test_an_ensemble_s_members_add_up_to_its_answer():
    frame = mixed(40)
    model = terazi.train(frame, model="ensemble:members=nb+c45")
    sums = re.findall(r"P\([ab]\) = (.*) = ", model.explain(frame, row=1, steps=True))
    totals = [eval(terms.replace("×", "*")) for terms in sums]
    assert np.allclose(totals, model.predict_proba(frame)[0], atol=2e-4)
