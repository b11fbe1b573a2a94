"""What terazi tells a user: errors that stop the work, and notices that do not."""

import math
from dataclasses import dataclass
from numbers import Integral, Real
from typing import Any

from terazi.messages.translation import gettext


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


def first_line(error: object) -> str:
    return str(error).strip().partition("\n")[0]


def whole(name: str, value: Any, least: int) -> int:
    """`name` is that of an argument, which no language changes."""
    if isinstance(value, bool) or not isinstance(value, Integral) or int(value) < least:
        message = gettext("{name} must be a whole number of {least} or more, not {value!r}.")
        raise InputError(message.format(name=name, least=least, value=value))
    return int(value)


def within(name: str, value: Any, low: float, high: float = math.inf) -> float:
    if not isinstance(value, Real) or not low <= float(value) <= high:
        if math.isinf(high):
            message = gettext("{name} must be a number of {low} or more, not {value!r}.")
        else:
            message = gettext("{name} must be a number from {low} to {high}, not {value!r}.")
        raise InputError(message.format(name=name, low=low, high=high, value=value))
    return float(value)
