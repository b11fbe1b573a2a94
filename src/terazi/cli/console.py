"""Results to standard output; warnings and errors to standard error."""

import json
import logging
import sys
import warnings
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import cache, partial
from io import TextIOWrapper
from typing import Any

from terazi.api.result import Reported, Result, warning_line
from terazi.messages.document import Block, plain
from terazi.messages.errors import InputError, Notice, first_line
from terazi.messages.escaping import harmless
from terazi.messages.language import for_people
from terazi.messages.text import PlainText, as_text, wrapped
from terazi.messages.translation import gettext
from terazi.options.charts import ChartFile


def complain(message: str) -> None:
    with for_people():
        shown = wrapped(message, "  ") if sys.stderr.isatty() else harmless(message)
    with suppress(OSError):  # that nobody listens is no reason to drop the work
        print(shown, file=sys.stderr, flush=True)


def _warning_line(warning: object) -> str:
    if isinstance(warning, Notice):
        return warning_line(warning)
    return gettext("Warning: {problem}").format(problem=first_line(warning))


def warn(notices: Iterable[Notice]) -> None:
    for notice in notices:
        complain(_warning_line(notice))


def print_either(facts: dict[str, Any], blocks: list[Block], as_json: bool) -> None:
    print(json.dumps(plain(facts)) if as_json else as_text(blocks), flush=True)


def print_exactly(text: str) -> None:
    """SQL must keep its values exactly, unless it is going to a terminal."""
    if sys.stdout.isatty():
        text = "\n".join(map(harmless, text.split("\n")))
    elif isinstance(sys.stdout, TextIOWrapper) and not isinstance(text, PlainText):
        sys.stdout.reconfigure(encoding="utf-8", errors=sys.stdout.errors)  # it lacks no letter
    print(text)


def show(result: Result, as_json: bool) -> None:
    print(json.dumps(result.to_dict()) if as_json else result._text(), flush=True)
    warn(result.warnings)


def show_and_save(
    result: Result, as_json: bool, *files: tuple[str | None, Callable[[str], None]]
) -> None:
    """Each file is a path, if it was asked for, and what writes it.

    A closed pipe or one bad file loses no other: what failed is raised at the end.
    """
    steps = [partial(show, result, as_json), *(partial(save, path) for path, save in files if path)]
    failures: list[Exception] = []
    for step in steps:
        try:
            step()
        except (OSError, InputError) as failure:
            failures.append(failure)
    if not failures:
        return
    *others, last = failures
    for other in others:
        if not isinstance(other, BrokenPipeError):
            complain(gettext("Error: {problem}").format(problem=other))
    raise last


def chart_writers(
    result: Reported, charts: Iterable[ChartFile]
) -> list[tuple[str, Callable[[str], None]]]:
    """As `show_and_save` takes them."""
    return [(each.path, partial(result._save_chart, each.name)) for each in charts]


class _ToStandardError(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        complain(record.getMessage())


@contextmanager
def showing_log() -> Iterator[None]:
    logger, handler = logging.getLogger("terazi"), _ToStandardError()
    logger.setLevel(logging.INFO)
    logger.addHandler(handler)
    try:
        with warnings.catch_warnings():  # each once, on one line and without its source
            once = cache(complain)
            warnings.simplefilter("always", Notice)
            warnings.showwarning = lambda warning, *_: once(_warning_line(warning))
            yield
    finally:
        logger.removeHandler(handler)
