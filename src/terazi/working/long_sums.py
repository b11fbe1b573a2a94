"""Sums of many terms, with their numbers put in, on lines that fit."""

from collections.abc import Sequence

from terazi.compute.arrays import Floats
from terazi.messages.abridging import Extent
from terazi.messages.document import Block, number
from terazi.messages.translation import gettext

WIDTH = 100
MOST_TERMS = 8
NOISE = 1e-9
LEFT_OUT = "…"


def short(value: float) -> str:
    """Four decimals without their last zeros, or four digits of a number too small for that."""
    if NOISE < abs(value) < 0.001:
        return number(value, ".4g")
    return number(round(float(value), 4), "z.12g")


def factor(value: float) -> str:
    """To follow a sign."""
    text = short(value)
    return f"({text})" if text.startswith("-") else text


def products(weights: Floats, values: Floats, extent: Extent) -> list[str]:
    count = extent.count(len(weights), MOST_TERMS)
    pairs = zip(weights[:count], values, strict=False)
    terms = [f"{factor(weight)}×{factor(value)}" for weight, value in pairs]
    return terms + [LEFT_OUT] * (count < len(weights))


def abridged(terms: Sequence[str], extent: Extent) -> list[str]:
    shown = extent.first(terms, MOST_TERMS)
    return [*shown, *[LEFT_OUT] * (len(shown) < len(terms))]


def summation(start: str, terms: Sequence[str], end: str) -> list[str]:
    """`start`, the terms with plus signs between, and `end`. Lines break only between terms."""
    first, *others = terms or ["0"]
    pieces = [start + first, *(f"+ {term}" for term in others)]
    pieces[-1] += end
    lines = pieces[:1]
    for piece in pieces[1:]:
        if len(lines[-1]) + len(piece) < WIDTH:
            lines[-1] += f" {piece}"
        else:
            lines.append(f"      {piece}")
    return lines


def dots_note(is_cut: bool) -> list[Block]:
    message = gettext("The dots stand for more of the same. Add --all-steps to see the rest.")
    return [message] if is_cut else []


def has_dots(lines: Sequence[str]) -> bool:
    return any(LEFT_OUT in line for line in lines)
