"""Where tasks run. Each is a function of one shared job, and of small arguments of its own."""

import os
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import AbstractContextManager, contextmanager
from functools import partial
from queue import Empty, SimpleQueue
from typing import Any, TypeVar

from terazi.compute.blas import one_blas_thread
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
        self._stopping = threading.Event()
        self._running: dict[Future[Any], Any] = {}

    def progress(self, done: int, total: int) -> None:
        if self._progress is not None:
            self._progress(done, total)

    def stop(self) -> None:
        """Start no more tasks, and wait for none. Any thread may ask."""
        self._stopping.set()

    def abandon(self, unwanted: Callable[[Any], bool]) -> None:
        """Between two results of `completed`: give up the running tasks that are `unwanted`."""
        for future, task in list(self._running.items()):
            if unwanted(task):
                del self._running[future]
                future.cancel()

    def completed(
        self, function: Callable[..., Result], job: object, tasks: Iterable[Task | None]
    ) -> Iterator[tuple[Task, Result]]:
        """Each task and `function(job, *task)`, as they come. Errors are raised at once.

        A task is drawn only when a thread is free and the results that are in have been handed
        over, so `tasks` may depend on them. None means that there is nothing to start until
        another result comes; if none is to come, the work is over.
        """
        if self._stopping.is_set():
            return
        tasks, running = iter(tasks), self._running
        finished: SimpleQueue[Future[Result]] = SimpleQueue()
        with self._submitter(job) as submit:
            try:
                may_draw = True
                while not self._stopping.is_set():
                    if may_draw and finished.empty() and len(running) < self.jobs:
                        if (task := next(tasks, None)) is None:
                            may_draw = False
                        else:
                            future = submit(function, *task)
                            running[future] = task
                            future.add_done_callback(finished.put)
                        continue
                    if not running and not may_draw:
                        return
                    try:
                        future = finished.get(timeout=LONGEST_WAIT_SECONDS)
                    except Empty:
                        continue
                    if future in running:
                        yield running.pop(future), future.result()
                        may_draw = True
            finally:
                self.abandon(lambda _: True)

    def run(
        self, function: Callable[..., Result], job: object, tasks: Sequence[tuple[Any, ...]]
    ) -> list[Result | None]:
        """The results in the tasks' order, with None for those that a stop left undone."""
        results: dict[int, Result] = {}
        for (place, _), result in self.completed(partial(_placed, function), job, enumerate(tasks)):
            results[place] = result
            self.progress(len(results), len(tasks))
        return [results.get(place) for place in range(len(tasks))]

    def _submitter(self, job: object) -> AbstractContextManager[Callable[..., Future[Any]]]:
        if self.scheduler is None:
            return self._threads(job)
        from terazi.evaluation.cluster import cluster_submitter

        return cluster_submitter(self.scheduler, job)

    @contextmanager
    def _threads(self, job: object) -> Iterator[Callable[..., Future[Any]]]:
        pool = ThreadPoolExecutor(2 * self.jobs)  # an abandoned task keeps its thread for a while
        try:
            with one_blas_thread():
                yield lambda function, *task: pool.submit(function, job, *task)
        finally:
            pool.shutdown(wait=False, cancel_futures=True)  # Ctrl-C must not wait for a long fit


def _placed(
    function: Callable[..., Result], job: object, _place: int, task: tuple[Any, ...]
) -> Result:
    return function(job, *task)


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
