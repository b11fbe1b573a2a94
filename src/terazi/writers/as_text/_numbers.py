"""Figures with as many digits as a reader needs to work with them."""

import math

from terazi.data.schema import Column
from terazi.messages.document import number

MOST_DECIMALS = 15


def with_digits_of(value: float, size: float, digits: int) -> str:
    """To the decimals that give `size` so many digits."""
    decimals = digits - 1 - math.floor(math.log10(size)) if size > 0 else digits
    if decimals > MOST_DECIMALS or abs(value) > 10.0**MOST_DECIMALS:
        return number(value, f".{digits + 2}g")
    return number(value, f"z,.{max(decimals, 0)}f")


def measured(column: Column, value: float, spread: float) -> str:
    """A place on a column's scale, such as its mean."""
    if column.kind == "date":
        return column.spell(round(value * 24) / 24 if spread < 10 else round(value))
    return with_digits_of(value, spread, 4)
