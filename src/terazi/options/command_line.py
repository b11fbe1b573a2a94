"""The command line that repeats a call, for the end of a report."""

import os
import shlex
from collections.abc import Mapping
from typing import Any

from terazi.io.files import display_name
from terazi.options.declaration import Option, Options, declared
from terazi.options.python_call import needs_python, python_call


def command_line(command: str, options: Options) -> str:
    """Files go by their names alone, and a frame, which has none, stands as TABLE.

    A call that no command line can hold is written in Python.
    """
    if needs_python(options):
        return python_call("model.check" if command == "check" else f"terazi.{command}", options)
    words = ["terazi", command]
    for each in sorted(declared(type(options)).values(), key=lambda each: not each.argument):
        value = getattr(options, each.name)
        if each.repeated and not each.python_only and value is not None:
            words += _words(each, value)
    return shlex.join(words)


def _words(option: Option, value: Any) -> list[str]:
    flag = option.spelling
    if option.hint is bool:
        return [flag] if value else []
    if option.hint == bool | None:
        return [flag if value else flag.replace("--", "--no-")]
    texts = _texts(option, value)
    if option.argument:
        return texts
    # Standing apart, a value that starts with a hyphen would be taken for a flag.
    pairs = ([f"{flag}={text}"] if text.startswith("-") else [flag, text] for text in texts)
    return [word for pair in pairs for word in pair]


def _texts(option: Option, value: Any) -> list[str]:
    if option.file:
        files = value if isinstance(value, tuple) else [value]
        return [
            display_name(each) if isinstance(each, str | os.PathLike) else "TABLE" for each in files
        ]
    if isinstance(value, Mapping):
        return [
            f"{actual} as {predicted}={cost}"  # not a message
            for (actual, predicted), cost in value.items()
        ]
    return [str(each) for each in (value if isinstance(value, list | tuple | set) else [value])]
