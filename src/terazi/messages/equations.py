"""The one notation of every working: how a number is rounded, and how a long line is folded."""

import math
import re
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import groupby

from rich.cells import cell_len

from terazi.messages.abridging import Extent, ended
from terazi.messages.document import Lines, number
from terazi.messages.escaping import harmless
from terazi.messages.positional import times_power_of_ten
from terazi.messages.text import PAGE_WIDTH
from terazi.messages.translation import gettext

NOISE = 1e-9
"""What floating point leaves of a difference that is 0 on paper."""
SMALL = 0.01
MOST_TERMS = 8
HANGING_INDENT = 4
_LOG_OF_TINY, _LOG_OF_HUGE = -700, 23
_OUTSIDE_BRACKETS = r"(?![^()]{0,60}\))"
_BEFORE_SIGNS = [re.compile(f"(?= [{signs}] ){_OUTSIDE_BRACKETS}") for signs in ("=", "+−", "×/")]
_AFTER_A_COLON = re.compile("(?<=:)(?= )")
_BEFORE_A_SPACE = re.compile("(?= )")


def significant(value: float) -> str:
    """Four decimals, or four digits of a small number, without zeros at the end."""
    value = float(value) * (1 + 4e-15)  # so that 0.09375 rounds up, as it does on paper
    return written(value, "z.4g") if abs(value) < SMALL else written(round(value, 4), ".14g")


def decimal(value: float) -> str:
    """As `significant`, for a number that may have come from a subtraction."""
    return significant(0 if abs(value) < NOISE else value)


def padded(value: float) -> str:
    """With all four decimals, so that a grid's column lines up."""
    return decimal(value) if NOISE < abs(value) < 0.0001 else written(value, "z.4f")


def written(value: float, spec: str) -> str:
    """As `format` gives it, with the board's signs for minus and infinity."""
    if math.isnan(value):
        return gettext("undefined")
    text = number(value, spec).replace("inf", "∞")
    return f"−{text[1:]}" if text.startswith("-") else text


def decimal_from_log(log: float) -> str:
    """Also for a product that is too small or too large for a float."""
    if -math.inf < log < _LOG_OF_TINY or log > _LOG_OF_HUGE:
        exponent, rest = divmod(log / math.log(10), 1)
        return times_power_of_ten(significant(10**rest), int(exponent))
    return significant(math.exp(log))


def operand(value: float) -> str:
    """To follow a sign, so a negative number gets brackets."""
    text = decimal(value)
    return f"({text})" if text.startswith("−") else text


def fraction(part: float, whole: float) -> str:
    return f"{decimal(part)}/{decimal(whole)}"


def as_fraction(value: float, largest_denominator: int) -> Fraction | None:
    """The fraction that `value` is but for a float's rounding, if there is one."""
    nearest = Fraction(value).limit_denominator(largest_denominator)
    return nearest if math.isclose(nearest, value, rel_tol=1e-14) else None


def added(terms: Sequence[str], most: int | None = None, sign: str = "+") -> str:
    """With dots for the terms after the first `most`."""
    return f" {sign} ".join(ended(terms[:most], len(terms))) or "0"


def short_sum(terms: Sequence[str], extent: Extent) -> str:
    return added(terms, extent.count(len(terms), MOST_TERMS))


def sum_of_products(weights: Iterable[float], values: Iterable[float], extent: Extent) -> str:
    pairs = list(zip(weights, values, strict=True))
    shown = extent.first(pairs, MOST_TERMS)
    return added(ended([f"{operand(w)} × {operand(x)}" for w, x in shown], len(pairs)))


def equation(*sides: str, indent: int = 2) -> list[str]:
    """The sides joined by equals signs, without one that is empty or repeats the one before."""
    return folded(" = ".join(side for side, _ in groupby(filter(None, sides))), indent)


def under(heading: str, lines: Iterable[str]) -> Lines:
    return Lines([*folded(heading, 0), *(part for line in lines for part in folded(line))])


def folded(line: str, indent: int = 2) -> list[str]:
    """Within the page. A sentence breaks at any space, and a formula before its weakest sign."""
    is_sentence = line.endswith((".", ":"))
    breaks = [_BEFORE_A_SPACE] if is_sentence else [_AFTER_A_COLON, *_BEFORE_SIGNS, _BEFORE_A_SPACE]
    margin = indent + HANGING_INDENT - 1  # each later piece brings a space of its own
    first, *others = _pieces(harmless(line), PAGE_WIDTH - margin, breaks)
    lines = [" " * indent + first]
    for piece in others:
        if cell_len(lines[-1] + piece) > PAGE_WIDTH:
            lines.append(" " * margin)
        lines[-1] += piece
    return lines


def _pieces(text: str, room: int, breaks: Sequence[re.Pattern[str]]) -> Iterator[str]:
    """Each fits the `room`, unless it is a single word."""
    if not breaks or cell_len(text) <= room:
        yield text
        return
    for part in breaks[0].split(text):
        yield from _pieces(part, room, breaks[1:])
