"""Ending a task whose result is no longer wanted. No thread can be killed, so the task asks."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager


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
