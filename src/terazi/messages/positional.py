"""Numbers without a programmer's exponent: 16,000 for 1.6e+04, and 0.000012 for 1.2e-05."""

from decimal import Decimal
from typing import Any

POWERS_WRITTEN_OUT = range(-15, 21)
"""Beyond these, nobody could count the zeros."""

_RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def formatted(value: Any, spec: str) -> str:
    """As `format` gives it, for people to read."""
    text = format(value, spec)
    digits, _, power = text.partition("e")
    if not power:
        return text
    if int(power) not in POWERS_WRITTEN_OUT:
        return times_power_of_ten(digits, int(power))
    return format(Decimal(text), "+,f" if text.startswith("+") else ",f")


def times_power_of_ten(digits: str, power: int) -> str:
    """As a textbook writes a product of many probabilities."""
    return f"{digits}\N{MULTIPLICATION SIGN}10{str(power).translate(_RAISED)}"


def written_out(text: str) -> str:
    """Respell Python's text of a number so that it still reads back as the same number."""
    power = text.partition("e")[2]
    return format(Decimal(text), "f") if power and int(power) in POWERS_WRITTEN_OUT else text
