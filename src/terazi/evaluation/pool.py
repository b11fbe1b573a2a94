"""What runs tasks, and the threads that do so on this machine."""

from collections.abc import Callable, Iterator
from concurrent.futures import Future, InvalidStateError, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import Any, Protocol

from terazi.compute.blas import one_blas_thread
from terazi.compute.cancellation import cancellable
from terazi.messages.errors import InputError


class ClusterLostError(InputError):
    """A cluster that had begun the work cannot go on with it."""


class DeadlyTaskError(ClusterLostError):
    """One task kills the workers that take it. Other tasks may still run."""


class Pool(Protocol):
    def capacity(self) -> int:
        """How many tasks it should have in hand just now."""

    def submit(self, function: Callable[..., Any], task: tuple[Any, ...]) -> Future[Any]:
        """Start `function(job, *task)`. Cancelling the future ends it at its next checkpoint."""


@dataclass(frozen=True)
class _Threads:
    executor: ThreadPoolExecutor
    count: int
    job: object

    def capacity(self) -> int:
        return self.count

    def submit(self, function: Callable[..., Any], task: tuple[Any, ...]) -> Future[Any]:
        future: Future[Any] = Future()  # the executor's own cannot be cancelled once it runs
        self.executor.submit(self._fulfil, future, function, task)
        return future

    def _fulfil(
        self, future: Future[Any], function: Callable[..., Any], task: tuple[Any, ...]
    ) -> None:
        with suppress(InvalidStateError), cancellable(future.cancelled):
            try:
                result = function(self.job, *task)
            except BaseException as error:
                future.set_exception(error)
            else:
                future.set_result(result)


@contextmanager
def thread_pool(count: int, job: object) -> Iterator[Pool]:
    executor = ThreadPoolExecutor(2 * count)  # a cancelled task keeps its thread for a while
    try:
        with one_blas_thread():
            yield _Threads(executor, count, job)
    finally:
        executor.shutdown(wait=False, cancel_futures=True)  # Ctrl-C must not wait for a long fit
