"""What terazi tells a user: errors that stop the work, and notices that do not."""

import difflib
import math
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from numbers import Integral, Real
from typing import Any


class InputError(ValueError):
    """A mistake in what was given to terazi. The message says what is wrong and what to try."""


@dataclass(unsafe_hash=True)
class Notice(UserWarning):
    """A warning about the data or the result. Its `code` is stable; its wording is not."""

    code: str
    message: str

    def __post_init__(self) -> None:
        self.args = (self.code, self.message)

    def __str__(self) -> str:
        return f"[{self.code}] {self.message}"


def fold(name: str) -> str:
    """The form in which names are compared: no case, no outer spaces, and one kind of i."""
    folded = unicodedata.normalize("NFC", name).strip().casefold()
    return folded.replace("i\u0307", "i").replace("ı", "i")


def find(name: str, names: Sequence[str]) -> int | None:
    """The position of `name`, as spelled or else as its only match whatever the case."""
    if name in names:
        return names.index(name)
    matches = [index for index, other in enumerate(names) if fold(other) == fold(name)]
    return matches[0] if len(matches) == 1 else None


def locate(name: object, names: Sequence[str], problem: str) -> int:
    """Like `find`, but a miss raises "`problem` 'name'." with the likeliest remedy."""
    index = find(str(name), names)
    if index is None:
        raise InputError(f"{problem} {quote(str(name))}. {advice(str(name), names)}")
    return index


def advice(name: str, names: Sequence[str]) -> str:
    spellings = {fold(other): other for other in names}
    close = difflib.get_close_matches(fold(name), spellings, n=1)
    if close:
        return f"Did you mean {quote(spellings[close[0]])}?"
    return f"The choices are {quoted(names, 20)}." if names else "There are none to choose from."


def first_line(error: object) -> str:
    return str(error).strip().partition("\n")[0]


def quote(text: str) -> str:
    """A user's text for a message: in quotes, shortened, and with control codes spelled out."""
    return repr(text if len(text) <= 60 else text[:57] + "...")


def quoted(texts: Iterable[str], most: int = 5) -> str:
    return listing([quote(text) for text in texts], most)


def listing(items: Sequence[str], most: int = 20, last: str = "and") -> str:
    """As in "a, b and c", or "a, b and 7 more"."""
    shown = [*items[:most], f"{len(items) - most:,} more"] if len(items) > most + 1 else items
    return f" {last} ".join(filter(None, [", ".join(shown[:-1]), *shown[-1:]]))


def counted(count: float, noun: str, plural: str = "") -> str:
    return f"1 {noun}" if count == 1 else f"{count:,.10g} {plural or noun + 's'}"


def whole(name: str, value: Any, least: int) -> int:
    if isinstance(value, bool) or not isinstance(value, Integral) or int(value) < least:
        raise InputError(f"{name} must be a whole number of {least} or more, not {value!r}.")
    return int(value)


def within(name: str, value: Any, low: float, high: float = math.inf) -> float:
    if not isinstance(value, Real) or not low <= float(value) <= high:
        limits = f"of {low} or more" if math.isinf(high) else f"from {low} to {high}"
        raise InputError(f"{name} must be a number {limits}, not {value!r}.")
    return float(value)
