"""Tasks on a Dask cluster, whose workers may come and go."""

import asyncio
import warnings
from collections import Counter
from collections.abc import Callable, Coroutine
from concurrent.futures import CancelledError, Future
from contextlib import suppress
from functools import partial
from itertools import count
from time import monotonic
from typing import Any

import cloudpickle
import distributed
from distributed.comm.core import CommClosedError

from terazi.compute.blas import one_blas_thread
from terazi.compute.cancellation import Cancelled, cancellable
from terazi.evaluation.pool import ClusterLostError, DeadlyTaskError
from terazi.messages.translation import gettext

POLL_SECONDS = 0.25
GRACE_SECONDS = 20
"""How long a cluster may be without workers, which a nanny restarts, before it counts as lost."""
SILENCE_SECONDS = 90
"""A scheduler answers nothing while it unpacks a task and imports what that needs."""


class DaskPool:
    """Its coroutines run in the client's own thread."""

    def __init__(self, client: Any, job: object) -> None:
        self._client = client
        # As a task's result the job reaches each worker once, and unlike scattered data it is
        # made again if the worker that held it dies.
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Sending large graph")  # not a message
            self._job = client.submit(cloudpickle.loads, cloudpickle.dumps(job), pure=False)
        self._threads: dict[str, int] = client.nthreads()
        self._last_answer = self._last_worker = monotonic()
        self._sent: Counter[str | None] = Counter()
        self._priorities = count(0, -1)
        self._alone = asyncio.Lock()
        self._watching = self._start(self._watch())

    def close(self) -> None:
        self._watching.cancel()
        self._job.release()

    def capacity(self) -> int:
        """More than the workers' threads, so that none is idle while a result travels."""
        if self._client.status != "running" or monotonic() > self._last_answer + SILENCE_SECONDS:
            raise _scheduler_lost()
        if self._last_answer > self._last_worker + GRACE_SECONDS:
            raise ClusterLostError(
                gettext(
                    "The cluster lost all its workers, and none came back. A model may have"
                    " crashed them, or needed more memory than they have: see their logs."
                )
            )
        threads = sum(self._threads.values())
        return threads + threads // 2 + 1

    def submit(self, function: Callable[..., Any], task: tuple[Any, ...]) -> Future[Any]:
        return self._start(self._result(partial(_run, function, task)))

    def _start(self, coroutine: Coroutine[Any, Any, Any]) -> Future[Any]:
        return asyncio.run_coroutine_threadsafe(coroutine, self._client.loop.asyncio_loop)

    async def _watch(self) -> None:
        while self._client.status == "running":
            with suppress(OSError):
                self._threads = await self._client.nthreads()
                self._last_answer = monotonic()
                if self._threads:
                    self._last_worker = self._last_answer
            await asyncio.sleep(POLL_SECONDS)

    async def _result(self, call: Callable[[object], Any]) -> Any:
        """Dask blames every task that a dying worker held, so each of those is tried alone."""
        async with self._alone:
            pass  # nothing starts while another task is tried alone
        with suppress(distributed.KilledWorker):
            return await self._attempt(call)
        async with self._alone:
            while self._sent.total():
                await asyncio.sleep(POLL_SECONDS)
            with suppress(distributed.KilledWorker):
                return await self._attempt(call)
        raise DeadlyTaskError(
            gettext(
                "A fit killed every worker that took it. It may need more memory than a worker has."
            )
        )

    async def _attempt(self, call: Callable[[object], Any]) -> Any:
        if self._client.status != "running":
            raise _scheduler_lost()
        # Left to itself, Dask would keep so few tasks on the workers that already hold the job.
        threads = self._threads
        idlest = min(threads, key=lambda each: self._sent[each] / threads[each], default=None)
        hint = {"workers": [idlest], "allow_other_workers": True} if idlest else {}
        priority = next(self._priorities)  # the most useful work is drawn first
        self._sent[idlest] += 1
        future = self._client.submit(call, self._job, pure=False, priority=priority, **hint)
        try:
            return await future
        except (CancelledError, CommClosedError):
            raise _scheduler_lost() from None
        finally:
            self._sent[idlest] -= 1
            future.release()


def _scheduler_lost() -> ClusterLostError:
    return ClusterLostError(gettext("The Dask scheduler was lost, or it cancelled the work."))


def _run(function: Callable[..., Any], task: tuple[Any, ...], job: object) -> Any:
    one_blas_thread()  # not restored: the worker's other threads rely on it too
    worker = distributed.get_worker()
    own = worker.state.tasks[worker.get_current_task()]
    with suppress(Cancelled), cancellable(lambda: own.state == "cancelled"):
        return function(job, *task)
