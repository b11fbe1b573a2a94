"""Numbers and equations as the workings of scores write them."""

import math
import textwrap
from collections.abc import Iterable

from terazi.messages.document import number
from terazi.messages.translation import gettext

WIDTH = 100
_MARGIN = "  "


def decimal(value: float) -> str:
    if math.isnan(value):
        return gettext("undefined")
    return number(value, "z.4f").replace("-", "−")


def quantity(value: float) -> str:
    """A count or a cost: whole if it is whole. Weights make fractions of rows."""
    is_tiny = 1e-9 < abs(value) < 0.01
    text = number(value, ".3g") if is_tiny else number(round(value, 4), "z.15g")
    return text.replace("-", "−")


def term(text: str) -> str:
    """A negative number gets brackets, to stand in a sum or product."""
    return f"({text})" if text.startswith("−") else text


def added(terms: Iterable[str], is_cut: bool = False) -> str:
    return " + ".join([*terms, *(["…"] if is_cut else [])])


def equation(name: str, *sides: str) -> list[str]:
    """On one line if it fits, and else with each side under the one before."""
    line = _MARGIN + " = ".join((name, *sides))
    if len(line) <= WIDTH:
        return [line]
    indent = _MARGIN + " " * min(len(name) + 1, 24)
    first, *rest = sides
    lines = folded(f"{name} = {first}", len(indent) + 2)
    if len(rest) > 1 and len(f"{indent}= {rest[-2]} = {rest[-1]}") <= WIDTH:
        rest[-2:] = [" = ".join(rest[-2:])]
    for side in rest:
        lines += folded(f"= {side}", len(indent) + 2, len(indent))
    return lines


def folded(text: str, hanging: int = 4, indent: int = len(_MARGIN)) -> list[str]:
    return textwrap.wrap(
        text,
        WIDTH,
        initial_indent=" " * indent,
        subsequent_indent=" " * hanging,
        break_long_words=False,
        break_on_hyphens=False,
    )
