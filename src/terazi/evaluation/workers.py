"""Where tasks run. Each is a function of one shared job, and of small arguments of its own."""

import os
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import FIRST_EXCEPTION, Future, ThreadPoolExecutor, wait
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass, field
from typing import Any, TypeVar

from terazi.compute.blas import one_blas_thread
from terazi.options.resampling import Progress

Result = TypeVar("Result")
Tasks = Sequence[tuple[Any, ...]]


@dataclass(frozen=True)
class Workers:
    jobs: int | None = None
    progress: Progress | None = None
    scheduler: Any = None
    _stopping: threading.Event = field(default_factory=threading.Event, init=False)

    def stop(self) -> None:
        """Start no more tasks, and wait for none. Any thread may ask."""
        self._stopping.set()

    def completed(
        self, function: Callable[..., Result], job: object, tasks: Tasks
    ) -> Iterator[tuple[int, Result]]:
        """Each task's place and `function(job, *task)`, as they come. Errors are raised at once."""
        if self._stopping.is_set():
            return
        with self._submitter(job) as submit:
            places = {submit(function, *task): place for place, task in enumerate(tasks)}
            pending = set(places)
            while pending and not self._stopping.is_set():
                # Polars' signal handler restarts an endless wait, which would swallow Ctrl-C.
                done, pending = wait(pending, timeout=0.1, return_when=FIRST_EXCEPTION)
                yield from ((places[future], future.result()) for future in done)
                if self.progress is not None:
                    self.progress(len(tasks) - len(pending), len(tasks))
            for future in pending:
                future.cancel()

    def run(
        self, function: Callable[..., Result], job: object, tasks: Tasks
    ) -> list[Result | None]:
        """The results in the tasks' order, with None for those that a stop left undone."""
        results = dict(self.completed(function, job, tasks))
        return [results.get(place) for place in range(len(tasks))]

    def _submitter(self, job: object) -> AbstractContextManager[Callable[..., Future[Any]]]:
        if self.scheduler is None:
            return self._threads(job)
        from terazi.evaluation.cluster import cluster_submitter

        return cluster_submitter(self.scheduler, job)

    @contextmanager
    def _threads(self, job: object) -> Iterator[Callable[..., Future[Any]]]:
        pool = ThreadPoolExecutor(self.jobs or _cores())
        try:
            with one_blas_thread():
                yield lambda function, *task: pool.submit(function, job, *task)
        finally:
            pool.shutdown(wait=False, cancel_futures=True)  # Ctrl-C must not wait for a long fit


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
