"""Dask's own commands, each in a process of its own."""

import multiprocessing
import os
import sys
import time
from importlib import import_module

LIBRARIES = ["distributed", "numba", "pandas", "scipy.optimize", "scipy.stats", "sklearn.base"]
"""Imported once for all, which is most of a start. Each process still imports terazi for itself."""
SETTINGS = {
    "distributed.scheduler.allowed-failures": 0,
    "distributed.worker.profile.enabled": False,
}


def start(role, *arguments):
    """As `dask scheduler ARGUMENTS` or `dask worker ARGUMENTS`."""
    context = multiprocessing.get_context("spawn" if sys.platform == "win32" else "forkserver")
    context.set_forkserver_preload(LIBRARIES)
    process = context.Process(target=_serve, args=(role, list(map(str, arguments))))
    process.start()
    return process


def _serve(role, arguments):
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stderr.fileno())
    import_module("dask.config").set(SETTINGS)
    import_module(f"distributed.cli.dask_{role}").main(arguments)


def process_id(_job):
    time.sleep(0.05)
    return os.getpid()


def busy_threads(dask_worker):
    return len(dask_worker.active_threads)
