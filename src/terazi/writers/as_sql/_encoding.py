"""Columns as the inputs of a unit: scaled numbers, and flags that each add a weight."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from terazi.compute.arrays import Floats
from terazi.learners.neural.encoding import FARTHEST, Encoding
from terazi.writers.as_sql._columns import Columns
from terazi.writers.as_sql._lookups import by_code, place_among
from terazi.writers.as_sql._maths import clipped
from terazi.writers.as_sql._syntax import Value, if_else, is_null, minus, number, times


def scaled_numbers(encoding: Encoding, columns: Columns) -> list[Value]:
    query, scaled = columns.query, []
    for index, value in enumerate(columns.numbers):
        mean, scale = encoding.means[index], encoding.scales[index]
        if not scale:
            scaled.append(number(0))
            continue
        # Clipped before it is scaled, so that the product cannot overflow.
        reach = np.array([-FARTHEST, FARTHEST]) / scale
        if encoding.bounds is not None:
            reach = np.clip(encoding.bounds[:, index] - mean, *reach)
        known = times(clipped(query, minus(value, mean), *reach), scale)
        scaled.append(query.named(if_else(is_null(value), 0, known)))
    return scaled


@dataclass(frozen=True, eq=False)
class Flags:
    """Each of `codes` turns on one flag more than its size says: the first of them for MISSING.

    Each of `numbers` then has two, for a blank and for any number.
    """

    codes: list[Value]
    sizes: list[int]
    numbers: list[Value]

    @classmethod
    def of(
        cls, encoding: Encoding, columns: Columns, common_codes: Sequence[list[int]] | None = None
    ) -> "Flags":
        codes, sizes = columns.codes, columns.schema.level_counts
        if common_codes is not None:
            pairs = zip(codes, common_codes, strict=True)
            codes = [columns.query.named(place_among(code, common)) for code, common in pairs]
            sizes = [len(common) for common in common_codes]
        return cls(codes, sizes, [columns.numbers[index] for index in encoding.with_blanks])

    def terms(self, weights: Floats) -> Iterator[Value]:
        """For each column, the one of a unit's `weights` whose flag is on."""
        start = 0
        for code, size in zip(self.codes, self.sizes, strict=True):
            yield by_code(code, weights[start + 1 : start + 1 + size], weights[start])
            start += size + 1
        for value, (blank, known) in zip(self.numbers, weights[start:].reshape(-1, 2), strict=True):
            yield if_else(is_null(value), blank, known)
