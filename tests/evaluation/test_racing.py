"""Racing, with made-up learners whose skill at each size of training set is known."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np
import pytest
from scipy.special import expit

from terazi.data.resampling.schemes import given_test, resample
from terazi.data.schema import Column, Schema
from terazi.data.table import Table
from terazi.evaluation import stages, workload
from terazi.evaluation.departures import departures, sample_sentences
from terazi.evaluation.job import Job
from terazi.evaluation.race import Race
from terazi.evaluation.rounds import attempt
from terazi.evaluation.run import Run
from terazi.evaluation.summaries import comparison_entries
from terazi.evaluation.workers import Workers
from terazi.evaluation.workload import affordable_resampling, raced
from terazi.learners.baseline import Baseline
from terazi.learners.contract import Fitted, Learner
from terazi.learners.ensemble.learner import Ensemble
from terazi.messages.errors import InputError
from terazi.models.training import train_model
from tests.helpers import context_for

VIEWS = 6


def evidence_table(rows, seed=0):
    """Each column is the class, as -1 or 1, plus noise of its own."""
    random = np.random.default_rng(seed)
    labels = random.integers(2, size=rows, dtype=np.int32)
    numbers = random.normal(size=(VIEWS, rows)) + (2 * labels - 1)
    columns = tuple(Column(f"x{index}", "numeric") for index in range(VIEWS))
    codes = np.empty((0, rows), dtype=np.int32)
    return Table(Schema(columns, "y", ("a", "b")), numbers, codes, labels, np.ones(rows))


@dataclass(frozen=True, eq=False)
class Reading(Fitted):
    columns: list[int]
    trained_on: int

    def probabilities(self, table, rows):
        positive = expit(2 * table.numbers[self.columns][:, rows].sum(axis=0))
        return np.column_stack([1 - positive, positive])


@dataclass
class Reader(Learner):
    """The best possible model of the `columns` that it has learned to read from so many rows."""

    columns: list[int] | Callable[[int], list[int]]
    method: str = "knn"
    seconds_a_row: float = 1e-9
    complexity = 50

    @property
    def kind(self):
        return self.method

    def seconds(self, table):
        return self.seconds_a_row * table.n_rows

    def learn(self, table, rows, context):
        columns = self.columns(len(rows)) if callable(self.columns) else self.columns
        return Reading(columns, len(rows))


def job_of(table, scheme="cv:10", **learners):
    learners = {"baseline": Baseline(), **learners}
    return Job(table, resample(table, scheme, 0), learners, context_for(table))


def race(table, scheme="cv:10", **learners):
    return Run(raced(job_of(table, scheme, **learners)), Workers(2)).execute()


def entries(evaluation):
    return {model["name"]: model for model in comparison_entries(evaluation)["models"]}


def test_a_clear_loser_stops_and_keeps_the_scores_of_the_rounds_that_it_ran():
    job = job_of(evidence_table(4000), strong=Reader([0, 1, 2, 3]), weak=Reader([0]))
    in_full = entries(Run(job, Workers()).execute())
    evaluation = Run(raced(job), Workers()).execute()
    strong, weak = (entries(evaluation)[name] for name in ("strong", "weak"))

    assert [model["status"] for model in in_full.values()] == ["done"] * 3
    assert (strong["status"], weak["status"]) == ("done", "stopped")
    assert list(strong["rounds"]) == list(in_full["strong"]["rounds"])
    assert list(weak["rounds"]) == list(in_full["weak"]["rounds"][:1])
    assert weak["score"] == pytest.approx(weak["rounds"][0])
    assert weak["reason"] == "weak was clearly behind, and stopped after round 1 of 10."
    assert evaluation.is_complete
    assert (evaluation.verdict.recommended, evaluation.verdict.tied) == ("strong", ())
    assert len(evaluation.all_tests) == 3


def test_equal_models_are_hardly_ever_stopped():
    equals = {f"reads {column}": Reader([column]) for column in range(VIEWS)}
    stopped = [len(race(evidence_table(2000, seed), **equals).stopped) for seed in range(30)]
    assert sum(stopped) / (30 * VIEWS) <= 0.01


def test_a_loser_runs_on_while_the_ensemble_gives_it_weight():
    learners = {
        "strong": Reader([0, 1], "mlp"),
        "different": Reader([2], "forest"),
        "not a member": Reader([2], "knn"),
    }
    table = evidence_table(20_000)
    assert race(table, **learners).stopped.keys() == {"different", "not a member"}
    with_ensemble = race(table, **learners, ensemble=Ensemble())
    assert with_ensemble.stopped.keys() == {"not a member"}
    assert with_ensemble.members("ensemble").keys() == {"strong", "different"}


def test_the_best_readable_model_and_a_picked_one_run_on():
    job = job_of(
        evidence_table(20_000),
        strong=Reader([0, 1, 2, 3]),
        tree=Reader([0, 1], "c45"),
        rules=Reader([0], "rules"),
        picked=Reader([0]),
    )
    evaluation = Run(raced(job, in_full=["picked"]), Workers()).execute()
    assert evaluation.stopped.keys() == {"rules"}
    assert evaluation.verdict.readable.name == "tree"


@pytest.mark.parametrize("scheme", ["bootstrap632:5", "holdout"])
def test_rounds_that_do_not_foretell_the_score_stop_no_one(scheme):
    table = evidence_table(4000)
    assert not race(table, scheme, strong=Reader([0, 1, 2, 3]), weak=Reader([0])).stopped


class Refusing(Reader):
    def learn(self, table, rows, context):
        if context.seed == context_for(table).part(7).seed:
            raise InputError("It refuses the eighth round.")
        return super().learn(table, rows, context)


@pytest.mark.parametrize("seed", range(5))
def test_the_order_in_which_results_arrive_changes_nothing(seed):
    """Even the failure, in work done ahead, of a model that is stopped before that round."""
    learners = {"strong": Reader([0, 1, 2]), "weak": Refusing([0]), "fair": Reader([3, 4])}
    job = raced(job_of(evidence_table(3000), **learners, failing=Refusing([3, 4, 5])))
    expected = Run(job, Workers(1)).execute()
    shuffled = Race(job, None)
    work = shuffled.remaining()
    for place in np.random.default_rng(seed).permutation(len(work)):
        task = shuffled.task(*work[place])
        shuffled.record(task, attempt(shuffled.job, *task))
    np.testing.assert_equal(comparison_entries(shuffled.evaluation()), comparison_entries(expected))
    assert "weak" in expected.stopped
    assert entries(expected)["failing"]["status"] == "left out"


@pytest.fixture
def long_table(monkeypatch):
    """Long, as trials see it."""
    monkeypatch.setattr(stages, "TRIAL_SIZES", (500, 2000))
    return evidence_table(40_000)


SLOW = 1e-4


def test_a_slow_model_that_stays_far_behind_on_samples_never_gets_all_the_rows(long_table):
    def late_learner(rows):
        return list(range(1 if rows < 1000 else 2 if rows < 10_000 else VIEWS))

    evaluation = race(
        long_table,
        "cv:3",
        strong=Reader([0, 1, 2]),
        slow=Reader([0], seconds_a_row=SLOW),
        quick=Reader([0]),
        gaining=Reader(late_learner, seconds_a_row=SLOW),
    )
    models = entries(evaluation)
    assert (models["slow"]["status"], models["slow"]["sample_rows"]) == ("stopped", 2000)
    assert (models["quick"]["status"], models["quick"]["sample_rows"]) == ("stopped", None)
    assert "sample of 2,000 rows" in models["slow"]["reason"]
    assert evaluation.verdict.recommended == "gaining"


def test_trials_do_not_see_a_test_table_and_the_ensemble_loses_whom_they_stop(long_table):
    learners = {
        "strong": Reader([0, 1, 2, 3], "mlp"),
        "other": Reader([2, 3, 4, 5], "boost"),
        "slow": Reader([], "forest", SLOW),
        "ensemble": Ensemble(),
    }
    job = replace(job_of(long_table, **learners), resampling=given_test(long_table, 30_000, "new"))
    evaluation = Run(raced(job), Workers(2)).execute()
    assert evaluation.stopped["slow"].job.resampling.splits.rows.max() < 30_000
    assert evaluation.job.learners["ensemble"].learners.keys() == {"strong", "other"}
    assert evaluation.is_complete


def test_a_trial_in_time_order_tests_on_later_rows(long_table):
    table = replace(long_table, times=np.random.default_rng(0).random(long_table.n_rows))
    job = raced(job_of(table, "cv:3", strong=Reader([0])))
    splits = stages.job_at(job, stages.stages_of(job)[0]).resampling.splits
    assert table.times[splits.train(0)].max() < table.times[splits.test_rows].min()


def test_a_run_cut_short_gives_the_latest_whole_trial_and_the_model_that_it_tested(long_table):
    learners = {"one": Reader([0, 1], "mlp"), "other": Reader([2, 3], "boost")}
    cut = Race(raced(job_of(long_table, "cv:3", **learners, ensemble=Ensemble())), None)
    assert not cut.has_verdict
    for name, stage in cut.remaining():
        if stage.sample or name != "other":
            task = cut.task(name, stage)
            cut.record(task, attempt(cut.job, *task))
    evaluation = cut.evaluation()
    job = evaluation.job
    model = train_model(long_table, "ensemble", job.learners["ensemble"], job.context)

    assert cut.has_verdict
    assert not evaluation.is_complete
    assert evaluation.verdict.recommended == "ensemble"
    assert "sample of 2,000 rows" in departures(evaluation)[0].reason
    assert [model.rows, *(member.trained_on for member in model.fitted.members.values())] == [
        2000
    ] * 3


def test_a_model_too_slow_for_all_rows_gets_a_sample_or_else_is_left_out(monkeypatch):
    monkeypatch.setattr(workload, "LEAST_SAMPLE", 500)
    evaluation = race(
        evidence_table(4000),
        slow=Reader([0, 1], "forest", seconds_a_row=0.006),
        slower=Reader([0, 1], "forest", seconds_a_row=0.06),
        mainstay=Reader([0, 1], "boost", seconds_a_row=0.006),
    )
    models = entries(evaluation)
    assert [models[name]["sample_rows"] for name in ("slow", "mainstay")] == [1000, None]
    assert "slow learns from a sample of 1,000 rows" in sample_sentences(evaluation)[0]
    assert list(models)[-1] == "slower"
    assert models["slower"].keys() == models["slow"].keys()
    assert (models["slower"]["status"], models["slower"]["score"]) == ("left out", None)
    assert "too much time" in models["slower"]["reason"]


@pytest.mark.parametrize(
    ("rows", "seconds_a_round", "scheme"),
    [
        (400, 0.1, "cv:10x5"),
        (1000, 0.1, "cv:10x2"),
        (400, 1.9, "cv:10x3"),
        (400, 40, "cv:5"),
        (19_999, 0.1, "cv:10"),
        (20_000, 0.1, "cv:5"),
    ],
)
def test_a_large_table_gets_fewer_rounds(rows, seconds_a_round, scheme):
    learners = [Reader([0], seconds_a_row=seconds_a_round / rows)]
    assert affordable_resampling(evidence_table(rows), learners, 0).spec == scheme
