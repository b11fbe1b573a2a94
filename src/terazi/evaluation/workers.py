"""Where tasks run. Each is a function of one shared job, and of small arguments of its own."""

import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from typing import Any, TypeVar

from terazi.compute.blas import one_blas_thread

Result = TypeVar("Result")
Progress = Callable[[int, int], None]
"""Called with the number of tasks done and the number of all tasks."""


@dataclass(frozen=True)
class Workers:
    jobs: int | None = None
    progress: Progress | None = None
    scheduler: Any = None

    def run(
        self, function: Callable[..., Result], job: object, tasks: Sequence[tuple[Any, ...]]
    ) -> list[Result]:
        """`function(job, *task)` for each task, in the tasks' order."""
        with self._submitter(job) as submit:
            futures = [submit(function, *task) for task in tasks]
            pending = set(futures)
            while pending:
                # Polars' signal handler restarts an endless wait, which would swallow Ctrl-C.
                _, pending = wait(pending, timeout=0.1)
                if self.progress is not None:
                    self.progress(len(tasks) - len(pending), len(tasks))
            return [future.result() for future in futures]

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
