import math

import pytest

import terazi
from terazi.api.comparison_run import ComparisonRun
from terazi.options.jobs import CompareOptions
from tests.evaluation.troublemakers import Endless
from tests.helpers import mixed

FRAME = mixed(200)
QUICK = {"models": ["nb"], "resampling": "cv:4", "jobs": 1}


def stops(result):
    return " ".join(each.message for each in result.warnings if each.code == "stopped-early")


def test_a_limit_that_has_passed_still_waits_for_a_first_verdict():
    result = terazi.compare(FRAME, time_limit=1e-6, learning_curves=True, importance=True, **QUICK)
    facts = result.to_dict()
    assert {each["name"] for each in facts["models"]} == {"baseline", "nb"}
    assert (facts["complete"], facts["importance"]) == (False, [])
    for words in ("1 of 4", "learning curves", "importances"):
        assert words in stops(result).replace(" round of", " of")


def test_the_limit_does_not_wait_for_a_running_fit():
    models = {"nb": "nb", "endless": Endless()}
    result = terazi.compare(FRAME, models=models, resampling="holdout:0.3", jobs=3, time_limit=0.2)
    assert result.to_dict()["verdict"]["recommended"] == "nb"
    assert "endless" in stops(result)


def test_a_limit_that_is_not_reached_changes_nothing():
    options = {"importance": True, **QUICK}
    limited = terazi.compare(FRAME, time_limit=3600, **options)
    assert limited.to_dict() == terazi.compare(FRAME, **options).to_dict()


def test_a_stop_during_the_learning_curves_keeps_the_whole_verdict():
    def stop_in_curves(done, total):
        if total == 10:  # two models, at five shares of the rows
            run.stop()

    run = ComparisonRun(
        CompareOptions(FRAME, learning_curves=True, progress=stop_in_curves, **QUICK)
    )
    result = run.execute()
    assert result.to_dict()["models"] == terazi.compare(FRAME, **QUICK).to_dict()["models"]
    assert result.to_dict()["complete"] is False
    assert stops(result) == "The run was stopped before the learning curves were done."


@pytest.mark.parametrize(("estimate", "left"), [(None, 1000), (5, 5), (5000, 1000)])
def test_the_time_left_is_capped_by_the_limit(monkeypatch, estimate, left):
    monkeypatch.setattr("terazi.evaluation.run.Run.seconds_left", estimate)
    run = ComparisonRun(CompareOptions(FRAME, time_limit=1000, **QUICK))
    assert run.seconds_left == pytest.approx(left, rel=0.1)


@pytest.mark.parametrize("limit", [0, -1, math.nan, math.inf, True, "soon"])
def test_a_limit_is_a_number_of_seconds(limit):
    with pytest.raises(terazi.InputError, match="must be a number of seconds above 0"):
        terazi.compare(FRAME, time_limit=limit)
