import json

import numpy as np
import pandas as pd
import pytest
from sklearn.linear_model import LogisticRegression

import terazi
from terazi.learners.neural.encoding import Encoding
from terazi.learners.neural.linear import LinearModel
from tests.helpers import EXAMPLES, mixed, table_of

MAJORITY = EXAMPLES / "majority-of-three.csv"


def test_the_textbook_s_weights_are_right_on_all_rows():
    table, unscaled = table_of(MAJORITY), Encoding(np.zeros(3), np.ones(3), [])
    unit = LinearModel(
        unscaled, [], np.array([[0, 0.3]] * 3), np.array([0, -0.4]), 1.0, np.ones(2, bool)
    )
    assert (
        unit.probabilities(table, table.all_rows).argmax(axis=1).tolist() == table.labels.tolist()
    )


@pytest.mark.kernel
def test_the_perceptron_learns_the_majority_and_its_printed_weights_decide_it():
    table = table_of(MAJORITY)
    found = json.loads(terazi.train(MAJORITY, model="perceptron").explain(format="json"))
    weights = {each["column"]: each["weight"]["1"] for each in found["weights"]}
    sums = np.array([weights[name] for name in ("x1", "x2", "x3")]) @ table.numbers
    assert (sums > found["thresholds"]["1"]).tolist() == table.labels.tolist()


@pytest.mark.parametrize("classes", [2, 4])
def test_logistic_equals_scikit_learn_s(classes):
    frame = pd.DataFrame(mixed(200, classes=classes, blanks=0).to_dict(as_series=False))
    numbers = frame[["size", "noise", "count"]]
    inputs = np.c_[
        (numbers - numbers.mean()) / numbers.std(ddof=0), pd.get_dummies(frame[["colour", "shape"]])
    ]
    peer = LogisticRegression(C=0.5, tol=1e-9, max_iter=999).fit(inputs, frame["kind"])
    found = terazi.train(frame, model="logistic:penalty=2").predict_proba(frame)
    assert found == pytest.approx(peer.predict_proba(inputs), abs=1e-3)


@pytest.mark.parametrize("spec", ["perceptron", "logistic"])
def test_they_learn_from_words_and_explain_by_them(spec):
    columns = {
        "t": [f"{word} item number {i}" for i, word in enumerate(["fine", "awful"] * 15)],
        "y": list("pn") * 15,
    }
    model = terazi.train(columns, model=spec)
    assert model.predict({"t": ["so fine", "Awful!"]}).tolist() == ["p", "n"]
    assert "awful" in json.loads(model.explain(format="json"))["words"]["t"]["n"][:3]
    assert (
        json.loads(model.explain({"t": ["so fine"]}, row=1, format="json"))["effects"][0]["value"]
        == "fine"
    )
