"""The list of commands, and how each way of ending becomes a message and an exit code."""

import atexit
import errno
import os
import signal
import sys
import threading
from collections.abc import Sequence
from typing import NoReturn

from cyclopts import App, CycloptsError, Parameter

from terazi._version import __version__
from terazi.cli.console import complain, showing_log
from terazi.cli.signals import INTERRUPTED, finishing, stop
from terazi.cli.summaries import SUMMARIES
from terazi.messages.errors import InputError
from terazi.messages.translation import gettext

WRITE_FAULTS = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EIO, errno.EBADF)

app = App(
    name="terazi",
    help=gettext(
        "Find the best classifier for a table, how sure that is, and what its mistakes cost."
    ),
    version=__version__,
    default_parameter=Parameter(
        negative_iterable=(), negative_none=(), json_list=False, json_dict=False, show_default=False
    ),
    help_format="markdown",
    result_action="return_value",
    suppress_keyboard_interrupt=False,
)
for order, (name, summary) in enumerate(SUMMARIES.items()):
    app.command(f"terazi.cli.{name}:{name}", name=name, help=gettext(summary), sort_key=order)


def run(arguments: Sequence[str]) -> int:
    """Carry out one command line and give its exit code."""
    try:
        with showing_log():
            code = app(list(arguments), exit_on_error=False, print_error=False)
        sys.stdout.flush()
    except (InputError, CycloptsError) as error:
        complain(gettext("Error: {problem}").format(problem=error))
        return 2
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:
        return 141
    except OSError as error:
        if error.errno not in WRITE_FAULTS:
            raise
        problem = gettext("Cannot write the output: {reason}.").format(reason=error.strerror)
        complain(gettext("Error: {problem}").format(problem=problem))
        return 2
    return int(code or 0)


def run_and_exit() -> NoReturn:
    for name in ("stdout", "stderr"):
        if getattr(sys, name) is None:  # it was closed before we started
            setattr(sys, name, open(os.devnull, "w"))  # noqa: PTH123, SIM115
        getattr(sys, name).reconfigure(encoding="utf-8", errors="backslashreplace")
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # the rounds already fill the cores
    sys.setswitchinterval(0.0005)  # a thread between two kernels should not wait long for its turn
    code: int | None = None

    @atexit.register  # before the libraries' handlers, so that it runs after them
    def skip_teardown() -> None:
        """Freeing every object and unloading every library would only keep the user waiting."""
        if code is not None and _flushed():
            os._exit(code)

    code = run(sys.argv[1:])
    if code == INTERRUPTED and not finishing.is_set():
        stop(signal.SIGINT)
    if code > 2 or not _flushed() or _has_busy_threads():
        os._exit(code)  # Python would wait for a running kernel, and try a failed stream again
    sys.exit(code)


def _has_busy_threads() -> bool:
    """A fit that was given up runs on to its next checkpoint, and a foreign one has none."""
    return sum(not thread.daemon for thread in threading.enumerate()) > 1


def _flushed() -> bool:
    try:
        sys.stdout.flush()
        sys.stderr.flush()
    except OSError:
        return False
    return True
