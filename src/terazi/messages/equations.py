"""Sums and products of probabilities, written out within a line's width."""

import math
import re
from fractions import Fraction

from rich.cells import cell_len

from terazi.messages.document import number

WIDTH = 100
TIMES = " \N{MULTIPLICATION SIGN} "
MINUS = "\N{MINUS SIGN}"
SIGMA = "\N{GREEK SMALL LETTER SIGMA}"
_BEFORE_A_SIGN = re.compile(f"(?={TIMES}| [=+/] )|(?<=:)(?= )")
_AFTER_A_COMMA = re.compile("(?<=,)(?= )")
_LONGEST_UNBROKEN = 85
_LOG_OF_TINY, _LOG_OF_HUGE = -700, 23


def equation(*sides: str, indent: int = 2) -> list[str]:
    """The sides joined by equals signs, without one that is empty or repeats the one before."""
    kept = [side for side in sides if side]
    kept = [side for side, before in zip(kept, ["", *kept], strict=False) if side != before]
    first, *pieces = (
        piece
        for part in _BEFORE_A_SIGN.split(" = ".join(kept))
        for piece in (_AFTER_A_COMMA.split(part) if len(part) > _LONGEST_UNBROKEN else [part])
    )
    lines = [" " * indent + first]
    for piece in pieces:
        if cell_len(lines[-1] + piece) > WIDTH:
            lines.append(" " * (indent + 3))
        lines[-1] += piece
    return lines


def decimal(value: float) -> str:
    """Four decimals, or four digits of a small number, without zeros at the end."""
    value *= 1 + 4e-15  # so that 0.046875 rounds up, as it does on paper
    return number(value, "z.4g") if abs(value) < 0.1 else number(round(value, 4), ".14g")


def decimal_from_log(log: float) -> str:
    """Also for a product that is too small or too large for a float."""
    if -math.inf < log < _LOG_OF_TINY or log > _LOG_OF_HUGE:
        exponent, rest = divmod(log / math.log(10), 1)
        return f"{decimal(10**rest)}e{exponent:.0f}"
    return decimal(math.exp(log))


def as_fraction(value: float, largest_denominator: int) -> Fraction | None:
    """The fraction that `value` is but for a float's rounding, if there is one."""
    fraction = Fraction(value).limit_denominator(largest_denominator)
    return fraction if math.isclose(fraction, value, rel_tol=1e-14) else None
