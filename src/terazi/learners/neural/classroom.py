"""What the classroom forms of the perceptron and of backpropagation share: the inputs as they
stand in the file, and the starting weights that the user gives.
"""

import re
from dataclasses import dataclass
from itertools import pairwise
from typing import Annotated

import numpy as np
from msgspec import Meta

from terazi.compute.arrays import Floats, Ints, Longs, offsets
from terazi.data.schema import Schema
from terazi.data.table import Table
from terazi.messages.errors import InputError
from terazi.messages.translation import N_, gettext
from terazi.messages.wording import listing, quote, sentences

LARGEST_WEIGHT = 1e12
MOST_CELLS = 5 * 10**7
RANDOM_REACH = 0.5

Start = Annotated[
    str | float | list[float],
    Meta(
        description=N_(
            "The setting {setting} of {model} must be zeros, random, or weights such as"
            " 0.3:0.3:-0.4, not {value}."
        )
    ),
]


@dataclass(frozen=True, eq=False)
class PlainInputs:
    """In the file's order: each number, and a 0 or 1 for each level.

    `places` has each one's place among an `Encoding`'s numbers and flags, of which there are
    `n_places`. A blank level turns on no input.
    """

    names: list[str]
    places: Longs
    n_places: int

    @classmethod
    def of(cls, schema: Schema) -> "PlainInputs":
        starts = len(schema.numeric) + offsets([count + 1 for count in schema.level_counts])
        found = {each.name: {each.name: place} for place, each in enumerate(schema.numeric)}
        for column, blank in zip(schema.nominal, starts[:-1].tolist(), strict=True):
            levels = enumerate(column.levels, blank + 1)
            found[column.name] = {f"{column.name}={level}": place for place, level in levels}
        pairs = [pair for column in schema.used for pair in found.get(column.name, {}).items()]
        places = np.array([place for _, place in pairs], dtype=np.int64)
        return cls([name for name, _ in pairs], places, int(starts[-1]))

    def values(self, table: Table, rows: Ints, blanks: Floats) -> Floats:
        """[row, input]. `blanks` has what stands for a blank in each numeric column."""
        if len(rows) * self.n_places > MOST_CELLS:
            message = gettext("With start, rows times inputs are limited to {limit:,}.")
            raise InputError(message.format(limit=MOST_CELLS))
        numbers = table.numbers.take(rows, axis=1).T
        flags = [
            codes[rows, None] == np.arange(-1, count)
            for codes, count in zip(table.codes, table.schema.level_counts, strict=True)
        ]
        whole = np.hstack([np.where(np.isnan(numbers), blanks, numbers), *flags])
        return np.ascontiguousarray(whole[:, self.places])

    def spread(self, weights: Floats) -> Floats:
        """Weights [input, unit] in the order of an `Encoding`."""
        spread = np.zeros((self.n_places, weights.shape[1]))
        spread[self.places] = weights
        return spread


def output_classes(schema: Schema) -> tuple[str, ...]:
    """The class for which each output unit's target is 1. Two classes need only one unit."""
    return schema.classes[1:] if len(schema.classes) == 2 else schema.classes


def starting_layers(
    start: Start, sizes: list[int], order: str, random: np.random.Generator
) -> list[Floats]:
    """Each is [inputs and then the bias or threshold, unit]. `order` tells how they are typed."""
    counts = [(inputs + 1) * units for inputs, units in pairwise(sizes)]
    if sum(counts) > MOST_CELLS:
        message = gettext("The network would have more weights than the limit of {limit:,}.")
        raise InputError(message.format(limit=MOST_CELLS))
    word = str(start).lower()
    if word == "zeros":
        flat = np.zeros(sum(counts))
    elif word == "random":  # short enough to copy to paper
        flat = random.uniform(-RANDOM_REACH, RANDOM_REACH, sum(counts)).round(2)
    else:
        flat = np.array([_weight(each) for each in re.findall(r"[^\s:;,()\[\]]+", word)])
    if len(flat) != sum(counts):
        problem = gettext("The setting start needs {needed:,} numbers here, and has {given:,}.")
        other_ways = gettext("Put colons between them, or give start=zeros or start=random.")
        raise InputError(
            sentences(problem.format(needed=sum(counts), given=len(flat)), order, other_ways)
        )
    parts = np.split(flat, offsets(counts)[1:-1])
    return [part.reshape(units, -1).T.copy() for part, units in zip(parts, sizes[1:], strict=True)]


def order_of_outputs(schema: Schema) -> str:
    """Empty for a single output unit."""
    if len(schema.classes) == 2:
        return ""
    message = gettext("There is an output unit for each class, in the order {classes}.")
    return message.format(classes=listing(schema.classes))


def _weight(text: str) -> float:
    try:
        weight = float(text.replace("−", "-"))
    except ValueError:
        weight = np.nan
    if not abs(weight) <= LARGEST_WEIGHT:
        message = gettext(
            "The setting start must be zeros, random, or weights such as 0.3:0.3:-0.4, and {value}"
            " is not a usable weight."
        )
        raise InputError(message.format(value=quote(text)))
    return weight
