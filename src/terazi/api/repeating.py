"""The command line that repeats a call, for the end of a report."""

import os
import shlex
from collections.abc import Iterable, Mapping
from typing import Any

from terazi.io.files import display_name

_SINGULARS = {"models": "model", "costs": "cost", "scores": "score"}


def command_line(command: str, tables: Iterable[object], options: Mapping[str, Any]) -> str:
    """A frame, which has no name, stands as TABLE."""
    words = ["terazi", command, *map(_file_word, tables)]
    for name, given in options.items():
        if given is not None:
            words += _option_words(name, given)
    return shlex.join(words)


def _option_words(name: str, given: Any) -> list[str]:
    flag = "--" + _SINGULARS.get(name, name).replace("_", "-")
    if name == "header":
        return [flag if given else "--no-header"]
    if isinstance(given, bool) and name != "positive":
        return [flag] if given else []
    if name in ("test", "cost_file"):
        return [flag, _file_word(given)]
    if isinstance(given, Mapping):
        given = [f"{actual} as {predicted}={cost}" for (actual, predicted), cost in given.items()]
    values = given if isinstance(given, list | tuple | set) else [given]
    return [word for value in values for word in (flag, str(value))]


def _file_word(table: object) -> str:
    return display_name(table) if isinstance(table, str | os.PathLike) else "TABLE"
