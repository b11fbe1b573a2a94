import pickle
import threading
from dataclasses import dataclass, field

import pytest

import terazi
from terazi.api.comparison_run import ComparisonRun
from terazi.data.resampling.schemes import resample
from terazi.evaluation.job import Job
from terazi.evaluation.result_checks import result_notices
from terazi.evaluation.run import Run
from terazi.evaluation.workers import Workers
from terazi.learners.baseline import Baseline
from terazi.learners.bayes.naive import NaiveBayes
from terazi.learners.contract import Learner
from terazi.options.jobs import CompareOptions
from tests.helpers import context_for, mixed, table_of

FRAME = mixed(200)


@dataclass
class Stalling(Learner):
    """Naive Bayes for so many rounds. The next one waits to be released."""

    fits: int
    stalled: threading.Event = field(default_factory=threading.Event)
    released: threading.Event = field(default_factory=threading.Event)
    complexity, kind = 99, "stalling"

    def learn(self, table, rows, context):
        if context.seed == context_for(table).part(self.fits).seed:
            self.stalled.set()
            self.released.wait(60)
        return NaiveBayes().learn(table, rows, context)


def job_of(scheme, **learners):
    table = table_of(FRAME)
    learners = {"baseline": Baseline(), "nb": NaiveBayes(), **learners}
    return Job(table, resample(table, scheme, 0), learners, context_for(table))


def stopped_when_stalled(scheme, fits, jobs=1):
    slow = Stalling(fits)

    def watch(done, total):
        if done == total - 1:
            run.stop()

    run = Run(job_of(scheme, slow=slow), Workers(jobs, watch))
    if jobs == 1:  # one thread starts a task only when every earlier result has been handed over
        threading.Thread(target=lambda: slow.stalled.wait(60) and run.stop(), daemon=True).start()
    try:
        return run, run.execute()
    finally:
        slow.released.set()


@pytest.mark.parametrize(("scheme", "fits"), [("cv:10", 4), ("cv:5x2", 7), ("loo", 40)])
def test_a_stopped_run_judges_the_rounds_that_every_learner_finished(scheme, fits):
    run, partial = stopped_when_stalled(scheme, fits)
    whole = Run(job_of(scheme), Workers()).execute()
    splits, outcomes = whole.job.resampling.splits, whole.results["nb"].held_out
    right = (outcomes.decided == outcomes.actual)[: splits.bounds[fits]]

    assert run.progress[0] < run.progress[1]
    assert len(partial.job.resampling.splits) == fits
    assert partial.score_of("nb").value == pytest.approx(right.mean())
    assert partial.score_of("slow").value == pytest.approx(right.mean())
    assert partial.verdict.recommended == "nb"
    assert f"{fits} rounds of {len(splits)}" in result_notices(partial)[0].message


def test_a_learner_without_a_finished_round_is_named_and_holds_no_other_back():
    _, partial = stopped_when_stalled("cv:5", fits=0, jobs=2)
    assert (list(partial.results), partial.unfinished) == (["baseline", "nb"], ["slow"])
    assert len(partial.job.resampling.splits) == 5
    assert [notice.code for notice in result_notices(partial)] == ["stopped-early"]


def test_a_run_that_is_stopped_before_it_starts_says_so():
    run = ComparisonRun(CompareOptions(FRAME, models=["nb"]))
    run.stop()
    with pytest.raises(terazi.InputError, match="stopped before any round"):
        run.execute()


def test_progress_rises_to_the_number_of_tasks():
    calls = []
    terazi.compare(FRAME, models=["nb"], resampling="cv:4", progress=lambda *n: calls.append(n))
    assert calls == sorted(calls)
    assert calls[-1] == (8, 8)


@pytest.mark.parametrize("error", [IndexError, ValueError, ZeroDivisionError])
@pytest.mark.parametrize("spec", ["nb", "nb:smoothing=1/2", "nb:calibrate=sigmoid"])
def test_a_bug_in_one_of_our_learners_is_raised(error, spec, monkeypatch):
    def broken(*_):
        raise error("a bug")

    monkeypatch.setattr(NaiveBayes, "learn", broken)
    with pytest.raises(error, match="a bug") as raised:
        terazi.compare(FRAME, models=[spec, "logistic"], resampling="cv:2")
    assert not isinstance(raised.value, terazi.InputError)


@pytest.mark.filterwarnings("ignore::terazi.Notice")
@pytest.mark.parametrize(
    "options",
    [
        {"costs": {("a", "b"): 3}, "importance": True, "learning_curves": True},
        {"resampling": "bootstrap632:5", "metric": "brier"},
        {"resampling": "loo", "progress": lambda *_: None},
        {"resampling": "cv:3", "time": "when", "recall": 0.9, "metric": "f1"},
    ],
)
def test_a_comparison_pickles_with_its_figures_and_its_model(options):
    frame = FRAME.head(60).with_row_index("when")
    result = terazi.compare(frame, models=["nb", "tan"], **{"resampling": "cv:3"} | options)
    for _ in ("before its model is trained", "after"):
        copy = pickle.loads(pickle.dumps(result))
        assert copy.to_dict() == result.to_dict()
        assert copy.model.explain() == result.model.explain()
        assert (copy.model.predict_proba(frame) == result.model.predict_proba(frame)).all()


def test_every_other_result_pickles():
    for result in (
        terazi.describe(FRAME),
        terazi.score(FRAME, "kind", predicted="kind", scores="size", costs="a as b=2"),
        terazi.rank([FRAME, mixed(80, seed=1)], models=["nb", "logistic"], resampling="cv:2"),
    ):
        assert pickle.loads(pickle.dumps(result)).to_dict() == result.to_dict()


def test_showing_a_result_fits_nothing(monkeypatch):
    result = terazi.compare(FRAME, models=["nb"], resampling="cv:3")
    monkeypatch.setattr(NaiveBayes, "learn", None)
    assert "nb" in repr(result)
    assert "nb" in result._repr_html_()
    assert result.to_dict()["verdict"]["recommended"] == "nb"
    assert result.chart("roc").axes
