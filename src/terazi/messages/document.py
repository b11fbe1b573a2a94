"""Things to show, as plain data. `text` renders them for a terminal, and `report` for a page."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from terazi.messages.message import Message, english, retellable
from terazi.messages.number_marks import localised
from terazi.messages.positional import formatted, written_out
from terazi.messages.translation import gettext


@dataclass(frozen=True)
class Grid:
    """A table whose first `labels` columns are names and whose others are figures."""

    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    caption: str = ""
    labels: int = 1


@dataclass(frozen=True)
class Lines:
    """Lines whose breaks and indentation matter, such as a tree or rules."""

    lines: Sequence[str]


@dataclass(frozen=True)
class Diagram:
    """`nodes` are (lines of text, a colour's number or None); `edges` are (from, to, text)."""

    nodes: Mapping[int, tuple[list[str], int | None]]
    edges: Sequence[tuple[int, int, str]]
    sideways: bool = True


Block = str | Grid | Lines
"""A string is a paragraph."""


@retellable
def number(value: float, spec: str = "g") -> str:
    """As `format` gives it, without an exponent, in the language's marks: 82.0% or %82,0."""
    return localised(formatted(value, spec))


@retellable
def figure(value: float, digits: int = 3) -> str:
    """A measured figure, rounded for reading."""
    if math.isnan(value):
        return gettext("n/a")
    return localised(f"{value:,.0f}" if abs(value) >= 1000 else f"{value:z.{digits}f}")


@retellable
def amount(value: float) -> str:
    """A count of rows, which weights and blanks can make fractional."""
    return localised(f"{value:,.2f}".rstrip("0").rstrip("."))


def exact(value: float) -> str:
    """The shortest spelling that reads back as the same number. It is the same in any language."""
    return repr(float(value)).removesuffix(".0")


@retellable
def in_full(value: float) -> str:
    """With the digits of `exact`, in the language's marks: for a cost or a share that was given."""
    return localised(written_out(exact(value)))


def plain(value: Any) -> Any:
    """Only what JSON has: lists for arrays, None for an undefined figure, and English."""
    if isinstance(value, Message):
        return english(value)
    if hasattr(value, "tolist"):
        return plain(value.tolist())
    if isinstance(value, dict):
        return {plain(key): plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [plain(item) for item in value]
    return None if isinstance(value, float) and not math.isfinite(value) else value
