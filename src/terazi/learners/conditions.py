"""One test of one column."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import chain

import numpy as np

from terazi.compute.arrays import Bools, Ints, Longs
from terazi.data.table import Table


@dataclass(frozen=True)
class Condition:
    """A number in (`above`, `up_to`], or a level among `levels`. A blank never meets it."""

    feature: int
    above: float | None = None
    up_to: float | None = None
    levels: tuple[int, ...] | None = None

    def holds(self, table: Table, rows: Ints) -> Bools:
        if self.levels is not None:
            nominal = self.feature - len(table.numbers)
            wanted = np.zeros(table.schema.level_counts[nominal] + 1, dtype=bool)
            wanted[list(self.levels)] = True
            return np.asarray(wanted.take(table.codes[nominal].take(rows)))
        values = table.numbers[self.feature].take(rows)
        return np.asarray((values > self.low) & (values <= self.high))

    @property
    def low(self) -> float:
        return -math.inf if self.above is None else self.above

    @property
    def high(self) -> float:
        return math.inf if self.up_to is None else self.up_to

    def narrowed(self, other: "Condition") -> "Condition":
        """What both require of their one column."""
        if self.levels is not None and other.levels is not None:
            return Condition(self.feature, levels=tuple(sorted({*self.levels} & {*other.levels})))
        above = self.above if self.low >= other.low else other.above
        return Condition(
            self.feature, above, self.up_to if self.high <= other.high else other.up_to
        )


def merged(conditions: Iterable[Condition]) -> tuple[Condition, ...]:
    """One condition a column, in the order in which the columns first occur."""
    by_feature: dict[int, Condition] = {}
    for condition in conditions:
        earlier = by_feature.get(condition.feature, condition)
        by_feature[condition.feature] = earlier.narrowed(condition)
    return tuple(by_feature.values())


def all_hold(conditions: Iterable[Condition], table: Table, rows: Ints) -> Ints:
    """The places among `rows` of those that meet every condition."""
    places = np.arange(len(rows), dtype=np.int32)
    for condition in conditions:
        places = places[condition.holds(table, rows[places])]
    return places


def row_sets(conditions: Iterable[Condition], table: Table, rows: Ints) -> Longs:
    """As bits: first all the rows, then those that meet each condition."""
    masks = chain([np.ones(len(rows), bool)], (each.holds(table, rows) for each in conditions))
    return np.array([packed(mask) for mask in masks])


def packed(mask: Bools) -> Longs:
    """A set of rows as bits."""
    bits = np.zeros(-(-len(mask) // 64) * 8, dtype=np.uint8)
    bits[: -(-len(mask) // 8)] = np.packbits(mask, bitorder="little")
    return bits.view("<i8")
