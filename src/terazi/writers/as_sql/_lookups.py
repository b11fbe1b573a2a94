"""Looking a result up by a code or by an interval, and turning values into such codes."""

from collections.abc import Sequence

import numpy as np

from terazi.compute.arrays import MISSING, Array, Floats
from terazi.writers.as_sql._syntax import (
    Operand,
    Value,
    at_most,
    below,
    case,
    if_else,
    is_null,
    number,
    whole,
)

MOST_TESTS_IN_TURN = 12


def band_code(value: Value, cuts: Floats) -> Value:
    """How many of the `cuts` a number is above; MISSING for a blank."""
    return by_interval(value, cuts, [whole(band) for band in range(len(cuts) + 1)], whole(MISSING))


def place_among(value: Value, keys: Sequence[int] | Array) -> Value:
    """The place of a number or a code among the rising `keys`; MISSING if it is none of them."""
    size = MOST_TESTS_IN_TURN
    branches = [
        (whole(key) if isinstance(key, int) else number(key), whole(place))
        for place, key in enumerate(np.asarray(keys).tolist())
    ]
    groups = [
        case(branches[start : start + size], whole(MISSING), of=value)
        for start in range(0, len(branches), size)
    ]
    if len(groups) < 2:
        return groups[0] if groups else whole(MISSING)
    return by_interval(value, keys[size - 1 : -1 : size], groups, whole(MISSING))


def by_code(code: Value, values: Sequence[Operand] | Floats, blank: Operand) -> Value:
    """`values[code]`, or `blank`. A long list is searched by quarters."""

    def search(start: int, entries: Sequence[Operand]) -> Value:
        if len(entries) <= MOST_TESTS_IN_TURN:
            branches = [(whole(start + place), each) for place, each in enumerate(entries[:-1])]
            return case(branches, entries[-1], of=code)
        size = -(-len(entries) // 4)
        *parts, last = [
            (start + offset + size, search(start + offset, entries[offset : offset + size]))
            for offset in range(0, len(entries), size)
        ]
        return case([(below(code, whole(end)), part) for end, part in parts], last[1])

    return search(MISSING, [blank, *values])


def by_interval(
    value: Value, cuts: Sequence[float] | Floats, values: Sequence[Operand] | Floats, blank: Operand
) -> Value:
    """`values[i]` for the first i with `value` ≤ `cuts[i]`; the last for a value above all."""

    def search(start: int, end: int) -> Value:
        step = 1 if end - start <= MOST_TESTS_IN_TURN else -(-(end - start) // 4)
        *firsts, last = range(start, end, step)
        branches = [(at_most(value, cuts[i + step - 1]), part(i, i + step)) for i in firsts]
        return case(branches, part(last, end))

    def part(start: int, end: int) -> Value:
        return number(values[start]) if end - start == 1 else search(start, end)

    return if_else(is_null(value), blank, part(0, len(cuts) + 1))
