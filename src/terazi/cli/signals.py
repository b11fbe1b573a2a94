"""Ending at once, and cleanly, on Ctrl-C, SIGTERM or a closed terminal."""

import os
import signal
import socket
import sys
import threading
from contextlib import suppress
from typing import NoReturn

from terazi.io.drafts import abandon_all
from terazi.messages.translation import gettext

_NAMES = ("SIGINT", "SIGTERM", "SIGHUP")
_CLEAR_LINE_AND_SHOW_CURSOR = "\r\x1b[2K\x1b[?25h"  # a progress bar hides it
_ending = threading.RLock()


def stop(number: int, _frame: object = None) -> NoReturn:
    """Nothing is raised, since an import or a library could swallow that, or print it."""
    with _ending:
        abandon_all()
        with suppress(OSError):
            reset = _CLEAR_LINE_AND_SHOW_CURSOR if sys.stderr.isatty() else ""
            for text in (reset, gettext("Stopped."), "\n"):
                os.write(2, text.encode())
        os._exit(128 + number)


def stop_on_signals() -> None:
    """A thread listens too, since Python runs no handler during a kernel or a restarted read."""
    known = (getattr(signal, name) for name in _NAMES if hasattr(signal, name))
    numbers = [each for each in known if signal.getsignal(each) != signal.SIG_IGN]  # as by nohup
    for number in numbers:
        signal.signal(number, stop)
    listener, bell = socket.socketpair()
    bell.setblocking(False)
    signal.set_wakeup_fd(bell.detach())

    def listen() -> None:
        while heard := listener.recv(1):
            if heard[0] in numbers:
                stop(heard[0])

    def detach_child() -> None:
        signal.set_wakeup_fd(-1)
        for number in numbers:
            signal.signal(number, signal.SIG_DFL)

    threading.Thread(target=listen, daemon=True).start()
    if hasattr(os, "register_at_fork"):  # a library that ends its own workers must not end us
        os.register_at_fork(after_in_child=detach_child)
