import json
from itertools import product

import numpy as np
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

import terazi
from terazi.models import counterfactual
from terazi.models.value_range import ValueRange
from tests.helpers import EXAMPLES, SPECS, mixed
from tests.models.saving import SAVED, rows_for

pytestmark = pytest.mark.filterwarnings("ignore::terazi.Notice")
VALUES = {"a": range(12), "b": range(0, 45, 5), "c": ["x", "y", "z"], "d": range(-3, 4)}
EVERY_ROW = pl.DataFrame(list(product(*VALUES.values())), list(VALUES), orient="row")


def change_of(model, *data, **options):
    return json.loads(model.explain(*data, change=True, format="json", **options))["change"]


def small_table(classes):
    rows = EVERY_ROW.sample(400, seed=1)
    signal = (
        rows["a"] / 3 + rows["b"] / 13 + (rows["c"] == "y").cast(int) * 2 + rows["d"] / 2
    ).to_numpy()
    cuts = np.quantile(signal, [0.9] if classes == 2 else [0.6, 0.9])
    return rows.with_columns(y=np.array(["p", "q", "r"])[cuts.searchsorted(signal)])


def outcomes(model, rows):
    decided = model.decide(rows)
    referred = decided.get_column("refer", default=decided["prediction"]) == "yes"
    return np.where(referred, "refer", decided["prediction"])


def sizes(rows, start, table):
    """The number of columns changed, and the sum of the moves in standard deviations."""
    count = sum((rows[name] != start[name]).to_numpy() for name in VALUES)
    moves = (rows["c"] != start["c"]).to_numpy().astype(float)
    for name in "abd":
        spread = np.ptp(np.quantile(table[name], [0.01, 0.99])) / 4.65
        moves += np.abs(rows[name].to_numpy() - start[name]) / spread
    return sorted(zip(count.tolist(), moves.tolist(), strict=True))


@pytest.mark.parametrize(
    ("spec", "classes", "options"),
    [
        ("logistic", 2, {}),
        ("logistic", 2, {"threshold": 0.9}),
        ("c45", 3, {}),
        ("nb", 2, {"costs": {("q", "p"): 5}}),
        ("knn:k=5", 3, {}),
        ("nb", 2, {"costs": {("q", "p"): "2*a"}, "prior": {"q": 0.3}}),
        ("logistic", 2, {"refer": 0.1}),
    ],
)
def test_the_change_is_the_smallest_of_all_on_a_small_table(spec, classes, options):
    table = small_table(classes)
    model = terazi.train(table, model=spec, **options)
    decisions = outcomes(model, EVERY_ROW)
    for place, fixed in zip(range(0, len(EVERY_ROW), 126), [[], ["a"], ["a", "b", "c"]] * 6):  # noqa: B905
        start = EVERY_ROW.row(place, named=True)
        altered = (decisions != decisions[place]) & (decisions != "refer")
        others = EVERY_ROW.filter(altered, **{n: start[n] for n in fixed})
        change = change_of(model, EVERY_ROW, row=place + 1, fixed=fixed)
        if others.is_empty():
            assert change is None
            continue
        changed = pl.DataFrame([start | change["values"]])
        assert outcomes(model, changed)[0] == change["prediction"] != decisions[place]
        assert sizes(changed, start, table)[0] == pytest.approx(sizes(others, start, table)[0])


@pytest.mark.parametrize("spec", SPECS)
def test_every_model_decides_as_it_says_on_the_printed_values(spec):
    table = mixed(80)
    model = terazi.train(table, model=spec)
    change = change_of(model, table, row=3, fixed="shape")
    if spec == "baseline":
        assert change is None
        return
    values = change["values"]
    changed = pl.DataFrame([table.row(2, named=True) | values])
    assert model.predict(changed)[0] == change["prediction"] != model.predict(table)[2]
    assert "shape" not in values
    assert isinstance(values.get("count", 0), int)
    for name in values.keys() - {"colour"}:
        assert table[name].min() <= values[name] <= table[name].max()


