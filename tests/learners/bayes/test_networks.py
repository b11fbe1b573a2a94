import json

import polars as pl
import pytest

import terazi
from tests.helpers import EXAMPLES


@pytest.mark.parametrize("spec", ["tan", "bayesnet"])
def test_it_learns_xor_which_naive_bayes_cannot(spec):
    columns = {"p": list("xxyy") * 20, "q": list("xyxy") * 20, "kind": list("abba") * 20}
    assert terazi.train(columns, model=spec).predict(columns).tolist() == columns["kind"]


def test_a_blank_is_summed_over_as_the_network_itself_would():
    network = terazi.bayesnet.read(EXAMPLES / "abcd.bif")
    model = terazi.train(
        network.sample(30_000), "A", model=f"bayesnet:file={EXAMPLES / 'abcd.bif'}"
    )
    assert json.loads(model.explain(format="json"))["arcs"] == [["A", "B"], ["B", "C"], ["B", "D"]]
    row = pl.DataFrame({"B": [None], "C": ["true"], "D": ["true"]})
    expected = network.query("A", {"C": "true", "D": "true"})["A"]["true"]
    assert model.predict_proba(row)[0, 1] == pytest.approx(expected, abs=0.01)


def test_columns_that_are_never_known_together_are_not_linked():
    columns = {"u": [*"pqr" * 4, *[None] * 12], "v": [*[None] * 12, *"stu" * 4], "y": [*"ab" * 12]}
    arcs = json.loads(terazi.train(columns, model="tan").explain(format="json"))["arcs"]
    assert arcs == [["y", "u"], ["y", "v"]]
