import json
import re

import numpy as np
import pytest
from scipy import special

import terazi
from terazi.learners.neural.network_encoding import NetworkEncoding
from terazi.learners.neural.quantiles import SortedColumn
from tests.helpers import mixed, table_of


def readings(count, seed):
    random = np.random.default_rng(seed)
    pressure, flow = random.normal(50, 10, count), random.normal(5, 1, count)
    odds = 0.4 * (pressure - 50) + flow - 5
    return {"pressure": pressure, "flow": flow, "y": random.random(count) < special.expit(odds)}


@pytest.mark.parametrize("spec", ["logistic", "mlp", "mlp:hidden=32"])
@pytest.mark.parametrize("typo", [1e9, -1e9])
def test_one_wild_value_costs_under_two_points(spec, typo):
    train, test = readings(400, 0), readings(2000, 1)
    clean = np.mean(terazi.train(train, model=spec).predict(test) == test["y"])
    train["pressure"][train["pressure"].argsort()[5 if typo > 0 else -5]] = typo
    assert np.mean(terazi.train(train, model=spec).predict(test) == test["y"]) > clean - 0.02 > 0.8


def test_logistic_s_printed_weights_and_bounds_give_its_probabilities():
    train = readings(400, 0)
    train["pressure"][0] = 1e9
    model = terazi.train(train, model="logistic")
    found = json.loads(model.explain(format="json"))
    rows = {"pressure": [-1e6, 0, 55, 100, 1e6], "flow": [1e3, 9, 4, -1e3, 5]}
    (threshold,) = found["thresholds"].values()
    sums = -threshold
    for each in found["weights"]:
        bounds, (weight,) = found["bounds"][each["column"]], each["weight"].values()
        sums += weight * np.clip(rows[each["column"]], bounds["low"], bounds["high"])
    assert special.logit(model.predict_proba(rows)[:, 1]) == pytest.approx(sums, rel=1e-3)
    bounds = found["bounds"]["pressure"]
    assert -100 < bounds["low"] < 0
    assert 100 < bounds["high"] < 200
    printed_highs = re.findall(
        r"^  \S+(?: +[-\d.,]+){2} +([-\d.]+)$", model.explain(), re.MULTILINE
    )
    assert pytest.approx(bounds["high"], rel=1e-3) in map(float, printed_highs)


def test_logistic_s_effects_average_0_though_a_value_is_out_of_bounds():
    train = readings(40, 0)
    train["pressure"][0] = 1e9
    model, total = terazi.train(train, model="logistic"), 0
    for row, decision in enumerate(model.predict(train), 1):
        effects = json.loads(model.explain(train, row=row, format="json"))["effects"]
        total += sum(each["effect"] for each in effects) * (1 if decision else -1)
    assert total == pytest.approx(0, abs=1e-3)


def test_the_perceptron_has_no_bounds():
    model = terazi.train(readings(40, 0), model="perceptron")
    assert "bounds" not in json.loads(model.explain(format="json"))


@pytest.mark.parametrize(
    ("values", "spread"),
    [
        (range(1, 101), 50),
        ([0] * 95 + [1] * 5, 1),
        ([0] * 50 + [1] * 50, 1),
        ([0] * 95 + [2, 3, 3, 4, 1e9], 3),
        ([7, 7, np.nan], 0),
        ([np.nan], 0),
    ],
)
def test_the_spread_is_0_only_for_a_constant_column(values, spread):
    assert SortedColumn.of(np.array(values, dtype=float), None).spread() == spread


@pytest.mark.parametrize("seed", range(5))
def test_weighted_quantiles_equal_numpy_s_on_copies_of_the_rows(seed):
    random = np.random.default_rng(seed)
    values, counts = random.integers(30, size=40) * 1.0, random.integers(1, 4, size=40)
    shares = [0.0625, 0.25, 0.5, 0.75, 1]
    expected = np.quantile(values.repeat(counts), shares, method="inverted_cdf").tolist()
    assert SortedColumn.of(values, counts * 0.1).quantiles(shares).tolist() == expected
    assert SortedColumn.of(values.repeat(counts), None).quantiles(shares).tolist() == expected


def test_ramps_rise_between_their_knots_and_average_0_with_blanks_at_0():
    table = table_of(mixed(300, blanks=0.1))
    ramps = NetworkEncoding.fit_rich(table, table.all_rows).ramps
    assert len(ramps) > 24
    lines = zip(ramps.values(table.numbers), ramps.columns, ramps.lows, ramps.highs, strict=True)
    for found, column, low, high in lines:
        expected = np.interp(table.numbers[column], [low, high], [0, 0.7])
        assert found == pytest.approx(np.nan_to_num(expected - np.nanmean(expected)), abs=1e-6)


def test_a_column_that_is_mostly_0_has_its_ramps_among_the_other_values():
    table = table_of({"gain": [0] * 950 + list(range(1, 51)), "y": ["a", "b"] * 500})
    assert len(NetworkEncoding.fit_rich(table, table.all_rows).ramps) >= 6


def test_rare_levels_share_a_flag_and_each_other_value_has_its_own():
    levels = ["a"] * 6 + ["rare", "odd"] + ["z"] * 6 + [None] * 6
    table = table_of({"c": levels, "x": [1.5, None] * 10, "y": ["p", "q"] * 10})
    flags = NetworkEncoding.fit_rich(table, table.all_rows).inputs(table, table.all_rows).flags
    assert flags[:, 0].tolist() == [2] * 6 + [0, 0] + [3] * 6 + [1] * 6
    assert flags[:, 1].tolist() == [5, 4] * 10
