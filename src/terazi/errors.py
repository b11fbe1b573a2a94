"""What terazi tells a user: errors that stop the work, and notices that do not."""

import math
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


def first_line(error: object) -> str:
    return str(error).strip().partition("\n")[0]


def whole(name: str, value: Any, least: int) -> int:
    if isinstance(value, bool) or not isinstance(value, Integral) or int(value) < least:
        raise InputError(f"{name} must be a whole number of {least} or more, not {value!r}.")
    return int(value)


def within(name: str, value: Any, low: float, high: float = math.inf) -> float:
    if not isinstance(value, Real) or not low <= float(value) <= high:
        limits = f"of {low} or more" if math.isinf(high) else f"from {low} to {high}"
        raise InputError(f"{name} must be a number {limits}, not {value!r}.")
    return float(value)
