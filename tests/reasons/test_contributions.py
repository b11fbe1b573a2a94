"""Contributions and reasons as users get them, for every kind of model."""

import io
import json
import re
from contextlib import nullcontext

import numpy as np
import polars as pl
import pytest
from sklearn.ensemble import ExtraTreesClassifier

import terazi
from terazi.api.predictions import DecidedRows
from terazi.options.predicting import PredictOptions
from terazi.reasons import contributions, sampling
from terazi.reasons.structures import forest
from tests.helpers import EXAMPLES, SPECS, mixed
from tests.memory import with_peak_memory
from tests.models.saving import SAVED

pytestmark = pytest.mark.filterwarnings("ignore::terazi.Notice")


def explained_probabilities(model, rows):
    probabilities = model.predict_proba(rows)
    if len(model.classes) == 2:
        positive = model._trained.policy.positive
        return probabilities[:, 1 if positive is None else positive]
    decided = [model.classes.index(each) for each in model.predict(rows)]
    return probabilities[np.arange(len(decided)), decided]


def assert_adds_up(model, rows):
    found = model.contributions(rows)
    expected = explained_probabilities(model, rows) if model.classes else model.predict(rows)
    assert found.sum_horizontal().to_numpy() == pytest.approx(expected, abs=1e-6)
    return found


@pytest.mark.parametrize("classes", [2, 3])
@pytest.mark.parametrize("spec", SPECS)
def test_every_model_adds_up_whatever_rows_come_along(spec, classes):
    model = terazi.train(mixed(80, classes=classes), model=spec)
    rows = mixed(70, seed=1)
    found = assert_adds_up(model, rows)
    assert found.columns == ["base", "size", "colour", "noise", "count", "shape"]
    alone = model.contributions(rows[[66, 3]]).to_numpy()
    assert alone == pytest.approx(found[[66, 3]].to_numpy(), abs=1e-7)


@pytest.mark.parametrize("spec", ["c45", "boost:trees=5", "rules", "nb:select=genetic"])
def test_a_column_that_is_not_used_gets_exactly_nothing(spec):
    rows = mixed(200, blanks=0).select("noise", "size", kind=pl.col("size") > 0)
    spec = spec.replace("trees=5", "trees=5,column_share=1,leaves=2")
    found = terazi.train(rows, model=spec).contributions(rows)
    assert (found["noise"] == 0).all()
    assert found["size"].abs().mean() > 0.05


@pytest.mark.parametrize("path", sorted(SAVED.glob("version-1/*.terazi")), ids=lambda p: p.stem)
def test_files_of_format_1_add_up(path):
    assert_adds_up(terazi.load(path), path.with_name("rows.csv"))


@pytest.mark.parametrize("spec", ["c45", "logistic", "nb:calibrate=sigmoid"])
@pytest.mark.parametrize("prior", [["a=0.95", "b=0.05"], ["a=0.9", "b=0.07", "c=0.03"]])
def test_contributions_follow_the_prior(spec, prior):
    training = mixed(classes=len(prior))
    assert_adds_up(terazi.train(training, model=spec, prior=prior), mixed(40, seed=1))


@pytest.mark.parametrize("spec", ["baseline", "c45:min_leaf=500", "boost:trees=2,min_leaf=500"])
def test_a_model_that_tests_nothing_gives_no_reasons(spec):
    model, rows = terazi.train(mixed(), model=spec), mixed(3, seed=1)
    assert not assert_adds_up(model, rows).drop("base").to_numpy().any()
    assert model.decide(rows, reasons=1)["reason 1"].is_null().all()
    assert "No column moves" in model.explain(rows, row=1)


def test_a_column_that_only_sets_costs_is_no_reason():
    costs = ["bad as good=0.5*amount", "good as bad=300"]
    model = terazi.train(EXAMPLES / "loans.csv", model="tan", costs=costs, ignore="amount")
    assert "amount" not in assert_adds_up(model, EXAMPLES / "applicants.csv").columns


def test_sampling_in_small_pieces_changes_nothing(monkeypatch):
    model, rows = terazi.train(mixed(), model="rules"), mixed(6, seed=1)
    whole = model.contributions(rows)
    monkeypatch.setattr(sampling, "CELLS_AT_ONCE", 30)
    assert model.contributions(rows).equals(whole)


def test_a_foreign_model_adds_up():
    result = terazi.compare(mixed(60), models={"extra": ExtraTreesClassifier(3, random_state=0)})
    found = assert_adds_up(result.pick("extra"), mixed(5, seed=1))
    assert found["size"].abs().max() > 0.05


def test_a_large_forest_is_sampled_and_still_adds_up(monkeypatch):
    model, rows = terazi.train(mixed(), model="forest:trees=5"), mixed(9, seed=1)
    exact = model.contributions(rows)
    monkeypatch.setattr(forest, "MOST_NODES", 10)
    assert not assert_adds_up(model, rows).equals(exact)


