"""The names of a network's inputs and units, and the lines of its forward pass."""

from collections.abc import Sequence

from terazi.compute.arrays import Floats
from terazi.data.schema import Schema
from terazi.learners.neural.encoding import Encoding
from terazi.messages.abridging import Extent, dots
from terazi.messages.equations import decimal, equation, operand, sum_of_products
from terazi.messages.message import retold
from terazi.messages.translation import gettext

MOST_UNITS = 6
SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


def unit_names(widths: Sequence[int], classes: Sequence[str]) -> list[list[str]]:
    """For each layer of units. Hidden ones are numbered straight through."""
    names, count = [], 0
    for width in widths[:-1]:
        names.append([f"h{count + unit + 1}".translate(SUBSCRIPTS) for unit in range(width)])
        count += width
    return [*names, ["o"] if widths[-1] == 1 else [f"o({label})" for label in classes]]


def forward_lines(
    layer: Floats,
    below: Floats,
    outputs: Floats,
    names: Sequence[str],
    activation: str | None,
    extent: Extent,
) -> list[str]:
    """`layer` is [inputs and then the bias, unit]. Without an `activation`, only the sums."""
    lines, shown = [], extent.first(names, MOST_UNITS)
    for name, weights, output in zip(shown, layer.T, outputs, strict=False):
        total = weights[:-1] @ below + weights[-1]
        put_in = f"{sum_of_products(weights[:-1], below, extent)} + {operand(weights[-1])}"
        lines += equation(f"net({name})", put_in, decimal(total))
        if activation:
            lines += equation(name, _activated(total, activation), decimal(output))
    return lines + dots(len(shown), len(names))


def _activated(total: float, activation: str) -> str:
    if activation == "sigmoid":
        return f"1 / (1 + e^{operand(-total)})"
    return f"max(0; {decimal(total)})" if activation == "relu" else f"tanh({decimal(total)})"


def flag_names(
    encoding: Encoding, schema: Schema, common_codes: list[list[int]] | None = None
) -> list[str]:
    """In the order of their weights. With `common_codes`, a column's other levels share a flag."""
    blank, known = gettext("{column} is blank"), gettext("{column} is known")
    names = []
    for index, column in enumerate(schema.nominal):
        own = [
            blank.format(column=column.name),
            *(f"{column.name}={retold(x)}" for x in column.levels),
        ]
        if common_codes is not None:
            rare = gettext("{column} is rare").format(column=column.name)
            own = [rare, *(own[code + 1] for code in common_codes[index])]
        names += own
    for index in encoding.with_blanks:
        names += [each.format(column=schema.numeric[index].name) for each in (blank, known)]
    return names
