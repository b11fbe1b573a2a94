"""The working of a case: by a tree, a list of rules and a forest."""

import json
import re

import pytest

import terazi
from tests.helpers import EXAMPLES, mixed

pytestmark = pytest.mark.filterwarnings("ignore::terazi.Notice")

COMPUTERS = EXAMPLES / "buys-computer.csv"


def test_a_blank_takes_every_branch_at_its_share():
    model, case = terazi.train(COMPUTERS, model="id3"), {"student": "no", "credit_rating": "fair"}
    steps = json.loads(model.explain(set=case, steps=True, format="json"))["steps"]
    assert [leaf["share"] for leaf in steps["leaves"]] == pytest.approx([4 / 14, 5 / 14, 5 / 14])
    text = model.explain(set=case, steps=True)
    assert "age is blank, so 4/14 follows age = middle_aged (4 yes)." in text
    assert "P(yes) = 0.2857 × 1 + 0.3571 × 1 + 0.3571 × 0 = 0.6429" in text


def test_smoothing_draws_on_the_parent():
    text = terazi.train(COMPUTERS, model="c45").explain(set={"age": "middle_aged"}, steps=True)
    assert "P(yes) = 9/14 = 0.6429" in text
    assert "P(yes) = (4 + 2 × 0.6429) / (4 + 2) = 0.881\n" in text


def test_a_rule_names_what_the_earlier_ones_lack():
    model = terazi.train(COMPUTERS, model="rules:smoothing=3")
    text = model.explain(set={"age": "senior", "credit_rating": "excellent"}, steps=True)
    assert "Rule 1 needs age = youth, and the value is senior." in text
    assert "P(no) = (2 + 3 × 5/14) / (2 + 3) = 0.6143" in text


def test_a_written_rule_is_certain():
    spec, table = f"rules:file={EXAMPLES / 'mammal-rule.txt'}", EXAMPLES / "mammals-noisy.csv"
    model = terazi.train(table, model=spec, ignore="animal")
    text = model.explain(set={"body_temperature": "warm", "gives_birth": "yes"}, steps=True)
    assert "certain of its class" in text


@pytest.mark.parametrize("spec", ["id3", "c45", "cart", "rules", "forest:trees=4"])
def test_every_sum_holds_and_the_last_is_the_model_s_answer(spec):
    frame = mixed(100, classes=3, blanks=0.2)
    model = terazi.train(frame, model=spec, costs={("a", "b"): 3})
    for row, answer in enumerate(model.predict_proba(frame.head(6)), 1):
        text = " ".join(model.explain(frame, row=row, all_steps=True).split())
        sums = re.findall(r"P\([abc]\) = ([\d.+×/() ]+) = ([\d.]+)", text)
        for terms, result in sums:
            assert eval(terms.replace("×", "*")) == pytest.approx(float(result), abs=0.002)
        assert [float(result) for _, result in sums[-3:]] == pytest.approx(answer, abs=6e-5)


def test_calibration_leads_on_to_the_model_s_answer():
    frame = mixed(60)
    model = terazi.train(frame, model="c45:calibrate=sigmoid")
    [figures] = re.findall(r"calibrated(.*)", model.explain(frame, row=1, steps=True))
    answer = model.predict_proba(frame)[0]
    assert list(map(float, figures.split())) == pytest.approx(answer, abs=6e-5)