@pytest.mark.parametrize("spec", ["boost", "additive", "logistic", "mlp", "nb", "forest:trees=9"])
def test_dates_many_levels_and_text_are_credited_to_their_own_columns(spec):
    random = np.random.default_rng(0)
    late, days = random.random(300) < 0.5, random.integers(0, 700, 300)
    filler = ["we", "saw", "the", "parcel", "box", "van", "today", "again", "door", "road"]
    rows = pl.DataFrame(
        {
            "sent": np.datetime64("2020-01-01") + days,
            "due": np.datetime64("2020-01-01") + days + random.integers(1, 9, 300),
            "town": [f"town {each}" for each in random.integers(0, 60, 300)],
            "note": [
                " ".join([*random.choice(filler, 7), "storm" if each else "sunny"]) for each in late
            ],
            "late": late,
        }
    )
    model = terazi.train(rows, model=spec, text="note")
    found = assert_adds_up(model, rows[:20])
    assert found.columns == ["base", "sent", "due", "town", "note"]
    assert found["note"].abs().mean() > found["town"].abs().mean()
    assert model.decide(rows[:20], reasons=1)["reason 1"].str.starts_with("note is ").any()


def test_blocks_and_threads_change_nothing_and_report_progress(monkeypatch):
    model, rows = terazi.train(mixed(), model="boost:trees=9"), mixed(100, seed=2)
    whole, calls = model.decide(rows, reasons=2), []
    monkeypatch.setattr(contributions, "MOST_ROWS_AT_ONCE", 30)
    bar = nullcontext(lambda *done: calls.append(done))
    in_blocks = DecidedRows(model._trained, PredictOptions(rows, reasons=2), lambda: bar).frame()
    assert in_blocks.equals(whole)
    assert calls == [(30, 100), (60, 100), (90, 100), (100, 100)]


def test_a_reason_takes_little_more_memory_than_its_words():
    model, rows = terazi.train(mixed(), model="logistic"), mixed(3000, seed=2)
    model.decide(rows.head(), reasons=3)  # imports and compiles what it needs
    _, peak = with_peak_memory(lambda: model.decide(rows, reasons=3))
    assert peak < 1500 * rows.height


@pytest.fixture(scope="module")
def loans(tmp_path_factory):
    path = tmp_path_factory.mktemp("reasons") / "loans.terazi"
    terazi.train(EXAMPLES / "loans.csv", model="logistic", positive="bad").save(path)
    return path


def test_reasons_are_the_columns_that_push_most_toward_the_prediction(loans, cli):
    model, rows = terazi.load(loans), EXAMPLES / "applicants.csv"
    written = pl.read_csv(io.StringIO(cli("predict", loans, rows, "--reasons", 6)))
    names = [f"reason {rank}" for rank in range(1, 7)]
    assert written[names].equals(model.decide(rows, reasons=6)[names])
    assert set(written["prediction"]) == {"bad", "good"}
    for row, parts in zip(
        written.to_dicts(), model.contributions(rows)[:, 1:].to_dicts(), strict=True
    ):
        sign = 1 if row["prediction"] == "bad" else -1
        pushing = sorted((name for name in parts if sign * parts[name] > 0), key=parts.get)[::-sign]
        assert [row[name] for name in names[len(pushing) :]] == [None] * (6 - len(pushing))
        for name, column in zip(names, pushing, strict=False):
            pattern = rf"{column} is {row[column]} \((.*) points toward {row['prediction']}\)"
            points = float(re.fullmatch(pattern, row[name])[1].removeprefix("under "))
            assert points == pytest.approx(100 * sign * parts[column], abs=0.05)


def test_the_reasons_of_a_list_are_toward_the_class_that_it_looks_for(loans):
    listed = terazi.load(loans).decide(EXAMPLES / "applicants.csv", reasons=1, top=5)
    assert "good" in listed.filter(selected="yes")["prediction"]
    assert listed["reason 1"].drop_nulls().str.ends_with("toward bad)").all()


def test_an_unseen_level_is_named_and_a_blank_is_called_one():
    training = {"colour": ["red", None] * 20, "kind": ["a", "b"] * 20}
    training["colour"][0] = "blue"
    decided = terazi.train(training, model="logistic").decide({"colour": ["pink", "?"]}, reasons=1)
    assert [each.split(" (")[0] for each in decided["reason 1"]] == [
        "colour is pink",
        "colour is blank",
    ]


def test_no_rows_and_a_column_named_base():
    rows = mixed().rename({"size": "base"})
    model = terazi.train(rows, model="c45")
    assert model.contributions(rows[:0]).columns[:2] == ["base", "base (input)"]
    assert model.decide(rows[:0], reasons=2).columns[-2:] == ["reason 1", "reason 2"]


@pytest.mark.parametrize("count", [0, 101])
def test_a_senseless_number_of_reasons_is_refused(loans, cli, count):
    assert "reasons" in cli.error("predict", loans, EXAMPLES / "applicants.csv", "--reasons", count)


def test_explain_shows_and_draws_a_row(loans, cli, tmp_path):
    asked = ["explain", loans, EXAMPLES / "applicants.csv", "--row", 1]
    facts = json.loads(cli(*asked, "--json"))
    found, strongest = facts["contributions"], facts["contributions"]["columns"][0]
    total = found["base"] + sum(each["contribution"] for each in found["columns"])
    assert total == pytest.approx(facts["probabilities"][found["class"]])
    assert f"{100 * strongest['contribution']:+.1f}" in cli(*asked)
    cli(*asked, "--output", tmp_path / "row.svg")
    assert f"{strongest['column']}: {strongest['value']}" in (tmp_path / "row.svg").read_text()
    cli("explain", loans, "--set", "duration=48", "--output", tmp_path / "case.svg")
    assert "duration: 48" in (tmp_path / "case.svg").read_text()
    assert ".png" in cli.error(*asked, "--output", tmp_path / "row.dot")
    assert "give a table" in cli.error("explain", loans, "--row", 1, "--output", tmp_path / "x.svg")
