"""What terazi tells a user: errors that stop the work, and notices that do not."""

import math
from dataclasses import dataclass
from numbers import Integral, Real
from typing import Any

from terazi.messages.message import retellable, retold
from terazi.messages.translation import gettext


class InputError(ValueError):
    """A mistake in what was given to terazi. The message says what is wrong and what to try."""

    def __str__(self) -> str:
        return str(retold(self.args[0])) if len(self.args) == 1 else super().__str__()


class _InLanguageInForce:
    """A dataclass's field for a message, which is said anew whenever it is read."""

    def __get__(self, owner: object, _kind: type) -> str:
        if owner is None:
            raise AttributeError("message")  # so the field has no default
        return str(retold(vars(owner)["message"]))

    def __set__(self, owner: object, message: str) -> None:
        vars(owner)["message"] = message


@dataclass(unsafe_hash=True)
class Notice(UserWarning):
    """A warning about the data or the result. Its `code` is stable; its wording is not."""

    code: str
    message: str = _InLanguageInForce()  # type: ignore[assignment]

    def __post_init__(self) -> None:
        self.args = (self.code, self.message)

    def __str__(self) -> str:
        return f"[{self.code}] {self.message}"


def first_line(error: object) -> str:
    return _first_line(str(error))


@retellable
def _first_line(text: str) -> str:
    return text.strip().partition("\n")[0]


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
