"""The command line. Each command parses, calls the library and prints.

A command's module is imported only when it is asked for, and imports the library inside its body,
so that start-up and `--help` stay quick.
"""

import gc
import os
import sys
from collections.abc import Sequence
from typing import NoReturn

from cyclopts import App, CycloptsError, Parameter

from terazi._version import __version__
from terazi.cli.console import complain, showing_log
from terazi.cli.summaries import SUMMARIES
from terazi.messages.errors import InputError
from terazi.messages.translation import gettext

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
        complain(gettext("Stopped."))
        return 130
    except BrokenPipeError:
        return 141
    return int(code or 0)


def main() -> NoReturn:
    for stream in (sys.stdout, sys.stderr):
        stream.reconfigure(encoding="utf-8", errors="backslashreplace")  # type: ignore[union-attr]
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # the rounds already fill the cores
    # Imports make a great many objects that all stay; searching them for garbage is wasted time.
    gc.set_threshold(200_000)
    sys.setswitchinterval(0.0005)  # a thread between two kernels should not wait long for its turn
    code = run(sys.argv[1:])
    if code > 2:
        os._exit(code)  # a running kernel cannot be interrupted, and Python would wait for it
    gc.freeze()
    sys.exit(code)
