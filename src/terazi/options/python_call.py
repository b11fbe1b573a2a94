"""The Python call that repeats one whose arrays, splitter or metric no command line can hold."""

import os
import re
from collections.abc import Sized
from dataclasses import is_dataclass
from typing import Any

from terazi.io.files import display_name
from terazi.options.declaration import Option, Options, declared

COLUMN_OPTIONS = ("target", "group", "time", "weight", "by")
"""Each names a column, or holds one."""
LONGEST_NAME = 120


def is_array(value: object) -> bool:
    """Whether an option holds a column's values, and not its name."""
    return isinstance(value, Sized) and not isinstance(value, str | bytes)


def name_in(value: object) -> str | None:
    """What an option names, once any arrays have joined the table."""
    return None if value is None else str(value)


def is_splitter(resampling: object) -> bool:
    return resampling is not None and not isinstance(resampling, str)


def splitter_name(splitter: object) -> str:
    """As it was made, unless that would tell of rows or of addresses in memory."""
    if not hasattr(splitter, "split"):
        return "splits"
    text = " ".join(repr(splitter).split())
    is_plain = len(text) <= LONGEST_NAME and not re.search(r"0x|\[", text)
    return text if is_plain else f"{type(splitter).__name__}(...)"


def function_name(function: Any) -> str:
    """A scikit-learn scorer goes by its function's, with "neg_" if it turns a loss round."""
    if scorer := re.match(r"make_scorer\((\w+)(, greater_is_better=False)?", repr(function)):
        return f"neg_{scorer[1]}" if scorer[2] else scorer[1]
    name = getattr(getattr(function, "func", function), "__name__", "")
    return name if name.isidentifier() else "own_metric"


def needs_python(options: Options) -> bool:
    values = vars(options)
    return (
        any(is_array(values.get(name)) for name in COLUMN_OPTIONS)
        or is_splitter(values.get("resampling"))
        or callable(values.get("metric"))
    )


def python_call(function: str, options: Options) -> str:
    """Arrays, frames and functions stand by name, so that it holds none of the rows."""
    arguments = []
    for each in sorted(declared(type(options)).values(), key=lambda each: not each.argument):
        value = getattr(options, each.name)
        is_set = value is not each.default and not (isinstance(value, list | tuple) and not value)
        if each.repeated and is_set:
            text = _written(each, value)
            arguments.append(text if each.argument else f"{each.name}={text}")
    return f"{function}({', '.join(arguments)})"


def _written(option: Option, value: Any) -> str:
    if option.file:
        if isinstance(value, str | os.PathLike):
            return repr(display_name(value))
        return "X" if option.name == "data" else option.name
    if option.name in COLUMN_OPTIONS and is_array(value):
        return "y" if option.name == "target" else option.name
    if option.name == "resampling" and is_splitter(value):
        return splitter_name(value)
    if callable(value):
        return "scorer" if repr(value).startswith("make_scorer") else function_name(value)
    if isinstance(value, list | tuple):
        return repr([str(each) if option.typed_as else each for each in value])
    return repr(str(value) if is_dataclass(value) else value)
