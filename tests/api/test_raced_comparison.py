"""What a user sees of a race between the real default models."""

import numpy as np
import polars as pl
import pytest

import terazi
from terazi.learners.catalog import LINE_UP

pytestmark = pytest.mark.filterwarnings("ignore::terazi.Notice")


@pytest.fixture(scope="module")
def frame():
    """No sum of the columns tells the class."""
    x, y = np.random.default_rng(0).normal(size=(2, 900))
    return pl.DataFrame({"x": x, "y": y, "quadrant": np.where(x * y > 0, "odd", "even")})


@pytest.fixture(scope="module")
def result(frame):
    return terazi.compare(frame, resampling="cv:3")


def by_name(result):
    return {model["name"]: model for model in result.to_dict()["models"]}


def test_every_model_is_accounted_for(result):
    models, entries = by_name(result), result.to_dict()
    assert entries["complete"] is True
    assert sorted(models) == sorted(LINE_UP)
    assert len(entries["tests"]) == len(LINE_UP) * (len(LINE_UP) - 1) / 2
    assert models["nb"]["status"] == "stopped"
    assert all((each["status"] == "done") == (len(each["rounds"]) == 3) for each in models.values())
    assert all(models[name]["status"] == "done" for name in models["ensemble"]["members"])
    assert models["nb"]["reason"] in " ".join(str(result).split())


def test_a_named_model_runs_in_full_and_scores_as_it_did_in_the_race(frame, result):
    named = by_name(terazi.compare(frame, models=["nb", "c45"], resampling="cv:3"))
    assert [each["status"] for each in named.values()] == ["done"] * 3
    assert by_name(result)["nb"]["rounds"] == named["nb"]["rounds"][:1]


def test_a_stopped_model_can_be_picked_and_has_its_predictions_written(frame, result, tmp_path):
    assert len(result.pick("nb").predict(frame)) == len(frame)
    result.save_predictions(tmp_path / "held-out.csv")
    written = pl.read_csv(tmp_path / "held-out.csv")
    tested = written.drop_nulls("nb")
    assert tested["round"].unique().to_list() == [1]
    assert (tested["nb"] == tested["quadrant"]).mean() == pytest.approx(
        by_name(result)["nb"]["score"]
    )


def test_the_number_of_threads_changes_nothing(frame, result):
    assert terazi.compare(frame, resampling="cv:3", jobs=1).to_dict() == result.to_dict()


def test_models_that_cannot_read_a_table_of_text_are_listed_with_the_reason():
    notes = [
        f"a {mood} day, the number {day} of them" for day in range(20) for mood in ("fine", "sad")
    ]
    frame = pl.DataFrame({"note": notes, "mood": ["up", "down"] * 20})
    tree = by_name(terazi.compare(frame, text=["note"], resampling="cv:2"))["c45"]
    assert (tree["status"], tree["score"], tree["rounds"]) == ("left out", None, [])
    assert "only text" in tree["reason"]
