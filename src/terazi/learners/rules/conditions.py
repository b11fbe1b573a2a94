"""One test of one column."""

import json
import math
import re
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import chain

import numpy as np

from terazi.compute.arrays import Bools, Ints, Longs
from terazi.data.schema import Column, Schema
from terazi.data.table import Table
from terazi.learners.validation import require
from terazi.messages.wording import alternatives

KEYWORDS = ("if", "and", "then", "else", "in", "not", "true")
BARE_WORD = r"""[^\s"'#,{}<>=!\x00-\x1f]+"""
MOST_LEVELS_LISTED = 6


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
        return np.asarray((values > self._low) & (values <= self._high))

    @property
    def _low(self) -> float:
        return -math.inf if self.above is None else self.above

    @property
    def _high(self) -> float:
        return math.inf if self.up_to is None else self.up_to

    def narrowed(self, other: "Condition") -> "Condition":
        """What both require of their one column."""
        if self.levels is not None and other.levels is not None:
            return Condition(self.feature, levels=tuple(sorted({*self.levels} & {*other.levels})))
        above = self.above if self._low >= other._low else other.above
        return Condition(
            self.feature, above, self.up_to if self._high <= other._high else other.up_to
        )

    def text(self, schema: Schema) -> str:
        column = schema.features[self.feature]
        name = word(column.name)
        if self.levels is not None:
            return f"{name} {_membership(column, self.levels)}"
        if self.up_to is None:
            return f"{name} > {_bound(column, self._low)}"
        lower = "" if self.above is None else f"{_bound(column, self.above)} < "
        return f"{lower}{name} <= {_bound(column, self.up_to)}"

    def branch_text(self, schema: Schema) -> str:
        """For a drawing, whose node has already named the column."""
        column = schema.features[self.feature]
        if self.levels is not None:
            return alternatives([column.levels[level] for level in self.levels], 4)
        if self.up_to is None:
            return f"> {column.spell(self._low)}"
        return f"≤ {column.spell(self.up_to)}"

    def sql(self, schema: Schema) -> str:
        column = schema.features[self.feature]
        value = sql_column(column)
        if self.levels is not None:
            names = [sql_text(column.levels[level]) for level in self.levels]
            if len(names) == 1:
                return f"{value} = {names[0]}"
            return f"{value} IN ({', '.join(names) or 'NULL'})"
        sides = ((">", self.above), ("<=", self.up_to))
        return " AND ".join(
            f"{value} {sign} {bound!r}" for sign, bound in sides if bound is not None
        )

    def check(self, schema: Schema) -> None:
        require(0 <= self.feature < len(schema.features), "a condition names no column")
        column = schema.features[self.feature]
        require(
            (self.levels is None) == (column.kind != "nominal"), "a condition misfits its column"
        )
        require((self.above, self.up_to, self.levels) != (None,) * 3, "a condition is empty")
        require(all(0 <= each < len(column.levels) for each in self.levels or ()), "no such level")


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


def word(text: str) -> str:
    """A name or value as rules spell it: in double quotes, unless it is one plain word."""
    plain = re.fullmatch(BARE_WORD, text) and text.lower() not in KEYWORDS
    return text if plain else json.dumps(text, ensure_ascii=False)


def _bound(column: Column, value: float) -> str:
    return column.spell(value).replace(" ", "T")


def _membership(column: Column, levels: tuple[int, ...]) -> str:
    others = sorted({*range(len(column.levels))} - {*levels})
    negated = len(levels) > max(MOST_LEVELS_LISTED, len(others)) and others
    names = [word(column.levels[level]) for level in (others if negated else levels)]
    if len(names) == 1:
        return f"{'!=' if negated else '='} {names[0]}"
    return f"{'not in' if negated else 'in'} {{{', '.join(names)}}}"


def sql_text(text: str) -> str:
    return "'" + text.replace("'", "''") + "'"


def sql_column(column: Column) -> str:
    name = '"' + column.name.replace('"', '""') + '"'
    return f"(strftime('%s', {name}) / 86400.0)" if column.kind == "date" else name


def sql_class(schema: Schema, label: int) -> str:
    name = schema.classes[label]
    numeric = schema.class_type in ("integer", "float")
    return repr(schema.class_values()[label].item()) if numeric else sql_text(name)


def row_sets(conditions: Iterable[Condition], table: Table, rows: Ints) -> Longs:
    """As bits: first all the rows, then those that meet each condition."""
    masks = chain([np.ones(len(rows), bool)], (each.holds(table, rows) for each in conditions))
    return np.array([packed(mask) for mask in masks])


def packed(mask: Bools) -> Longs:
    """A set of rows as bits."""
    bits = np.zeros(-(-len(mask) // 64) * 8, dtype=np.uint8)
    bits[: -(-len(mask) // 8)] = np.packbits(mask, bitorder="little")
    return bits.view("<i8")
