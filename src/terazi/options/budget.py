"""A budget: how many of a table's rows can be acted on."""

import math
import re
from dataclasses import dataclass
from numbers import Integral
from typing import Any

from terazi.messages.errors import InputError
from terazi.messages.translation import N_, gettext
from terazi.options.declaration import DECIDING, Options, option


@dataclass(frozen=True)
class Budget:
    """So many rows or, if it `is_percentage`, so many in every hundred."""

    size: float
    is_percentage: bool = False

    def rows_of(self, total: int) -> int:
        """A share is rounded down, since a budget is a limit, but never to no row at all."""
        wanted = self.size * total / 100 if self.is_percentage else self.size
        return min(max(math.floor(wanted + 1e-9), 1), total)

    def __str__(self) -> str:
        return f"{self.size:g}%" if self.is_percentage else str(int(self.size))


def as_budget(name: str, value: Any) -> Budget:
    if isinstance(value, Budget):
        return value
    text = str(value).strip() if isinstance(value, str | Integral) else ""
    if re.fullmatch(r"[0-9]{1,15}", text) and int(text):
        return Budget(int(text))
    # Turkish puts the sign first. Three digits after a comma could be thousands.
    number = r"([0-9]*\.?[0-9]+|[0-9]+,[0-9]{1,2})"
    if found := re.fullmatch(rf"{number}\s*%|%\s*{number}", text):
        percentage = float((found[1] or found[2]).replace(",", "."))
        if 0 < percentage <= 100:
            return Budget(percentage, is_percentage=True)
    message = gettext(
        "{name} must be a number of rows, such as 500, or a share of them, such as 10%,"
        " not {value!r}."
    )
    raise InputError(message.format(name=name, value=value))


@dataclass(frozen=True, kw_only=True)
class TopOption(Options):
    heading = DECIDING

    top: int | str | Budget | None = option(
        None,
        N_("Only so many of the table's rows can be acted on: 500, or 10%."),
        check=as_budget,
        typed_as=str | None,
    )

    @property
    def budget(self) -> Budget | None:
        return None if self.top is None else as_budget("top", self.top)
