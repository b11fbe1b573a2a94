"""Ending cleanly on Ctrl-C, SIGTERM or a closed terminal: at once, or with what is done."""

import os
import select
import signal
import socket
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import NoReturn

from terazi.io.drafts import abandon_all
from terazi.messages.translation import gettext

INTERRUPTED = 128 + signal.SIGINT
_ECHO_SECONDS = 0.05
_NAMES = ("SIGINT", "SIGTERM", "SIGHUP")
_CLEAR_LINE_AND_SHOW_CURSOR = "\r\x1b[2K\x1b[?25h"  # a progress bar hides it
_ending = threading.RLock()
_finishers: list[Callable[[], bool]] = []
finishing = threading.Event()
"""Set once a Ctrl-C has been taken as a request to finish with what is done."""


def stop(number: int) -> NoReturn:
    """Nothing is raised, since an import or a library could swallow that, or print it."""
    with _ending:
        abandon_all()
        with suppress(OSError):
            reset = _CLEAR_LINE_AND_SHOW_CURSOR if sys.stderr.isatty() else ""
            for text in (reset, gettext("Stopped."), "\n"):
                os.write(2, text.encode())
        os._exit(128 + number)


@contextmanager
def finishing_on_ctrl_c(finish: Callable[[], bool]) -> Iterator[None]:
    """The first Ctrl-C calls `finish`, from another thread, and stops only if that says False."""
    _finishers.append(finish)
    try:
        yield
    finally:
        with _ending:
            _finishers.remove(finish)


def _handle(number: int, _frame: object) -> None:
    """While a run can finish early, only the listener acts, or each Ctrl-C would count twice."""
    if number != signal.SIGINT or not _finishers:
        stop(number)


def _finish(listener: socket.socket) -> bool:
    """`timeout` and some launchers pass one Ctrl-C on twice, so its echo is dropped."""
    with _ending:
        if not _finishers or finishing.is_set():
            return False
        time.sleep(_ECHO_SECONDS)
        while select.select([listener], [], [], 0)[0]:
            if (number := listener.recv(1)[0]) != signal.SIGINT and number in _heeded():
                stop(number)
        if _finishers[-1]():
            finishing.set()
        return finishing.is_set()


def _heeded() -> list[int]:
    known = (getattr(signal, name) for name in _NAMES if hasattr(signal, name))
    return [each for each in known if signal.getsignal(each) != signal.SIG_IGN]  # as by nohup


def stop_on_signals() -> None:
    """A thread listens too, since Python runs no handler during a kernel or a restarted read."""
    numbers = _heeded()
    for number in numbers:
        signal.signal(number, _handle)
    listener, bell = socket.socketpair()
    bell.setblocking(False)
    signal.set_wakeup_fd(bell.detach())

    def listen() -> None:
        while heard := listener.recv(1):
            if heard[0] in numbers and not (heard[0] == signal.SIGINT and _finish(listener)):
                stop(heard[0])

    def detach_child() -> None:
        signal.set_wakeup_fd(-1)
        for number in numbers:
            signal.signal(number, signal.SIG_DFL)

    threading.Thread(target=listen, daemon=True).start()
    if hasattr(os, "register_at_fork"):  # a library that ends its own workers must not end us
        os.register_at_fork(after_in_child=detach_child)
