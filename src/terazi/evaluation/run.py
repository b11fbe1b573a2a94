"""A run: every learner on every split. It reports progress, and can be stopped."""

from dataclasses import replace
from itertools import takewhile

from terazi.evaluation.comparison import Evaluation
from terazi.evaluation.ensembling import drawn_ensembles, mixed_rounds
from terazi.evaluation.job import Failure, Job, Rounds
from terazi.evaluation.rounds import attempt, subtracts
from terazi.evaluation.time_estimate import warn_of_long_work
from terazi.evaluation.workers import Workers
from terazi.learners.catalog import BASELINE
from terazi.messages.errors import InputError
from terazi.messages.translation import gettext

MOST_TASKS_A_LEARNER = 100


class Run:
    """`execute` does the work. Any thread may `stop` it, or ask for its `evaluation` so far."""

    def __init__(self, job: Job, workers: Workers, margin: float | None = None) -> None:
        self._ensembles = drawn_ensembles(job)
        self._job = job = replace(job, learners={**job.learners, **self._ensembles})
        self._workers, self._margin = workers, margin
        if len(job.resampling.splits) == 1:
            # No other round could choose the weights, so it is fitted like any other learner.
            self._ensembles = {}
        self._fitted = [name for name in job.learners if name not in self._ensembles]
        self._refitted = {
            name: job.learners[name] for name in self._fitted if not subtracts(job, name)
        }
        self._tasks = self._planned()
        self._done: dict[int, Rounds | Failure] = {}

    def _planned(self) -> list[tuple[str, range]]:
        """Round by round, so that whenever the run stops the learners have rounds in common."""
        count = len(self._job.resampling.splits)
        step = -(-count // MOST_TASKS_A_LEARNER)
        spans = [range(start, min(start + step, count)) for start in range(0, count, step)]
        # Learners take turns, so that those that hold the GIL run beside those that do not. After
        # the baseline, which every verdict needs, the slowest go first, so that no core is left
        # waiting for one at the end.
        names = sorted(
            self._refitted, key=lambda name: (name != BASELINE, -self._refitted[name].complexity)
        )
        at_once = [(name, range(count)) for name in self._fitted if name not in names]
        return at_once + [(name, span) for span in spans for name in names]

    @property
    def progress(self) -> tuple[int, int]:
        """The number of tasks done, and the number of all tasks."""
        return len(self._done), len(self._tasks)

    @property
    def seconds_left(self) -> float | None:
        """About how long the rest of the work will take, or None if that is not known."""
        return None

    @property
    def has_verdict(self) -> bool:
        """Whether the baseline and another model have a first result. Any thread may ask."""
        done = dict(self._done)
        firsts = [self._tasks[place] for place, each in done.items() if isinstance(each, Rounds)]
        names = {name for name, span in firsts if span.start == 0}
        return BASELINE in names and len(names) > 1

    def stop(self) -> None:
        self._workers.stop()

    def execute(self) -> Evaluation:
        """Work until all is done or the run is stopped."""
        warn_of_long_work(self._refitted, self._job.table, len(self._job.resampling.splits))
        places = {task: place for place, task in enumerate(self._tasks)}
        for task, result in self._workers.completed(attempt, self._job, self._tasks):
            self._done[places[task]] = result
            self._workers.progress(*self.progress)
        return self.evaluation()

    def evaluation(self) -> Evaluation:
        """Of the learners that have finished a round, on the rounds that all of them have."""
        job, done = self._job, dict(self._done)
        results, failures, finished = {}, {}, {}
        for name in self._fitted:
            own = [index for index, (learner, _) in enumerate(self._tasks) if learner == name]
            if failed := [each for index in own if isinstance(each := done.get(index), Failure)]:
                failures[name] = failed[0]
            elif unbroken := list(takewhile(done.__contains__, own)):
                parts = [each for index in unbroken if isinstance(each := done[index], Rounds)]
                results[name] = Rounds.joined(parts)
                finished[name] = self._tasks[unbroken[-1]][1].stop
        if BASELINE not in results and not failures:
            raise InputError(gettext("The run was stopped before any round was finished."))
        planned, count = len(job.resampling.splits), min(finished.values(), default=0)
        if 0 < count < planned:
            job = replace(job, resampling=job.resampling.first(count))
            results = {name: rounds.first(count) for name, rounds in results.items()}
        for name, mixture in self._ensembles.items():
            if results.keys() & mixture.learners:
                results[name], settled = mixed_rounds(job, mixture, results)
                job = replace(job, learners={**job.learners, name: settled})
            elif failures.keys() >= mixture.learners.keys():
                failures[name] = Failure(gettext("None of its members could be fitted."))
        return Evaluation.of(job, results, failures, self._margin, planned)
