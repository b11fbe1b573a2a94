"""Kernels that compare a problem with every case."""

import math
from typing import NamedTuple

from terazi.compute.arrays import Floats, Ints, Longs
from terazi.compute.kernels import inner, kernel

TIE = 1e-9
UNKNOWN = 0.5
"""The similarity of a blank number to a known one."""


class Measure(NamedTuple):
    """Nominal column c's table is `tables[starts[c]:]`, `sides[c]` wide; 0 wide means equality."""

    weights: Floats
    tolerances: Floats
    tables: Floats
    starts: Longs
    sides: Longs


@inner
def _compare(
    measure: Measure, numbers: Floats, codes: Ints, values: Floats, levels: Ints, out: Floats
) -> None:
    """The similarity of one problem to the first len(out) cases."""
    for case in range(len(out)):
        out[case] = 0.0
    for column in range(len(values)):
        weight = measure.weights[column]
        value = values[column]
        case_values = numbers[column]
        slope = 1 / measure.tolerances[column]
        for case in range(len(out)):
            similarity = max(0.0, 1 - abs(case_values[case] - value) * slope)
            if math.isnan(case_values[case]) or math.isnan(value):
                similarity = 1.0 if math.isnan(case_values[case]) and math.isnan(value) else UNKNOWN
            out[case] += weight * similarity
    for column in range(len(levels)):
        weight = measure.weights[len(values) + column]
        level = levels[column]
        side = measure.sides[column]
        own, row = codes[column], measure.tables[measure.starts[column] + (level + 1) * side :]
        for case in range(len(out)):
            out[case] += weight * (row[own[case] + 1] if side else own[case] == level)


@kernel
def similarities(
    measure: Measure, numbers: Floats, codes: Ints, values: Floats, levels: Ints, out: Floats
) -> None:
    """`out[p]` gets problem p's similarity to each case. Problems are [problem, column]."""
    for problem in range(len(out)):
        _compare(measure, numbers, codes, values[problem], levels[problem], out[problem])


@kernel
def condense(
    measure: Measure,
    values: Floats,
    levels: Ints,
    labels: Ints,
    numbers: Floats,
    codes: Ints,
    kept: Ints,
    out: Floats,
) -> int:
    """Hart's rule: keep each case that those kept so far get wrong, until a pass adds none.

    The kept cases are copied to `numbers` and `codes` and listed in `kept`; gives their number.
    """
    count, before = 0, -1
    while count != before:
        before = count
        for case in range(len(labels)):
            _compare(measure, numbers, codes, values[case], levels[case], out[:count])
            best_same_class = best_other_class = -1.0
            for place in range(count):
                if kept[place] == case:
                    best_same_class = math.inf
                elif labels[kept[place]] == labels[case]:
                    best_same_class = max(best_same_class, out[place])
                else:
                    best_other_class = max(best_other_class, out[place])
            if best_same_class <= best_other_class + TIE:
                for column in range(len(numbers)):
                    numbers[column, count] = values[case, column]
                for column in range(len(codes)):
                    codes[column, count] = levels[case, column]
                kept[count] = case
                count += 1
    return count
