import numpy as np
import polars as pl
import pytest

import terazi
from terazi.messages.abridging import Extent
from terazi.working.resampling.tested_rows import RowList
from tests.helpers import EXAMPLES, mixed
from tests.working.test_scores_working import checked_equations

COMPUTERS = EXAMPLES / "buys-computer.csv"
SCHEMES = ["holdout:0.33", "holdout:0.5", "subsample:4", "cv:5", "cv:10", "loo", "bootstrap:4"]


def working_of(result, name):
    steps = result.to_dict()["steps"]
    return steps["rounds"], next(each for each in steps["models"] if each["name"] == name)


@pytest.mark.parametrize("scheme", [*SCHEMES, "bootstrap632:4"])
@pytest.mark.filterwarnings("ignore::terazi.Notice")
def test_training_by_hand_on_the_rows_named_gives_each_round_s_fraction(scheme):
    table = pl.read_csv(COMPUTERS)
    result = terazi.compare(COMPUTERS, models="nb", resampling=scheme, steps=True)
    rounds, model = working_of(result, "nb")
    fractions = []
    for each in rounds:
        tested = [row - 1 for row in each["tested"]["rows"]]
        trained = [row for row in range(14) if row not in tested]
        if "drawn" in each:
            drawn = [row - 1 for row in each["drawn"]["rows"]]
            assert (len(drawn), sorted(set(drawn))) == (14, trained)
            trained = drawn
        fitted = terazi.NaiveBayesClassifier().fit(table[trained, :-1], table[trained, -1])
        right = fitted.predict(table[tested, :-1]) == table[tested, -1].to_numpy()
        fractions.append((right.sum(), len(tested)))
    shown = [(each["numerator"], each["denominator"]) for each in model["rounds"]]
    assert np.allclose(shown, fractions)
    assert model["mean"] == pytest.approx(np.mean([right / rows for right, rows in fractions]))
    assert model["pooled"] == pytest.approx(np.divide(*np.sum(fractions, axis=0)))
    assert checked_equations(repr(result)) >= 10
    assert "--all-steps" not in repr(result)
    differs = abs(model["mean"] - model["pooled"]) > 1e-9
    assert not differs or "The rounds differ in size" in repr(result)


@pytest.mark.parametrize("classes", [2, 3])
@pytest.mark.parametrize(
    "options",
    [
        {"metric": "f_score:beta=2"},
        {"metric": "auc"},
        {"metric": "kappa", "weight": "w"},
        {"metric": "log_loss", "resampling": "bootstrap632:3"},
        {"costs": ["a as b=5", "a as a=-1"], "refer": 0.4},
        {"prior": "a=0.1"},
        {"top": "20%", "positive": "a"},
        {"group": "g"},
        {"time": "t"},
    ],
    ids=str,
)
def test_the_working_ends_in_the_reported_score(options, classes):
    rows = mixed(61, classes=classes).with_columns(
        w=np.linspace(0.5, 2, 61), g=np.arange(61) // 5, t=np.arange(61)
    )
    result = terazi.compare(
        rows, "kind", models="nb", steps=True, **{"resampling": "cv:3"} | options
    )
    _, model = working_of(result, "nb")
    reported = next(each for each in result.to_dict()["models"] if each["name"] == "nb")
    assert [each["score"] for each in model["rounds"]] == reported["rounds"]
    if blend := model.get("bootstrap632"):
        last = 0.368 * blend["training"] + 0.632 * model["pooled"] + blend["correction"]
    else:
        last = model["pooled"]
    assert last == pytest.approx(reported["score"])
    assert checked_equations(repr(result)) >= 10


def test_rows_keep_their_numbers_in_the_file_when_some_are_set_aside():
    rows = {"t": [8, 7, 6, 5, 4, 3, 2, 1], "x": list("ppqqppqq"), "y": ["a", None, *"bbaabb"]}
    result = terazi.compare(rows, models="nb", time="t", resampling="holdout:0.4", steps=True)
    (only,), _ = working_of(result, "nb")
    assert (only["trained"]["rows"], only["tested"]["rows"]) == ([5, 6, 7, 8], [1, 3, 4])


def test_a_test_table_s_rows_are_numbered_as_in_that_table(cli):
    files = (EXAMPLES / "mammals-noisy.csv", "--test", EXAMPLES / "mammals-test.csv")
    text = cli("compare", *files, "--ignore", "animal", "--model", "id3", "--steps")
    assert "Round 1 tests 5 rows: 1–5" in text
    assert "id3:\n  accuracy = 3/5 = 0.6\n" in text


def test_many_rounds_and_rows_are_cut_short():
    options = {"models": "nb", "resampling": "cv:3x8"}
    short = terazi.compare(mixed(150), steps=True, **options)
    assert "the first 10 of 24 rounds" in repr(short)
    rounds, model = working_of(terazi.compare(mixed(150), all_steps=True, **options), "nb")
    assert [len(each["tested"]["rows"]) for each in rounds] == [50] * 24
    assert working_of(short, "nb")[1] == model | {"rounds": model["rounds"][:10]}


def test_rows_are_written_as_ranges_where_that_is_shorter():
    numbers = np.array([9, 1, 2, 3, 4, 6, 7, 9, 10, 11, 12])
    assert RowList(numbers, Extent()).text == "1–4 6 7 9×2 10–12"


@pytest.mark.parametrize(
    ("trial_sizes", "heading"),
    [((), "nb, stopped after 1 round:"), ((120, 200), "nb, stopped after a trial that trained on")],
)
def test_a_stopped_model_shows_what_it_ran(monkeypatch, trial_sizes, heading):
    monkeypatch.setattr("terazi.api.line_up.LINE_UP", ("baseline", "nb", "logistic"))
    monkeypatch.setattr("terazi.evaluation.elimination.SLOW_SECONDS", 0)
    monkeypatch.setattr("terazi.evaluation.stages.TRIAL_SIZES", trial_sizes)
    x, y = np.random.default_rng(0).normal(size=(2, 900))
    result = terazi.compare({"x": x, "y": x + y / 5, "above": y > 0}, resampling="cv:3", steps=True)
    rounds, model = working_of(result, "nb")
    reported = next(each for each in result.to_dict()["models"] if each["name"] == "nb")
    assert (len(rounds), len(model["rounds"]), reported["status"]) == (3, 1, "stopped")
    assert model["rounds"][0]["score"] == model["pooled"] == reported["score"]
    assert heading in repr(result)


def test_a_comparison_without_steps_does_not_hold_them():
    result = terazi.compare(COMPUTERS, models="nb", resampling="cv:3")
    assert "steps" not in result.to_dict()
    assert "Round 1" not in repr(result)
