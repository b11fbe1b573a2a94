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
from terazi.cli.help_pages import TranslatedHelp
from terazi.cli.language_option import split_language
from terazi.cli.signals import INTERRUPTED, finishing, stop
from terazi.cli.streams import prepare_streams
from terazi.cli.summaries import SUMMARIES
from terazi.messages.errors import InputError
from terazi.messages.language import in_english, translating_everywhere
from terazi.messages.system_errors import system_reason
from terazi.messages.translation import N_, gettext

WRITE_FAULTS = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EIO, errno.EBADF)

app = App(
    name="terazi",
    help=N_("Find the best classifier for a table, how sure that is, and what its mistakes cost."),
    version=__version__,
    default_parameter=Parameter(
        negative_iterable=(), negative_none=(), json_list=False, json_dict=False, show_default=False
    ),
    help_format="plaintext",
    help_formatter=TranslatedHelp(),
    result_action="return_value",
    suppress_keyboard_interrupt=False,
)
for order, (name, summary) in enumerate(SUMMARIES.items()):
    app.command(f"terazi.cli.{name}:{name}", name=name, help=summary, sort_key=order)


def run(arguments: Sequence[str]) -> int:
    """Carry out one command line and give its exit code."""
    try:
        chosen, others = split_language(arguments)
    except InputError as error:
        with in_english():
            return _refuse(str(error))
    with translating_everywhere(chosen):
        return _carry_out(others)


def _carry_out(arguments: list[str]) -> int:
    try:
        with showing_log():
            code = app(arguments, exit_on_error=False, print_error=False)
        sys.stdout.flush()
    except InputError as error:
        return _refuse(str(error))
    except CycloptsError as error:
        from terazi.cli.parse_errors import parse_problem

        return _refuse(parse_problem(error))
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:
        return 141
    except OSError as error:
        if error.errno not in WRITE_FAULTS:
            raise
        message = gettext("Cannot write the output: {reason}.")
        return _refuse(message.format(reason=system_reason(error)))
    return int(code or 0)


def _refuse(problem: str) -> int:
    complain(gettext("Error: {problem}").format(problem=problem))
    return 2


def run_and_exit() -> NoReturn:
    prepare_streams()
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
