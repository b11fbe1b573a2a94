import polars as pl
import pytest

from terazi import InputError, bayesnet
from tests.helpers import EXAMPLES

TRUTH = bayesnet.read(EXAMPLES / "abcd.bif")
ROWS = TRUTH.sample(20_000)


def skeleton(network):
    return {frozenset(arc) for arc in network.arcs}


@pytest.mark.parametrize("score", ["bic", "bdeu"])
def test_the_structure_is_recovered(score):
    assert skeleton(bayesnet.learn(ROWS, criterion=score)) == skeleton(TRUTH)


def test_required_and_forbidden_arcs_hold():
    arcs = bayesnet.learn(ROWS, required=["D->A"], forbidden=["B->C", ("C", "B")]).arcs
    assert ("D", "A") in arcs
    assert not {("B", "C"), ("C", "B")} & set(arcs)
    with pytest.raises(InputError, match="cycle"):
        bayesnet.learn(ROWS, required=["A->B", "B->A"])


def test_em_is_not_misled_by_blanks_that_depend_on_another_column():
    hidden = (pl.col("C") == "true") & (pl.int_range(pl.len()) % 4 > 0)
    holed = ROWS.with_columns(B=pl.when(~hidden).then("B"))
    assert (holed["B"].drop_nulls() == "true").mean() > 0.8
    assert bayesnet.learn(holed, structure=TRUTH).probability({"B": "true"}) == pytest.approx(
        0.714, abs=0.01
    )


def test_alarm_is_recovered_from_20000_rows(shared):
    alarm = bayesnet.read(shared / "data" / "networks" / "alarm.bif")
    found = skeleton(bayesnet.learn(alarm.sample(20_000)))
    assert len(found & skeleton(alarm)) >= 42
    assert len(found - skeleton(alarm)) <= 8


def test_states_that_differ_only_in_case_are_merged_and_that_is_said():
    with pytest.warns(UserWarning, match="read 'yes' as 'Yes'"):
        network = bayesnet.learn({"a": ["Yes", "yes", "Yes", "no"], "b": list("xyxy")})
    assert set(network.nodes["a"].states) == {"Yes", "no"}
