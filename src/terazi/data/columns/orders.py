"""Ordinal columns: their levels in order, and each cell's rank among them, from 0."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace

import numpy as np
import polars as pl

from terazi.compute.arrays import MISSING, Floats
from terazi.data.cells import Cells, tidy
from terazi.data.columns.levels import level_codes, loosely, observed_levels
from terazi.data.columns.reader import ColumnReader
from terazi.data.columns.text import ColumnText
from terazi.data.schema import Column, Schema, spelled
from terazi.io import limits
from terazi.messages.doubts import with_doubt
from terazi.messages.errors import InputError, Notice
from terazi.messages.names import find, split_assignment
from terazi.messages.translation import gettext
from terazi.messages.wording import quote, quoted
from terazi.options.orders import Order
from terazi.options.reading import TableOptions


def given_orders(cells: Cells, options: TableOptions) -> dict[str, tuple[str, ...]]:
    """The levels that `--ordinal` gives, by the table's own names."""
    orders: dict[str, tuple[str, ...]] = {}
    for given in options.ordinal:
        name, listed = _parts(given, list(cells.columns))
        column = ColumnReader(cells, cells.name(name), options)
        if listed is None:
            listed = _own_order(column)
        elif isinstance(listed, str):
            listed = list(_split(listed, column))
        levels = _checked(column.name, listed)
        if orders.setdefault(column.name, levels) != levels:
            message = gettext("--ordinal gives {column} twice. Give each column one order.")
            raise InputError(message.format(column=quote(column.name)))
    return orders


def with_orders(cells: Cells, orders: Mapping[str, tuple[str, ...]], target: str) -> Cells:
    """As if the format had declared them. Classes have no order."""
    declared = {
        name: Column(name, "ordinal", levels) for name, levels in orders.items() if name != target
    }
    if target in orders:
        message = gettext(
            "{column} is the class column, so its order is not used. --cost can make a far miss"
            " dearer than a near one."
        )
        cells = cells.with_notices(Notice("ordered-class", message.format(column=quote(target))))
    return replace(cells, declared=cells.declared | declared)


def with_model_orders(cells: Cells, schema: Schema) -> Cells:
    """New rows, in which a level such as "NA" is then no blank, as it was none in training."""
    names = list(cells.columns)
    places = ((find(column.name, names), column) for column in schema.ordinal)
    declared = {names[place]: column for place, column in places if place is not None}
    return replace(cells, declared=cells.declared | declared) if declared else cells


def ordered_levels(column: ColumnText) -> tuple[str, ...]:
    """Of a training column, in which every value must have a place."""
    levels = tuple(column.tidied(pl.Series(column.declared_levels, dtype=pl.String)).drop_nulls())
    levels = tuple(dict.fromkeys(levels))
    limits.check_levels(len(levels), column.name)
    unlisted = (level_codes(column, levels) == MISSING) & ~column.blanks
    for row in np.flatnonzero(unlisted)[:1].tolist():
        message = gettext(
            "{place}: {value} in {column} is not in its order, which has {levels}. Add it to"
            " --ordinal, or give --missing {value} if it stands for a blank."
        )
        error = InputError(message.format(**column.about(row), levels=quoted(levels, 10)))
        raise with_doubt(error, column.doubt("unordered_level", row))
    return levels


def ranks(column: ColumnText, levels: Sequence[str]) -> Floats:
    """NaN for a blank, or for a value that is none of the `levels`."""
    codes = level_codes(column, levels)
    return np.where(codes == MISSING, np.nan, codes)


def _parts(given: str | Order, names: list[str]) -> tuple[str, str | Sequence[object] | None]:
    """The column's name, and its levels if they are given."""
    if isinstance(given, Order):
        return given.column, given.levels
    if find(given, names) is not None or (pair := split_assignment(given, names)) is None:
        return given, None
    return pair[0].strip(), pair[1]


def _split(text: str, column: ColumnText) -> Iterator[str]:
    """At each `<`, but for those inside the column's values or at the start of a level."""
    values = {loosely(value) for value in column.distinct.drop_nulls() if "<" in value}
    longest = max((value.count("<") + 1 for value in values), default=1)
    pieces, start = text.split("<"), 0
    while start < len(pieces):
        sizes = (size for size in range(longest, 1, -1) if _joined(pieces, start, size) in values)
        size = next(sizes, 1 if pieces[start].strip() else 2)
        yield "<".join(pieces[start : start + size])
        start += size


def _joined(pieces: list[str], start: int, size: int) -> str:
    return loosely("<".join(pieces[start : start + size]).strip())


def _own_order(column: ColumnReader) -> Sequence[str]:
    """As the format lists the levels, or else by size."""
    if isinstance(column.raw.dtype, pl.Enum):
        return column.raw.dtype.categories.to_list()  # also of ARFF, SPSS and Stata
    if column.is_ordinal:
        return column.declared_levels
    if len(column.unread_rows(column.parsed())):
        message = gettext(
            'Give the levels of {column} in order, lowest first, as in --ordinal "size=S<M<L".'
            " It has {levels}."
        )
        levels = quoted(sorted(observed_levels(column)), 10)
        raise InputError(message.format(column=quote(column.name), levels=levels))
    by_size = column.text.gather(column.parsed().arg_sort()).drop_nulls()
    return list({loosely(value): value for value in by_size.unique(maintain_order=True)}.values())


def _checked(name: str, listed: Collection[object]) -> tuple[str, ...]:
    levels = tuple(tidy(pl.Series([spelled(each) for each in listed], dtype=pl.String), ()))
    if len(levels) < 2 or "" in levels:
        message = gettext(
            "The order of {column} needs two or more levels, none of them empty, as in"
            ' --ordinal "size=S<M<L".'
        )
        raise InputError(message.format(column=quote(name)))
    if len(set(levels)) < len(levels):
        repeated = next(level for level in levels if levels.count(level) > 1)
        message = gettext("The order of {column} has {level} twice.")
        raise InputError(message.format(column=quote(name), level=quote(repeated)))
    return levels
