"""The checks that options declare."""

import math
from numbers import Real
from typing import Any, NoReturn

from terazi.messages.errors import InputError, whole, within
from terazi.messages.translation import gettext
from terazi.messages.wording import alternatives, sentences
from terazi.options.declaration import Check


def whole_number(least: int) -> Check:
    return lambda name, value: whole(name, value, least)


def number(low: float, high: float = math.inf) -> Check:
    return lambda name, value: within(name, value, low, high)


def seconds(name: str, value: Any) -> float:
    if isinstance(value, bool) or not isinstance(value, Real) or not 0 < float(value) < math.inf:
        message = gettext("{name} must be a number of seconds above 0, not {value!r}.")
        raise InputError(message.format(name=name, value=value))
    return float(value)


def one_of(*choices: str) -> Check:
    def check(name: str, value: Any) -> Any:
        if value not in choices:
            message = gettext("{name} must be {choices}, not {value!r}.")
            allowed = alternatives([repr(choice) for choice in choices])
            raise InputError(message.format(name=name, choices=allowed, value=value))
        return value

    return check


def names(_name: str, value: Any) -> tuple[str, ...]:
    return tuple(map(str, _as_tuple(value)))


def line_numbers(name: str, value: Any) -> tuple[int, ...]:
    return tuple(whole(name, line, 1) for line in _as_tuple(value))


def _as_tuple(value: Any) -> tuple[Any, ...]:
    """In Python, one value may stand for a list of one."""
    if value is None:
        return ()
    is_one = isinstance(value, str) or not hasattr(value, "__iter__")
    return (value,) if is_one else tuple(value)


def refuse_together(first: str, second: str, reason: str) -> NoReturn:
    """`first` and `second` are spelled as on a command line, and `reason` is a whole sentence."""
    problem = gettext("{first} cannot be combined with {second}.")
    raise InputError(sentences(problem.format(first=first, second=second), reason))
