"""A run: a race's tasks given to workers. It reports progress, and can be stopped."""

import threading
import time
from collections import Counter
from collections.abc import Iterator

from terazi.evaluation.comparison import Evaluation
from terazi.evaluation.job import Failure, Job, Rounds
from terazi.evaluation.race import Race
from terazi.evaluation.rounds import Task, attempt, subtracts
from terazi.evaluation.stages import Stage
from terazi.evaluation.time_estimate import Pace, warn_of_long_work
from terazi.evaluation.workers import Workers
from terazi.learners.catalog import BASELINE, MAINSTAYS

MAINSTAY_URGENCY = 10
"""A mainstay goes before any model that is not so many times quicker."""


class Run:
    """`execute` does the work. Any thread may `stop` it, or ask for its `evaluation` so far."""

    def __init__(self, job: Job, workers: Workers, margin: float | None = None) -> None:
        self._race, self._workers, self._lock = Race(job, margin), workers, threading.Lock()
        job, names = self._race.job, self._race.running
        self._fit_seconds = {name: job.learners[name].seconds(job.table) for name in names}
        self._pace = Pace(self._fit_seconds, job.table.n_rows)
        self._n_done = 0
        self._n_left = Counter(name for name, _ in self._race.remaining())

    def _in_order(self) -> list[tuple[str, Stage]]:
        """Stage by stage, so that whenever the run stops the learners have rounds in common.

        Learners take turns, so that those that hold the GIL run beside those that do not.
        """
        job, first_stage = self._race.job, self._race.stages[0]

        def place(work: tuple[str, Stage]) -> tuple[bool, int, bool, float]:
            name, stage = work
            seconds = self._fit_seconds[name]
            if stage != first_stage:
                seconds = -seconds  # so that no core is left waiting for a slow one at the end
            elif job.learners[name].kind in MAINSTAYS:
                seconds /= MAINSTAY_URGENCY
            step = stage.sample or stage.rounds.start
            return stage.sample is None, step, name != BASELINE, seconds

        return sorted(self._race.remaining(), key=place)

    def _tasks(self) -> Iterator[Task | None]:
        """A free worker goes ahead of the judging, since most of that work will be wanted."""
        for name, stage in self._in_order():
            while (task := self._race.task(name, stage)) is None:
                yield None
            if name in self._race.running:
                yield task

    @property
    def progress(self) -> tuple[int, int]:
        """The number of tasks done, and the number of all tasks, which falls as models stop."""
        return self._n_done, self._n_done + sum(self._n_left[name] for name in self._race.running)

    @property
    def seconds_left(self) -> float | None:
        """If no more models are stopped. None until a task is done."""
        with self._lock:
            return self._pace.seconds_for(self._race.remaining())

    @property
    def has_verdict(self) -> bool:
        with self._lock:
            return self._race.has_verdict

    def stop(self) -> None:
        self._workers.stop()

    def execute(self) -> Evaluation:
        """Work until all is done or the run is stopped."""
        job = self._race.job
        refitted = {name: job.learners[name] for name in self._n_left if not subtracts(job, name)}
        warn_of_long_work(refitted, job.table, len(job.resampling.splits))
        self._pace.start()
        for task, timed in self._workers.completed(_timed, job, self._tasks(), _as_failure):
            self._record(Task(*task), *timed)
        return self.evaluation()

    def _record(self, task: Task, result: Rounds | Failure, seconds: float) -> None:
        race, n_running = self._race, len(self._race.running)
        with self._lock:
            race.record(task, result)
            self._pace.note(task.name, task.stage, seconds)
        self._n_done += 1
        self._n_left[task.name] -= 1
        if len(race.running) < n_running:
            self._workers.abandon(lambda begun: begun[0] not in race.running)
        self._workers.progress(*self.progress)

    def evaluation(self) -> Evaluation:
        with self._lock:
            return self._race.evaluation()


def _as_failure(reason: str) -> tuple[Rounds | Failure, float]:
    return Failure(reason), 0.0


def _timed(
    job: Job, name: str, stage: Stage, members: tuple[str, ...]
) -> tuple[Rounds | Failure, float]:
    start = time.perf_counter()
    return attempt(job, name, stage, members), time.perf_counter() - start
