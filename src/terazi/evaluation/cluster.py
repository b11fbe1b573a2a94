"""Running tasks on a Dask cluster, through the same executor interface as threads."""

import asyncio
import warnings
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from functools import partial
from importlib import metadata
from typing import Any

from terazi._version import __version__
from terazi.compute.blas import one_blas_thread
from terazi.messages.errors import InputError
from terazi.messages.translation import gettext
from terazi.messages.wording import quote

PATIENCE_SECONDS = 5


@contextmanager
def cluster_submitter(scheduler: Any, job: object) -> Iterator[Callable[..., Future[Any]]]:
    """`scheduler` is an address, or a client, which is then left open."""
    try:
        import cloudpickle
        import distributed
    except ImportError:
        raise InputError(
            gettext("--scheduler needs Dask. Install terazi with its extra [cluster].")
        ) from None
    with ExitStack() as stack:
        client = scheduler
        if isinstance(scheduler, str):
            try:
                with ThreadPoolExecutor(1) as thread:  # a notebook's own event loop is busy
                    thread.submit(asyncio.run, _greet(scheduler)).result()
                client = distributed.Client(
                    scheduler, timeout=PATIENCE_SECONDS, set_as_default=False
                )
            except (OSError, ValueError) as error:
                message = gettext("No Dask scheduler answers at {address}. {error}")
                raise InputError(message.format(address=quote(scheduler), error=error)) from None
            stack.callback(client.close)
        elif not isinstance(scheduler, distributed.Client):
            raise InputError(gettext("scheduler is an address or a distributed.Client."))
        _check_workers(client)
        # As a task's result the job reaches each worker once, and unlike scattered data it is
        # made again if the worker that held it dies.
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Sending large graph")  # not a message
            shared = client.submit(cloudpickle.loads, cloudpickle.dumps(job), pure=False)
        executor = client.get_executor(pure=False)
        stack.callback(executor.shutdown, wait=False)
        try:
            yield lambda function, *task: executor.submit(partial(_run, function, task), shared)
        except (CancelledError, distributed.KilledWorker) as error:
            message = gettext("The cluster lost the work: {error}")
            raise InputError(message.format(error=error)) from None


async def _greet(address: str) -> None:
    """A client would wait for ever on a port that listens but is not Dask's."""
    from distributed.comm.core import connect

    async with asyncio.timeout(PATIENCE_SECONDS):
        await (await connect(address)).close()


def _check_workers(client: Any) -> None:
    try:
        client.wait_for_workers(1, timeout=PATIENCE_SECONDS)
    except TimeoutError:
        raise InputError(
            gettext("The cluster has no workers. Start one with: dask worker ADDRESS")
        ) from None
    for worker, version in client.run(metadata.version, "terazi", on_error="return").items():
        if version == __version__:
            continue
        if isinstance(version, str):
            message = gettext(
                "The worker {worker} has terazi {version}. Install terazi {ours} there."
            )
        else:
            message = gettext("The worker {worker} has no terazi. Install terazi {ours} there.")
        raise InputError(message.format(worker=worker, version=version, ours=__version__))


def _run(function: Callable[..., Any], task: tuple[Any, ...], job: object) -> Any:
    one_blas_thread()  # not restored: the worker's other threads rely on it too
    return function(job, *task)
