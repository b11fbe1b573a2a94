import numpy as np
import polars as pl
import pytest

import terazi
from terazi.data.formats.frames import read_frame
from terazi.data.reading.subgroups import Subgroups, read_subgroups
from terazi.evaluation.groups import score_groups
from terazi.evaluation.scorer import Scorer
from terazi.evaluation.uncertainty import Design
from terazi.metrics.catalog import METRICS
from terazi.metrics.outcomes import Outcomes
from terazi.metrics.policy import DecisionPolicy
from terazi.options.reading import FileOptions
from tests.helpers import mixed


def simulated(random, sizes, error_rates, metric="accuracy"):
    codes = np.repeat(np.arange(len(sizes)), sizes)
    actual = (random.random(len(codes)) < 0.3).astype(np.int32)
    decided = actual ^ (random.random(len(codes)) < np.broadcast_to(error_rates, len(sizes))[codes])
    ones = np.ones(len(codes))
    outcomes = Outcomes(actual, decided, np.eye(2)[decided], ones, actual * 0)
    scorer = Scorer(METRICS[metric], DecisionPolicy.zero_one(2, 1), Design.plain(len(codes)), 0.01)
    subgroups = Subgroups("g", tuple(map(str, range(len(sizes)))), "values", codes, ones)
    return score_groups("m", outcomes, scorer, subgroups).groups


@pytest.mark.parametrize(("metric", "error_rate"), [("accuracy", 0.4), ("recall", 0.1)])
def test_groups_that_are_served_alike_are_seldom_called_worse_however_many(metric, error_rate):
    random = np.random.default_rng(0)
    runs = (simulated(random, [40] * 12, error_rate, metric) for _ in range(100))
    assert sum(any(group.worse for group in groups) for groups in runs) <= 5


def test_only_a_group_that_is_large_enough_and_does_worse_is_called_so():
    groups = simulated(np.random.default_rng(0), [500, 500, 200, 10], [0.1, 0.02, 0.3, 1])
    assert [group.worse for group in groups] == [False, False, True, False]
    assert [group.small for group in groups] == [False, False, False, True]


def test_a_group_s_precision_rests_on_its_selected_rows_however_large_it_is():
    table = {
        "truth": ["yes", "no"] * 600,
        "prediction": ["yes", "no"] * 280 + ["no", "yes"] * 20 + ["no"] * 599 + ["yes"],
        "site": ["old"] * 600 + ["new"] * 600,
    }
    table["p"] = [float(each == "yes") for each in table["prediction"]]
    result = terazi.score(table, "truth", scores="p", positive="yes", top=301, by="site")
    new, _ = result.to_dict()["groups"]
    assert (new["score"], new["worse"]) == (0, False)
    assert new["interval"][1] > 0.75


def test_each_group_has_the_figures_of_its_own_held_out_rows(tmp_path):
    table = mixed(300)
    result = terazi.compare(table, models="nb", resampling="cv:3x2", by="SHAPE", ignore="shape")
    result.save_predictions(tmp_path / "p.csv")
    held_out = pl.read_csv(tmp_path / "p.csv")
    held_out = held_out.with_columns(table["shape"].gather(held_out["row"] - 1))
    found = result.to_dict()
    assert [group["value"] for group in found["groups"]] == ["flat", "round", None]
    for group in found["groups"]:
        own = held_out.filter(pl.col("shape").eq_missing(group["value"]))
        called, truly = (own[name] == found["data"]["positive"] for name in ("nb", "kind"))
        assert group["rows"] == own.height / 2
        assert group["score"] == pytest.approx((called == truly).mean())
        assert group["interval"][0] < group["score"] < group["interval"][1]
        assert group["selection_rate"] == pytest.approx(called.mean())
        assert group["miss_rate"] == pytest.approx(1 - called.filter(truly).mean())
        assert group["false_alarm_rate"] == pytest.approx(called.filter(~truly).mean())


def test_with_a_test_table_the_groups_are_its_own_and_a_bad_one_is_warned_of(tmp_path):
    test = mixed(300, seed=1).with_columns(site=pl.Series(["old"] * 200 + ["new"] * 100))
    test = test.with_columns(kind=test["kind"][:200].append(test["kind"][200:].reverse()))
    result = terazi.compare(mixed(300), models="nb", test=test, by="site")
    groups = [(each["value"], each["rows"], each["worse"]) for each in result.to_dict()["groups"]]
    assert groups == [("new", 100, True), ("old", 200, False)]
    assert "'site' is 'new'" in result.warnings[-1].message
    assert "clearly does worse for new" in str(result)


def test_a_count_stands_for_so_many_rows_of_its_group():
    table = {"x": list("aabb"), "y": list("pqpq"), "n": [50, 10, 5, 15]}
    result = terazi.compare(table, "y", weight="n", models="nb", resampling="cv:2", by="x")
    assert [group["rows"] for group in result.to_dict()["groups"]] == [60, 20]


@pytest.mark.parametrize(
    ("values", "names", "sizes"),
    [
        ([10, 2, 2, None], ("2", "10"), [2, 1, 1]),
        (list(range(1, 101)), ("<=25", "(25, 50]", "(50, 75]", ">75"), [25] * 4),
        (["North", "north ", "North", "South"], ("North", "South"), [3, 1]),
    ],
)
def test_a_column_is_grouped_by_its_values_or_in_bands(values, names, sizes):
    subgroups = read_subgroups(read_frame({"g": values}), "g", FileOptions())
    assert subgroups.values == (*names, None)
    assert np.bincount(subgroups.codes).tolist() == sizes


def test_the_rarest_of_many_values_share_a_group():
    values = [f"town {n}" for n in range(40) for _ in range(n + 1)]
    subgroups = read_subgroups(read_frame({"g": values}), "g", FileOptions())
    assert np.bincount(subgroups.codes).tolist() == [*range(12, 41), sum(range(12))]
