import re

import numpy as np
import pytest
from sklearn import metrics as peer

import terazi
from tests.helpers import EXAMPLES

COSTS = ("--cost", "yes as yes=-1", "--cost", "yes as no=100")


def evaluated(expression):
    """The value of a line of numbers, as a student's calculator would give it."""
    for sign, python in {"×": "*", "−": "-", "²": "**2", "√": "sqrt", "^": "**"}.items():
        expression = expression.replace(sign, python)
    return eval(expression, {"sqrt": np.sqrt})


def checked_equations(text):
    """Every side that holds only numbers must come to the last. Gives how many there were."""
    count = 0
    for line in re.sub(r"\n {4,}(?=[-=+×/(√\d])", " ", text).splitlines():
        sides = [each for each in line.split(" = ") if re.fullmatch(r"[\d\s.+−×/()²√^]+", each)]
        if len(sides) > 1 and re.match(r"  [^\s\d∞]", line) and "0/0" not in sides:
            values = list(map(evaluated, sides))
            assert values == pytest.approx([values[-1]] * len(values), rel=1e-3, abs=2e-3), line
            count += 1
    return count


@pytest.mark.parametrize(
    ("matrix", "answers"),
    [
        ("10 2; 2 8", {"accuracy": 0.818, "error_rate": 0.182}),
        (
            "0 5; 7 993",
            {"accuracy": 0.988, "precision": 0, "recall": 0, "f1": 0, "specificity": 0.993},
        ),
        (
            "0 5; 0 1000",
            {"accuracy": 0.995, "recall": 0, "f1": 0, "specificity": 1, "precision": None},
        ),
        ("0 10; 0 9990", {"accuracy": 0.999}),
        ("90 210; 140 9560", {"precision": 0.3913, "recall": 0.3}),
        ("10 0; 0 0", {"f1": 1}),
        ("0 10; 5 0", {"f1": 0}),
        ("5 5; 5 0", {"f1": 0.5}),
        ("5 0; 15 0", {"f1": 0.4}),
    ],
)
def test_the_textbook_s_matrices(cli, matrix, answers):
    result = cli.json("score", "--matrix", matrix, "--steps")
    (working,), (reported,) = result["steps"]["predictions"], result["predictions"]
    assert {name: working["metrics"][name] for name in answers} == pytest.approx(answers, abs=5e-4)
    assert working["metrics"].items() <= reported["metrics"].items()
    cells = [working["classes"][0][key] for key in ("tp", "fn", "fp", "tn")]
    assert cells == list(map(int, matrix.replace(";", "").split()))
    warned = "no-positive-found" in [each["code"] for each in result["warnings"]]
    assert warned == (cells[0] == 0)


@pytest.mark.parametrize(
    ("matrix", "accuracy", "cells", "line"),
    [
        ("150 40; 60 250", 0.8, [-150, 4000, 60, 0], "(−150) + 4000 + 60 + 0 = 3910"),
        ("250 45; 5 200", 0.9, [-250, 4500, 5, 0], "(−250) + 4500 + 5 + 0 = 4255"),
    ],
)
def test_the_textbook_s_costs(cli, matrix, accuracy, cells, line):
    (working,) = cli.json("score", "--matrix", matrix, *COSTS, "--steps")["steps"]["predictions"]
    assert [each["total"] for each in working["costs"]] == cells
    assert (working["total_cost"], working["metrics"]["accuracy"]) == (sum(cells), accuracy)
    assert f"total cost = {line}" in cli("score", "--matrix", matrix, *COSTS, "--steps")


def test_the_geometric_mean_is_written_as_other_products_are(cli):
    text = " ".join(cli("score", "--matrix", "8 2; 5 5", "--steps").splitlines())
    assert "√(0.8 × 0.5)" in text


def test_an_undefined_score_says_why(cli):
    text = cli("score", "--matrix", "0 5; 0 1000", "--steps")
    assert "= 0 / (0 + 0) = 0/0\n    It is undefined, since no row is predicted to be" in text


@pytest.mark.parametrize("metric", ["f_score:beta=0.5", "weighted_accuracy:tp=3,fn=7,tn=0.5"])
@pytest.mark.parametrize("size", [2, 3, 5])
def test_the_numbers_put_in_come_to_the_result(size, metric):
    random = np.random.default_rng(size)
    matrix = random.integers(1, 90, (size, size))
    classes = list("vwxyz"[:size])
    costs = {("v", "v"): -2.5, ("w", "v"): 7}
    result = terazi.score(matrix=matrix, classes=classes, costs=costs, metric=metric, steps=True)
    assert checked_equations(repr(result)) >= 13
    assert max(map(len, repr(result).partition("The working")[2].splitlines())) <= 100


def test_costs_by_amount_and_weights_add_up_to_the_reported_total():
    rows = {
        "y": list("aabbb"),
        "p": list("bbaab"),
        "sum": [10, 30, 5, 5, 1],
        "w": [1.5, 0.5, 1, 1, 1],
    }
    result = terazi.score(rows, "y", predicted="p", costs="a as b=2*sum", weight="w", steps=True)
    (working,) = result.to_dict()["steps"]["predictions"]
    assert [each["total"] for each in working["costs"]] == [0, 60, 2, 0]
    assert (
        result.to_dict()["predictions"][0]["metrics"]["total_cost"] == working["total_cost"] == 62
    )


def test_the_roc_table_of_the_manual(cli):
    arguments = ("score", EXAMPLES / "ten-scores.csv", "--target", "actual", "--score", "score")
    (curve,) = cli.json(*arguments, "--steps")["steps"]["scores"]
    tie = {"threshold": 0.5, "tp": 4, "fp": 2, "tn": 3, "fn": 1, "tpr": 0.8, "fpr": 0.4}
    assert curve["thresholds"][5] == tie
    areas = [each["area"] for each in curve["trapezoids"]]
    assert areas == pytest.approx([0.08, 0.14, 0.16, 0.2, 0.2])
    assert checked_equations(cli(*arguments, "--steps")) == 6


def test_a_long_roc_table_is_cut_and_in_full_is_scikit_learn_s():
    random = np.random.default_rng(0)
    rows = {"y": random.integers(2, size=200), "s": random.random(200).round(2)}
    rows["w"] = random.random(200) + 0.1
    options = {"scores": "s", "positive": 1, "weight": "w"}
    assert "Add --all-steps" in repr(terazi.score(rows, "y", steps=True, **options))
    (curve,) = terazi.score(rows, "y", all_steps=True, **options).to_dict()["steps"]["scores"]
    fpr, tpr, _ = peer.roc_curve(
        rows["y"], rows["s"], sample_weight=rows["w"], drop_intermediate=False
    )
    assert [each["fpr"] for each in curve["thresholds"]] == pytest.approx(fpr)
    assert [each["tpr"] for each in curve["thresholds"]] == pytest.approx(tpr)
    assert sum(each["area"] for each in curve["trapezoids"]) == pytest.approx(curve["auc"])


def test_the_working_is_shown_everywhere_but_only_if_asked_for(tmp_path):
    result = terazi.score(matrix=[[150, 40], [60, 250]], classes=["<b>", "no"], steps=True)
    result.save_report(tmp_path / "report.html")
    page = (tmp_path / "report.html").read_text(encoding="utf-8")
    for shown in (repr(result), result._repr_html_(), page):
        assert "150/210 = 0.7143" in shown
    assert "<b>" not in result._repr_html_()
    assert "steps" not in terazi.score(matrix=[[150, 40], [60, 250]]).to_dict()
