"""The forms in which `--ordinal` may be given."""

from collections.abc import Iterable, Mapping, Sequence, Set
from dataclasses import dataclass
from typing import Any

from terazi.messages.errors import InputError
from terazi.messages.translation import gettext
from terazi.messages.wording import quote


@dataclass(frozen=True)
class Order:
    """One column's levels, lowest first. It prints as it would be typed."""

    column: str
    levels: tuple[object, ...]

    def __str__(self) -> str:
        return f"{self.column}={'<'.join(map(str, self.levels))}"


Orders = Mapping[str, Iterable[object]] | Sequence[str | Order] | str


def orders(_name: str, value: Any) -> tuple[str | Order, ...]:
    """Typed orders stay text: only the table can show where a name or a level ends."""
    if isinstance(value, Mapping):
        return tuple(_order(str(column), levels) for column, levels in value.items())
    if isinstance(value, str) or not isinstance(value, Iterable):
        return () if value is None else (str(value),)
    return tuple(each if isinstance(each, Order) else str(each) for each in value)


def _order(column: str, levels: Any) -> str | Order:
    if isinstance(levels, str):
        return f"{column}={levels}"
    if isinstance(levels, Set | Mapping) or not isinstance(levels, Iterable):
        message = gettext("Give the levels of {column} as a list, lowest first.")
        raise InputError(message.format(column=quote(column)))
    return Order(column, tuple(levels))
