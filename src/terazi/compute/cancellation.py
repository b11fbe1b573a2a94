"""Ending a task whose result is no longer wanted. No thread can be killed, so the task asks."""

import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from typing import TypeVar

Result = TypeVar("Result")


class Cancelled(BaseException):
    """Not an `Exception`, so that nothing takes it for a model's failure and carries on."""


class _ThisThread(threading.local):
    is_cancelled: Callable[[], bool] | None = None


_this_thread = _ThisThread()


@contextmanager
def cancellable(is_cancelled: Callable[[], bool]) -> Iterator[None]:
    """Within it, this thread's `checkpoint` raises `Cancelled` once `is_cancelled` says so."""
    outer, _this_thread.is_cancelled = _this_thread.is_cancelled, is_cancelled
    try:
        yield
    finally:
        _this_thread.is_cancelled = outer


def checkpoint() -> None:
    """Every call of a learner's kernel passes one. A long loop without any needs its own."""
    is_cancelled = _this_thread.is_cancelled
    if is_cancelled is not None and is_cancelled():
        raise Cancelled


@contextmanager
def in_background(work: Callable[[], Result]) -> Iterator[Future[Result]]:
    """Do `work` on another thread. Leaving the block cancels it, and waits until it has ended."""
    is_left = threading.Event()

    def until_left() -> Result:
        with cancellable(is_left.is_set):
            return work()

    with ThreadPoolExecutor(1) as thread:
        try:
            yield thread.submit(until_left)
        finally:
            is_left.set()
