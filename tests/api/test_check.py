import json
import pickle
from dataclasses import replace

import numpy as np
import polars as pl
import pytest
from scipy.stats import fisher_exact

import terazi
from benchmarks.false_alarms import Population, rates, shuffled
from terazi.cli import run

pytestmark = pytest.mark.filterwarnings("ignore::terazi.Notice")
POPULATION = Population(columns=7)


@pytest.fixture(scope="module")
def model():
    return POPULATION.model(1000, np.random.default_rng(0), ["logistic"])


@pytest.fixture(scope="module")
def rows():
    return POPULATION.rows(500, np.random.default_rng(1), later=True)


def shifted_columns(result):
    return [each["column"] for each in result.to_dict()["drift"] if each["shifted"]]


def broken(result):
    return [each["metric"] for each in result.to_dict()["measures"] if each["holds"] is False]


def test_false_alarms_are_rare_and_real_changes_are_found():
    alarms = rates(Population(5), 300, 20, sizes=(200, 3000), models=["logistic"])
    assert np.mean([*alarms[200], *alarms[3000]]) <= 0.05
    assert np.mean(alarms["shifted"]) >= 0.95
    assert np.mean(alarms["shuffled"]) >= 0.95


def test_fresh_rows_with_later_dates_hold(model, rows):
    result = model.check(rows)
    facts = result.to_dict()
    assert result.holds
    assert facts["score"] == pytest.approx((model.predict(rows) == rows["y"].to_numpy()).mean())
    assert {each["column"] for each in facts["drift"]} == set(rows.columns) - {"y"}
    psi = [each["psi"] for each in facts["drift"]]
    assert psi == sorted(psi, reverse=True)
    assert str(pickle.loads(pickle.dumps(result))).startswith("The model holds on these 500 rows")


def in_a_third(value, column):
    return pl.when(pl.int_range(pl.len()) % 3 == 0).then(value).otherwise(column).alias(column)


@pytest.mark.parametrize(
    ("change", "said"),
    [
        (pl.col("x1") * 100, "'x1' is above"),
        (pl.col("x0") * 4, "'x0' is "),
        (pl.col("x4") - 5, "'x4' is below 0 in"),
        (in_a_third(None, "x0"), "'x0' is blank in 33.4%"),
        (in_a_third(pl.lit("d"), "x2"), "'x2' is 'd' in"),
        (in_a_third(pl.lit("e"), "x2"), "'x2' has a value that training never had in 33.4%"),
        (in_a_third(pl.lit("other"), "x3"), "'x3' has a value that training never had"),
        (in_a_third(pl.date(1900, 1, 1), "x5"), "'x5' is before 2024-01"),
        (pl.col("x6").str.head(3), "'x6' has up to"),
    ],
)
def test_each_kind_of_shift_is_found_and_named(model, rows, change, said):
    result = model.check(rows.drop("y").with_columns(change))
    assert shifted_columns(result) == [change.meta.output_name()]
    assert said in " ".join(str(result).split())
    assert str(result).startswith("The check fails on these 500 rows, which are unlike")
    assert (result.holds, result.to_dict()["score"]) == (False, None)


def test_psi_and_p_are_those_worked_by_hand():
    model = terazi.train({"x": ["a"] * 60 + ["b"] * 40, "y": ["p", "q"] * 50})
    (drift,) = model.check({"x": ["a"] * 30 + ["b"] * 70}).to_dict()["drift"]
    before, now = np.array([60.5, 40.5]) / 102, np.array([30.5, 70.5]) / 102
    assert drift["psi"] == pytest.approx(((now - before) * np.log(now / before)).sum())
    one_sided = fisher_exact([[60, 40], [30, 70]], "greater").pvalue
    assert drift["p"] == pytest.approx(one_sided * 2 * 4)  # blank, new, a and b


def test_a_sure_but_slight_shift_is_no_alarm():
    random = np.random.default_rng(0)
    model = terazi.train({"x": random.normal(size=9000), "y": ["p", "q"] * 4500}, model="nb")
    (drift,) = model.check({"x": random.normal(0.15, size=9000)}).to_dict()["drift"]
    assert (drift["p"] < 1e-6, drift["shifted"]) == (True, False)


def test_new_levels_are_listed_and_blanks_are_not_among_them(model, rows):
    levels = pl.Series(["e", "e", None, "f", *rows["x2"][4:]])
    result = model.check(rows.with_columns(x2=levels))
    listed = [each for each in result.to_dict()["new_levels"] if each["column"] == "x2"]
    assert [(each["level"], each["rows"]) for each in listed] == [("e", 2), ("f", 1)]
    assert result.holds


def test_shuffled_classes_are_found_where_accuracy_cannot_show_them():
    population, random = Population(5, positives=0.05), np.random.default_rng(0)
    model = population.model(3000, random, ["logistic"])
    assert broken(model.check(shuffled(population.rows(1000, random), random))) == ["auc"]


