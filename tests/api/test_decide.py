from itertools import combinations, product

import numpy as np
import polars as pl
import pytest
from polars.testing import assert_frame_equal

import terazi
from terazi.data.formats import delimited
from terazi.metrics.budget import gains_of_acting, ranks
from terazi.options.budget import as_budget
from tests.helpers import mixed

pytestmark = pytest.mark.filterwarnings("ignore::terazi.Notice")
ROWS = mixed(60, seed=1).drop("kind")


@pytest.fixture
def saved(tmp_path):
    terazi.train(mixed(), model="nb").save(tmp_path / "m")
    return tmp_path / "m"


def test_the_frame_the_csv_and_the_json_agree_in_blocks_of_any_size(cli, write, saved, monkeypatch):
    frame = terazi.load(saved).decide(ROWS, top="10%")
    assert frame.columns == [*ROWS.columns, "prediction", "p(a)", "p(b)", "rank", "selected"]
    monkeypatch.setattr(delimited, "BLOCK_CHARACTERS", 150)
    command = "predict", saved, write("rows.csv", ROWS.write_csv()), "--top", 6
    for written in pl.read_csv(cli(*command).encode()), pl.DataFrame(cli.json(*command)["rows"]):
        assert written.columns == frame.columns
        assert_frame_equal(written[:, -5:], frame[:, -5:])


def test_the_likeliest_rows_are_selected(saved):
    frame = terazi.load(saved).decide(ROWS, top=7, positive="a").sort("rank")
    assert frame["rank"].to_list() == list(range(1, 61))
    assert frame["p(a)"].is_sorted(descending=True)
    assert frame["selected"].to_list() == ["yes"] * 7 + ["no"] * 53


@pytest.mark.parametrize(("classes", "seed"), [*product([2, 3, 4], range(5))])
def test_no_list_of_that_length_has_a_lower_expected_cost(classes, seed):
    random = np.random.default_rng(seed)
    probabilities = random.dirichlet(np.ones(classes), 7)
    costs = np.einsum("ra,rad->rd", probabilities, random.normal(size=(7, classes, classes)))

    def cost_of(chosen):
        return sum(costs[row, 0] if row in chosen else min(costs[row, 1:]) for row in range(7))

    selected = np.flatnonzero(ranks(gains_of_acting(costs, 0)) <= 3)
    assert tuple(selected) == min(combinations(range(7), 3), key=cost_of)


def test_a_tie_at_the_end_and_rows_that_do_not_pay_are_pointed_out():
    with pytest.warns(terazi.Notice, match="cannot tell apart 60 rows"):
        frame = terazi.train(mixed(), model="baseline").decide(ROWS, top=5)
    assert frame["rank"].to_list() == list(range(1, 61))
    model = terazi.train(mixed(), model="nb", costs="a as b=4", positive="b")
    paying = (model.predict(ROWS) == "b").sum()
    with pytest.warns(terazi.Notice, match=f"From rank {paying + 1} on"):
        model.decide(ROWS, top="100%")


@pytest.mark.parametrize(
    ("top", "rows"), [(500, 155), ("20", 20), ("10%", 15), ("%10", 15), ("2,5 %", 3), ("0.1%", 1)]
)
def test_a_budget_is_never_exceeded(top, rows):
    assert as_budget("top", top).rows_of(155) == rows


@pytest.mark.parametrize("top", [0, -3, 0.1, True, "0%", "101%", "1.500", "many", ""])
def test_what_is_no_budget_is_refused(top):
    with pytest.raises(terazi.InputError, match="such as 10%"):
        as_budget("top", top)


def test_classes_keep_their_type_and_clashing_names_are_marked():
    model = terazi.train({"rank": [1, 2, 3, 4] * 5, "y": [0, 0, 1, 1] * 5}, model="c45")
    frame = model.decide({"rank": [1, 4], "rank (input)": [7, 8]}, top=1)
    assert frame["prediction"].to_list() == [0, 1]
    assert frame["rank (input) (input)"].to_list() == [1, 4]


def test_a_typed_case_is_a_row_whose_other_cells_are_blank(cli, write, saved):
    row = write("row.csv", "size,colour,noise,count,shape\n0.5,red,,,\n")
    typed = "--set", "SIZE = 0.5", "--set", "colour=red"
    assert cli("predict", saved, *typed) == cli("predict", saved, row).replace('""', "")
    assert cli.json("explain", saved, *typed) == cli.json("explain", saved, row, "--row", 1)
    frame = terazi.load(saved).decide(set={"size": 0.5, "colour": "red"})
    assert frame["p(a)"][0] == cli.json("predict", saved, row)["rows"][0]["p(a)"]


def test_a_typed_case_is_read_as_the_training_cells_were(write):
    lines = "a=b;x;y\n" + ">=1;1,2;low\n<1;1,3;low\n>=1;900,5;high\n<1;1.500,5;high\n" * 5
    model = terazi.train(write("t.csv", lines), model="c45")
    assert model.decide(set=["x=1.250", "a=b=>=1"])["prediction"][0] == "high"
    assert model.decide(set=["x=1,250"])["prediction"][0] == "low"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["predict", "--set", "sise=1"], "Did you mean 'size'?"),
        (["predict", "--set", "size=big"], "--set: 'big' in 'size' is not a number"),
        (["predict", "--set", "size"], "COL=VALUE"),
        (["predict", "--set", "kind=a"], "what the model predicts"),
        (["predict", "--set", "size=1", "--set", "size=2"], "twice"),
        (["predict", "--set", "size=1", "--top", "3"], "--set cannot be combined with --top"),
        (["predict", "rows.csv", "--set", "size=1"], "--set cannot be combined with DATA"),
        (["predict", "rows.csv", "--positive", "a"], "Give --top too"),
        (["predict"], "Give a table"),
        (["explain", "--set", "size=1", "--row", "2"], "--set cannot be combined with --row"),
    ],
)
def test_a_mistake_is_named(cli, saved, arguments, message):
    assert message in cli.error(arguments[0], saved, *arguments[1:])
