"""A comparison on a thread of its own. Requests read its latest state, and never wait for it."""

import threading
import time
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from terazi.messages.errors import InputError, Notice
from terazi.web.reading_form import Query
from terazi.web.tasks import Task, Tasks, as_problem

if TYPE_CHECKING:
    from terazi.api.comparison import Comparison
    from terazi.api.comparison_run import ComparisonRun
    from terazi.evaluation.comparison import Evaluation

LOOK_SECONDS = 0.25
REST_AFTER_SCORING = 10
"""The scores so far may take about a tenth of the time, however large the table is."""

State = Literal["waiting", "running", "done", "cancelled", "failed"]
"""A run that is stopped is done if it has a verdict by then, and otherwise cancelled."""


@dataclass(frozen=True)
class Progress:
    done: int = 0
    total: int = 0
    seconds_left: float | None = None
    has_compiled: bool = False
    evaluation: "Evaluation | None" = None


class WatchedRun:
    """`file_key` is its table's number. `answers` fill in the form that asked for it.

    `notices` are those that arise on the way, as of hours to wait. The result has its own.
    """

    def __init__(self, run: "ComparisonRun", file_key: int, answers: Query | None = None) -> None:
        self.options, self.file_key, self.answers = run.options, file_key, answers or {}
        self.state: State = "waiting"
        self.progress = Progress()
        self.result: Comparison | None = None
        self.problem: InputError | None = None
        self.notices: list[Notice] = []
        self.is_stopped = False
        self._run, self._ended = run, threading.Event()

    @property
    def is_over(self) -> bool:
        return self.state not in ("waiting", "running")

    def start(self, tasks: Tasks, after: Sequence["WatchedRun"] = ()) -> None:
        """One run takes every core, so it waits for those that it comes `after`."""
        tasks.once((self, "work"), lambda task: self._work(task, after))
        tasks.once((self, "watch"), self._watch)

    def stop(self) -> None:
        if not self.is_over:
            self.is_stopped = True
            self._run.stop()

    def wait(self, seconds: float | None = None) -> bool:
        """Whether it is over."""
        return self._ended.wait(seconds)

    def _work(self, task: Task[None], earlier: Sequence["WatchedRun"]) -> None:
        self.notices = task.notices
        try:
            for other in earlier:
                while not (self.is_stopped or other.wait(LOOK_SECONDS)):
                    pass
            self.state = "running"
            self.state = self._outcome()
        finally:
            self._ended.set()

    def _outcome(self) -> State:
        try:
            self._run.restart_clock()
            result = self._run.execute()
            if self.is_stopped and not self._run.has_verdict:
                return "cancelled"
            result._findings.advice()  # so that no request waits for the verdict
        except Exception as error:
            if self.is_stopped and not self._run.has_verdict:
                return "cancelled"
            self.problem = as_problem(error)
            return "failed"
        self.result = result
        return "done"

    def _watch(self, task: Task[None]) -> None:
        from numba.core.event import install_recorder

        n_scored, next_scoring = 0, 0.0
        with install_recorder("numba:compile") as compilations:
            while not self.wait(LOOK_SECONDS):
                if task.is_cancelled:
                    self.stop()
                    break
                if self.state == "waiting":
                    continue
                run, evaluation = self._run, self.progress.evaluation
                done, total = run.progress
                if done > n_scored and (began := time.monotonic()) > next_scoring:
                    n_scored, evaluation = done, run.evaluation_so_far() or evaluation
                    next_scoring = began + (time.monotonic() - began) * REST_AFTER_SCORING
                has_compiled = bool(compilations.buffer)
                self.progress = Progress(done, total, run.seconds_left, has_compiled, evaluation)
        self.progress = Progress()
