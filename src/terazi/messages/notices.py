"""Handing the notices that data carries to a Python caller."""

import inspect
import warnings
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from terazi.messages.errors import Notice
from terazi.messages.language import for_people

_collected: ContextVar[list[Notice] | None] = ContextVar("notices", default=None)


@contextmanager
def collected_notices() -> Iterator[list[Notice]]:
    """Those that this thread would raise meanwhile. `catch_warnings` would take every thread's."""
    notices: list[Notice] = []
    token = _collected.set(notices)
    try:
        yield notices
    finally:
        _collected.reset(token)


def warn(notices: Iterable[Notice]) -> None:
    """Each is raised at the line that called into terazi."""
    if (collected := _collected.get()) is not None:
        collected.extend(notices)
        return
    level, frame = 1, inspect.currentframe()
    while frame and frame.f_globals.get("__name__", "").partition(".")[0] == "terazi":
        level, frame = level + 1, frame.f_back
    with for_people():
        for notice in notices:
            warnings.warn(notice, stacklevel=level)