def test_a_change_of_many_columns_is_found_where_not_all_can_be_tried(monkeypatch):
    monkeypatch.setattr(counterfactual, "MOST_ROWS", 1500)
    numbers = np.random.default_rng(0).integers(0, 101, (1500, 9))
    table = pl.DataFrame(numbers).with_columns(y=np.where(numbers.sum(axis=1) > 450, "hi", "lo"))
    model = terazi.train(table, model="logistic")
    start = dict.fromkeys(table.columns[:-1], 0)
    values = change_of(model, set=start)["values"]
    assert len(values) == 5
    for name, value in values.items():  # no move could be shorter
        assert model.predict(pl.DataFrame([start | values | {name: value - 1}]))[0] == "lo"


def test_a_date_changes_to_a_whole_day_and_a_blank_is_filled():
    days = np.datetime64("2024-01-01T06:00", "us") + np.arange(60) * np.timedelta64(1, "D")
    model = terazi.train({"when": days, "y": ["a"] * 40 + ["b"] * 20}, model="cart")
    assert change_of(model, set={"when": "2024-01-05"})["values"] == {"when": "2024-02-10"}
    filled = change_of(model, set={"when": ""})
    assert model.predict({"when": [filled["values"]["when"]]})[0] == "b"


@pytest.mark.parametrize(
    "path", sorted(SAVED.glob("version-1/*.terazi"))[::4], ids=lambda p: p.stem
)
def test_a_model_of_format_1_can_be_changed_and_checked(path):
    model = terazi.load(path)
    rows = pl.read_csv(rows_for(path), infer_schema=False).drop(model.target, strict=False)
    assert model.check(rows).to_dict()["expected_interval"] is None
    if model.classes and (change := change_of(model, rows_for(path), row=2)):
        assert change["prediction"] != str(model.predict(rows_for(path))[1])


@given(st.lists(st.floats(-1e15, 1e15), min_size=1), st.integers(0, 9), st.floats(-1e16, 1e16))
def test_a_range_stays_within_its_values(values, decimals, wanted):
    values = np.round(values, decimals)
    if allowed := ValueRange.of(values, whole=False):
        (nearest,) = allowed.nearest(np.array([wanted]))
        assert values.min() <= nearest <= values.max()
        assert nearest.is_integer() or (values % 1).any()


def test_a_range_keeps_to_the_step_of_its_values():
    assert ValueRange.of(np.array([6.0, 24, 12]), whole=False).spread(99).tolist() == [
        6,
        12,
        18,
        24,
    ]
    assert ValueRange.of(np.array([0.1, 0.7]), whole=False).spread(9).tolist() == [0.1, 0.7]


def test_the_command_says_the_change_or_that_there_is_none(cli, tmp_path):
    model, rows = tmp_path / "m", EXAMPLES / "applicants.csv"
    cli("train", EXAMPLES / "loans.csv", "--model", "logistic", "--save", model)
    assert "the model would decide" in cli("explain", model, rows, "--row", 1, "--change")
    names = ["duration", "amount", "age", "purpose", "housing", "SAVINGS"]
    fixed = [word for name in names for word in ("--fixed", name)]
    assert "No change" in cli("explain", model, "--set", "age=30", "--change", *fixed)
    for arguments, named in [
        (["--change"], ["--change", "--row"]),
        ([rows, "--row", 1, "--fixed", "age"], ["--fixed", "--change"]),
        ([rows, "--row", 1, "--change", "--fixed", "agee"], ["Did you mean 'age'"]),
        ([rows, "--row", 1, "--change", "--steps"], ["--change", "--steps"]),
        ([rows, "--change", "--importance"], ["--change", "--importance"]),
        (["--change", "--format", "sql"], ["--change", "--format sql"]),
        (["--change", "--output", tmp_path / "m.svg"], ["--change", "--output"]),
    ]:
        error = cli.error("explain", model, *arguments)
        assert all(name in error for name in named), error


def test_the_words_say_that_a_change_ends_a_referral():
    model = terazi.train(small_table(2), model="logistic", refer=0.1)
    row = int(np.flatnonzero(outcomes(model, EVERY_ROW) == "refer")[0]) + 1
    assert "would not go to a person" in " ".join(
        model.explain(EVERY_ROW, row=row, change=True).split()
    )
