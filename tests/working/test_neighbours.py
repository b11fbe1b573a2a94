import json
import math

import numpy as np
import polars as pl
import pytest

import terazi
from tests.helpers import EXAMPLES, mixed

pytestmark = pytest.mark.filterwarnings("ignore::terazi.Notice")
PEOPLE = EXAMPLES / "height-income.csv"
ASKED = [{"height": 1.52, "income": 31_000}]


def worked(model, rows, row=1, **options):
    return json.loads(model.explain(rows, row=row, steps=True, format="json", **options))


def test_height_beside_income_is_scaled_measured_and_weighed():
    steps = worked(terazi.train(PEOPLE, model="knn:k=3,vote=inverse_square"), ASKED)["steps"]
    assert steps["scaled"] == pytest.approx({"height": 0.04, "income": 1 / 61})
    squares = [0.04**2 + (1 / 61) ** 2, 0.26**2 + (21 / 61) ** 2, 0.56**2 + (2 / 61) ** 2]
    assert [each["row"] for each in steps["rows"]] == [1, 3, 4, 5, 2, 6]
    assert [each["distance"] ** 2 for each in steps["rows"][:3]] == pytest.approx(squares)
    votes = [1 / each for each in squares]
    assert [each["vote"] for each in steps["rows"]] == pytest.approx([*votes, 0, 0, 0])
    assert steps["probabilities"]["tall"] == pytest.approx(votes[2] / sum(votes))


@pytest.mark.parametrize("distance", ["euclidean", "manhattan", "cosine"])
@pytest.mark.parametrize("scaling", ["range", "standard", "unit", "none"])
def test_each_line_of_distances_adds_up_and_the_votes_give_the_answer(scaling, distance):
    frame = mixed(40, classes=3).with_columns(w=np.linspace(0.5, 2, 40))
    spec = f"knn:k=4,vote=inverse,scaling={scaling},distance={distance}"
    model, asked = terazi.train(frame, model=spec, target="kind", weight="w"), mixed(6, seed=1)
    for row in range(1, 7):
        found = worked(model, asked, row)
        assert found["steps"]["scaling"] == scaling
        voters = [each for each in found["steps"]["rows"] if each["vote"]]
        for label, probability in found["probabilities"].items():
            own = sum(each["vote"] for each in voters if frame["kind"][each["row"] - 1] == label)
            assert own / sum(each["vote"] for each in voters) == pytest.approx(probability)
    text = model.explain(asked, row=2, all_steps=True).replace("\n      ", " ")
    lines = [line for line in text.splitlines() if line.startswith("  d(")]
    assert len(lines) == 40
    for line in lines:
        _, formula, result = line.split(" = ")
        assert evaluated(formula) == pytest.approx(float(result), abs=1e-3)


def evaluated(formula):
    parts = formula.split("|")
    formula = "".join(part + (")" if i % 2 else "abs(") for i, part in enumerate(parts))[:-4]
    for sign, code in {"−": "-", "×": "*", "²": "**2", "√": "sqrt"}.items():
        formula = formula.replace(sign, code)
    return eval(formula, {"sqrt": math.sqrt})


def test_a_numeric_target_is_the_weighted_mean():
    model = terazi.train(PEOPLE, model="knn:k=2,vote=inverse", target="income", numeric="income")
    text = model.explain([{"height": 1.7, "build": "tall"}], row=1, steps=True)
    assert text.endswith("ŷ = (5 × 33000 + 2.5 × 31000) / 7.5 = 32333.3333")


def test_rows_at_distance_0_take_the_whole_vote():
    model = terazi.train(PEOPLE, model="knn:k=3,vote=inverse_square")
    assert [each["vote"] for each in worked(model, PEOPLE, 4)["steps"]["rows"][:3]] == [1, 0, 0]
    assert "Those at distance 0 have all the vote." in model.explain(PEOPLE, row=4, steps=True)


def test_costs_that_overrule_the_vote_are_named():
    model = terazi.train(PEOPLE, model="knn:k=3", costs={("tall", "short"): 5})
    text = model.explain(ASKED, row=1, steps=True)
    assert text.endswith("The answer is the class of least expected cost: tall.")


def test_more_ties_than_are_shown_all_vote():
    frame = pl.DataFrame({"a": ["x"] * 40 + ["y"] * 5, "kind": ["p"] * 30 + ["q"] * 15})
    model = terazi.train(frame, model="knn:k=1")
    text = model.explain(frame, row=1, steps=True)
    assert "P(p) = 30/40 = 0.75\n" in text
    assert "15 of the 40 votes" in text


def test_a_case_s_similarity_is_the_weighted_sum_of_its_columns():
    frame, asked = mixed(60, classes=3), mixed(3, seed=1)
    model = terazi.train(frame, model="cbr:k=3")
    weights = json.loads(model.explain(format="json"))["column_weights"]
    for row in 1, 2, 3:
        found = worked(model, asked, row)
        for case in found["steps"]["rows"]:
            total = sum(weights[name] * own for name, own in case["similarities"].items())
            assert total == pytest.approx(case["similarity"])
        votes = [each["vote"] for each in found["steps"]["rows"]]
        assert votes[0] == pytest.approx(1 / (1.01 - found["steps"]["rows"][0]["similarity"]))
        assert votes[-1] == 0
        assert found["steps"]["probabilities"] == pytest.approx(found["probabilities"])