def test_probabilities_that_have_become_too_low_are_found():
    random = np.random.default_rng(0)
    model = Population(5, positives=0.1).model(3000, random, ["logistic"])
    result = model.check(Population(5, positives=0.2).rows(1000, random))
    assert "overprediction" in broken(result)
    assert "auc" not in broken(result)
    assert "of 'yes' are too low" in " ".join(str(result).split())


def test_without_a_promise_drift_alone_decides(model, rows):
    bare = terazi.Model(replace(model._trained, promise=None))
    wrong = shuffled(rows, np.random.default_rng(0))
    facts = bare.check(wrong).to_dict()
    assert (facts["holds"], facts["expected_interval"]) == (True, None)
    assert facts["score"] < 0.6
    result = model.check(wrong)
    assert not result.holds
    assert str(result).startswith("The model does not hold on these 500 rows")


def test_a_promise_in_an_unknown_metric_is_held_to_the_rest(model, rows):
    promise = replace(model._trained.promise, metric="later")
    result = terazi.Model(replace(model._trained, promise=promise)).check(rows)
    assert [each.code for each in result.warnings] == ["unknown-metric"]
    assert (result.holds, result.to_dict()["score"]) == (True, None)


def test_rows_without_a_class_count_for_drift_only(model, rows):
    facts = model.check(rows.with_columns(in_a_third(None, "y"))).to_dict()
    assert (facts["rows"], facts["labelled_rows"]) == (500, 333)
    assert model.check(rows.with_columns(y=None)).to_dict()["score"] is None
    assert model.check(rows.head(1)).holds


def test_counts_stand_for_rows_as_in_training():
    counted = pl.DataFrame({"x": list("aabb"), "y": list("pqpq"), "n": [800, 100, 20, 80]})
    model = terazi.train(counted, target="y", weight="n", weight_kind="counts")
    facts = model.check(counted).to_dict()
    assert (facts["holds"], facts["rows"], facts["score"]) == (True, 1000, 0.88)
    assert not model.check(counted.with_columns(pl.col("n").reverse())).holds
    assert "no-weights" in [each.code for each in model.check(counted.drop("n")).warnings]


def test_each_group_is_scored_on_its_rows_with_a_class(model, rows):
    rows = rows.with_columns(in_a_third(None, "y"))
    groups = model.check(rows, by="x2").to_dict()["groups"]
    own = rows.filter(pl.col("y").is_not_null(), x2="b")
    assert (groups[1]["value"], groups[1]["rows"]) == ("b", len(own))
    assert groups[1]["score"] == pytest.approx((model.predict(own) == own["y"].to_numpy()).mean())
    assert "no-groups" in [each.code for each in model.check(rows.drop("y"), by="x2").warnings]


def test_a_promise_is_judged_with_its_prior_row_costs_and_referrals(tmp_path):
    random = np.random.default_rng(0)

    def rows(count, positives):
        drawn = Population(5, positives).rows(count, random)
        return drawn.with_columns(
            pl.col("x0") + 2 * (pl.col("y") == "yes"), amount=pl.col("x4") + 1
        )

    policy = {"costs": {("yes", "no"): "3*amount"}, "refer": 0.3, "prior": {"yes": 0.05}}
    result = terazi.compare(rows(2000, 0.5), "y", models=["logistic"], resampling="cv:5", **policy)
    result.model.save(tmp_path / "m")
    model = terazi.load(tmp_path / "m")
    as_trained, in_use = rows(3000, 0.5), rows(3000, 0.05)
    assert (model.check(as_trained).holds, model.check(in_use).holds) == (True, True)
    assert shifted_columns(model.check(in_use.with_columns(pl.col("x0") - 2))) == ["x0"]
    mistake = pl.when(pl.col("y") == "yes").then(3 * pl.col("amount")).otherwise(1)
    wrong = pl.col("prediction") != pl.col("y")
    cost = pl.when(pl.col("refer") == "yes").then(0.3).otherwise(wrong * mistake)
    by_class = dict(model.decide(as_trained).group_by("y").agg(cost.mean()).iter_rows())
    expected = 0.05 * by_class["yes"] + 0.95 * by_class["no"]
    assert model.check(as_trained).to_dict()["score"] == pytest.approx(expected)


def test_the_command_exits_by_the_answer_and_matches_python(model, rows, cli, capsys, tmp_path):
    saved, table, report = tmp_path / "m", tmp_path / "rows.csv", tmp_path / "report.html"
    model.save(saved)
    rows.write_csv(table)
    assert cli.json("check", saved, table) == model.check(table).to_dict()
    rows.with_columns(x2=pl.lit("<b>")).write_csv(table)
    assert run(["check", str(saved), str(table), "--json", "--report", str(report)]) == 1
    assert json.loads(capsys.readouterr().out)["holds"] is False
    page = report.read_text(encoding="utf-8")
    assert ("The check fails" in page, "terazi check m rows.csv" in page) == (True, True)
    assert "<b>" not in page
    rows.drop("x1").write_csv(table)
    assert "lacks 1 column" in cli.error("check", saved, table)
    rows.clear().write_csv(table)
    assert "no rows" in cli.error("check", saved, table)
