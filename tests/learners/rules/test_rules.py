import contextlib

import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

import terazi
from tests.helpers import EXAMPLES, damaged, mixed


def test_the_textbook_s_single_rule_beats_the_overfitted_tree(write):
    file = write("r.txt", "if body_temperature = warm and Gives_Birth = yes then yes\nELSE no\n")
    options = {"test": EXAMPLES / "mammals-test.csv", "ignore": "animal", "metric": "error_rate"}
    result = terazi.compare(
        EXAMPLES / "mammals-noisy.csv", models=[f"rules:file={file}", "id3"], **options
    )
    best = result.to_dict()["models"][0]
    assert (best["name"], best["train_score"], best["score"]) == (f"rules:file={file}", 0.2, 0)


@pytest.mark.kernel
@pytest.mark.parametrize("spec", ["rules", "cart"])
def test_printed_rules_read_back_and_decide_the_same(spec, write):
    frame = mixed(200, classes=3, blanks=0).with_columns(
        pl.col("colour").replace({"red": 'dark "red" #1', "blue": "AND"})
    )
    frame = frame.rename({"size": "size <cm>"})
    model = terazi.train(frame, model=spec, costs={("a", "b"): 3})
    copy = terazi.train(frame, model=f"rules:file={write('r.txt', model.explain(format='rules'))}")
    assert copy.predict(frame).tolist() == model.predict(frame).tolist()


@pytest.mark.parametrize(
    ("premise", "expected"),
    [
        ("x < 2", "abbb"),
        ("x <= 2", "aabb"),
        ("x ≥ 2", "baab"),
        ("x = 2", "babb"),
        ("1 < x <= 3", "baab"),
        ("c != p", "baab"),
        ("c in {p, 'q r'}", "aabb"),
        ("c not in {p, s}", "babb"),
        ("x > 1 AND x < 3", "babb"),
    ],
)
def test_each_kind_of_condition(premise, expected, write):
    columns = {"x": [1, 2, 3, None], "c": ["p", "q r", "s", None], "y": list("abab")}
    file = write("r.txt", f"IF {premise} THEN y = a\nELSE b")
    assert "".join(terazi.train(columns, model=f"rules:file={file}").predict(columns)) == expected


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("\nIF sise > 1 THEN a", "line 2: .*Did you mean 'size'"),
        ("IF colour = rde THEN a", "has no value 'rde'"),
        ("IF size > big THEN a", "needs a number"),
        ("IF colour > 1 THEN a", "is nominal"),
        ("IF size > 1 a", "Expected AND or THEN"),
        ("ELSE a\nELSE b", "line 2: No rule can follow ELSE"),
        ("# nothing", "holds no rule"),
    ],
)
def test_a_wrong_rule_is_named_by_its_line(text, message, write):
    with pytest.raises(terazi.InputError, match=message):
        terazi.train(mixed(), model=f"rules:file={write('r.txt', text)}")


@given(data=st.data())
def test_damaged_rules_give_a_model_or_an_input_error(data, write):
    text = data.draw(
        damaged('IF 0 < size <= 2 AND colour not in {red, "blue"} THEN kind = a\nELSE b')
    )
    with contextlib.suppress(terazi.InputError):
        assert terazi.train(mixed(), model=f"rules:file={write('r.txt', text)}").explain()


def test_costs_do_not_make_noise_pass_for_evidence():
    noise = mixed(600).with_columns(mixed(600, seed=1)["kind"])
    plain, dear = (terazi.train(noise, model="rules", costs=each) for each in ({}, {("a", "b"): 3}))
    sizes = [len(each.explain(format="rules").splitlines()) for each in (plain, dear)]
    assert sizes[1] <= sizes[0]
