"""Where tasks run. Each is a function of one shared job, and of small arguments of its own."""

import os
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future
from contextlib import AbstractContextManager, contextmanager
from functools import partial
from queue import Empty, SimpleQueue
from typing import Any, TypeVar

from terazi.evaluation.pool import DeadlyTaskError, Pool, thread_pool
from terazi.options.resampling import Progress

Result = TypeVar("Result")
Task = TypeVar("Task", bound=tuple[Any, ...])

# Polars' signal handler restarts an endless wait, which would swallow Ctrl-C.
LONGEST_WAIT_SECONDS = 0.1


class Workers:
    """Threads, or a Dask cluster. They serve one call of `completed` or `run` at a time."""

    def __init__(
        self, jobs: int | None = None, progress: Progress | None = None, scheduler: Any = None
    ) -> None:
        self.jobs, self.scheduler = jobs or _cores(), scheduler
        self._progress = progress
        self._should_stop: Callable[[], bool] | None = None
        self._stopping = threading.Event()
        self._running: dict[Future[Any], Any] = {}

    def progress(self, done: int, total: int) -> None:
        if self._progress is not None:
            self._progress(done, total)

    def stop(self) -> None:
        """Start no more tasks, and end those that run. Any thread may ask."""
        self._stopping.set()

    @contextmanager
    def stopping_when(self, should_stop: Callable[[], bool]) -> Iterator[None]:
        """`should_stop` is asked after each result, and ten times a second."""
        self._should_stop = should_stop
        try:
            yield
        finally:
            self._should_stop = None

    @property
    def is_stopped(self) -> bool:
        if self._should_stop is not None and self._should_stop():
            self.stop()
        return self._stopping.is_set()

    def abandon(self, unwanted: Callable[[Any], bool]) -> None:
        """Between two results of `completed`: give up the running tasks that are `unwanted`."""
        for future, task in list(self._running.items()):
            if unwanted(task):
                del self._running[future]
                future.cancel()

    def completed(
        self,
        function: Callable[..., Result],
        job: object,
        tasks: Iterable[Task | None],
        if_deadly: Callable[[str], Result] | None = None,
    ) -> Iterator[tuple[Task, Result]]:
        """Each task and `function(job, *task)`, as they come. Errors are raised at once.

        A task is drawn only when a thread is free and the results that are in have been handed
        over, so `tasks` may depend on them. None means that there is nothing to start until
        another result comes; if none is to come, the work is over.

        `if_deadly` makes a result, from the reason, for a task that kills a cluster's workers.
        """
        if self.is_stopped:
            return
        with self._pool(job) as pool:
            try:
                for task, future in self._finished(pool, function, iter(tasks)):
                    if if_deadly and isinstance(error := future.exception(), DeadlyTaskError):
                        yield task, if_deadly(str(error))
                    else:
                        yield task, future.result()
            finally:
                self.abandon(lambda _: True)

    def _finished(
        self, pool: Pool, function: Callable[..., Result], tasks: Iterator[Task | None]
    ) -> Iterator[tuple[Task, Future[Result]]]:
        finished: SimpleQueue[Future[Result]] = SimpleQueue()
        running, may_draw = self._running, True
        while (running or may_draw) and not self.is_stopped:
            if finished.empty() and len(running) < pool.capacity() and may_draw:
                if (task := next(tasks, None)) is None:
                    may_draw = False
                else:
                    future = pool.submit(function, task)
                    running[future] = task
                    future.add_done_callback(finished.put)
                continue
            try:
                future = finished.get(timeout=LONGEST_WAIT_SECONDS)
            except Empty:
                continue
            if future in running:  # or else it was abandoned
                yield running.pop(future), future
                may_draw = True

    def run(
        self, function: Callable[..., Result], job: object, tasks: Sequence[tuple[Any, ...]]
    ) -> list[Result | None]:
        """The results in the tasks' order, with None for those that a stop left undone."""
        results: dict[int, Result] = {}
        for (place, _), result in self.completed(partial(_placed, function), job, enumerate(tasks)):
            results[place] = result
            self.progress(len(results), len(tasks))
        return [results.get(place) for place in range(len(tasks))]

    def _pool(self, job: object) -> AbstractContextManager[Pool]:
        if self.scheduler is None:
            return thread_pool(self.jobs, job)
        from terazi.evaluation.cluster import cluster_pool

        return cluster_pool(self.scheduler, job)


def _placed(
    function: Callable[..., Result], job: object, _place: int, task: tuple[Any, ...]
) -> Result:
    return function(job, *task)


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
