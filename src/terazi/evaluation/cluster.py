"""Reaching a Dask cluster, and checking that it can do the work."""

import asyncio
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager, suppress
from importlib import metadata
from typing import Any

from terazi._version import __version__
from terazi.evaluation.pool import Pool
from terazi.messages.errors import InputError
from terazi.messages.translation import gettext
from terazi.messages.wording import quote

TIMEOUT_SECONDS = 5


@contextmanager
def cluster_pool(scheduler: Any, job: object) -> Iterator[Pool]:
    """`scheduler` is an address, or a client, which is then left open."""
    try:
        import distributed

        from terazi.evaluation.dask_pool import DaskPool
    except ImportError:
        raise InputError(
            gettext("--scheduler needs Dask. Install terazi with its extra [cluster].")
        ) from None
    with ExitStack() as stack:
        client = scheduler
        if isinstance(scheduler, str):
            try:
                with ThreadPoolExecutor(1) as thread:  # a notebook's own event loop is busy
                    thread.submit(asyncio.run, _handshake(scheduler)).result()
                client = distributed.Client(
                    scheduler, timeout=TIMEOUT_SECONDS, set_as_default=False
                )
            except (OSError, ValueError) as error:
                message = gettext("No Dask scheduler answers at {address}. {error}")
                raise InputError(message.format(address=quote(scheduler), error=error)) from None
            stack.callback(_close, client)
        elif not isinstance(scheduler, distributed.Client):
            raise InputError(gettext("scheduler is an address or a distributed.Client."))
        _check_workers(client)
        with closing(DaskPool(client, job)) as pool:
            yield pool


def _close(client: Any) -> None:
    with suppress(OSError):  # a lost scheduler does not answer
        client.close(timeout=1)


async def _handshake(address: str) -> None:
    """A client would wait for ever on a port that listens but is not Dask's."""
    from distributed.comm.core import connect

    async with asyncio.timeout(TIMEOUT_SECONDS):
        await (await connect(address)).close()


def _check_workers(client: Any) -> None:
    try:
        client.wait_for_workers(1, timeout=TIMEOUT_SECONDS)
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
