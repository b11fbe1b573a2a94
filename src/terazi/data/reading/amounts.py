"""The columns that costs are multiples of. Each is a numeric feature, or is ignored."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from terazi.compute.arrays import Floats
from terazi.data.cells import Cells
from terazi.data.columns.reader import ColumnReader
from terazi.data.reading.counts import WeightedRows
from terazi.data.reading.encoding import DescribedCells
from terazi.data.reading.inference import comma_notices
from terazi.data.schema import Column
from terazi.data.table import Table
from terazi.messages.errors import InputError, Notice
from terazi.messages.names import find, locate
from terazi.messages.translation import gettext, ngettext
from terazi.messages.wording import quote
from terazi.options.reading import TableOptions


@dataclass(frozen=True, eq=False)
class Amounts:
    """`values` is [row, column], with NaN for a blank. `weights` are the rows'."""

    columns: tuple[str, ...]
    values: Floats
    weights: Floats

    @classmethod
    def of(cls, table: Table) -> "Amounts | None":
        if table.amounts is None:
            return None
        return cls(table.schema.amounts, table.amounts, table.weights)


@dataclass(eq=False)
class OddAmounts:
    """A count of one table's blank and negative amounts, block after block."""

    blank: Counter[str] = field(default_factory=Counter)
    negative: Counter[str] = field(default_factory=Counter)

    def add(self, columns: Sequence[str], amounts: Floats | None) -> "OddAmounts":
        for name, values in zip(columns, () if amounts is None else amounts.T, strict=True):
            self.blank[name] += int(np.isnan(values).sum())
            self.negative[name] += int((values < 0).sum())
        return self

    def notices(self, source: str) -> Iterator[Notice]:
        for name, count in (+self.blank).items():
            message = ngettext(
                "{column} is blank in {count:,} row of {source}. For costs, it counts as the mean.",
                "{column} is blank in {count:,} rows of {source}. For costs, those count as the"
                " mean.",
                count,
            )
            yield Notice(
                "blank-amount", message.format(column=quote(name), count=count, source=source)
            )
        for name, count in (+self.negative).items():
            message = ngettext(
                "{column} is negative in {count:,} row of {source}. For costs, it counts as 0.",
                "{column} is negative in {count:,} rows of {source}. For costs, those count as 0.",
                count,
            )
            yield Notice(
                "negative-amount", message.format(column=quote(name), count=count, source=source)
            )


def refuse_other_kinds(wanted: Iterable[str], options: TableOptions) -> None:
    """What the options alone show to be wrong."""
    for name in wanted:
        for option, names in (("nominal", options.nominal), ("text", options.text)):
            if find(name, list(names)) is not None:
                message = gettext("--cost needs {column} as a number, so it cannot be --{option}.")
                raise InputError(message.format(column=quote(name), option=option))


def amount_names(wanted: Iterable[str], columns: Sequence[str], target: str) -> tuple[str, ...]:
    """As the table spells them, in an order that typing does not change."""
    problem = gettext("A cost names no known column: {name}.")
    names = {columns[locate(name, columns, problem)] for name in wanted}
    if target in names:
        message = gettext("--cost cannot be a multiple of {column}, which is the --target.")
        raise InputError(message.format(column=quote(target)))
    return tuple(sorted(names))


def check_amounts(reader: ColumnReader) -> None:
    """Of the rows that the costs are settled on, at least one must have an amount."""
    for row in reader.unread_rows(reader.parsed()).head(1):
        message = gettext(
            "{place}: {value} in {column} is not a number, so a cost cannot be a multiple of it."
            " Give --missing {value} if it stands for a blank."
        )
        raise InputError(message.format(**reader.about(row)))
    if not (reader.numbers() > 0).any():
        message = gettext("{column} has no amount above 0, so a cost cannot be a multiple of it.")
        raise InputError(message.format(column=quote(reader.name)))


def read_amounts(
    cells: Cells, names: Sequence[str], options: TableOptions, rows: WeightedRows
) -> tuple[Amounts, list[Notice]]:
    """From a table that has no schema."""
    readers = [ColumnReader(cells, name, options) for name in names]
    for reader in readers:
        check_amounts(reader)
    by_line = np.column_stack([reader.numbers() for reader in readers])
    notices = [*comma_notices(readers), *OddAmounts().add(names, by_line).notices(cells.source)]
    return Amounts(tuple(names), by_line[rows.lines], rows.weights), notices


def with_amounts(described: DescribedCells, wanted: Iterable[str]) -> DescribedCells:
    """A training table's schema, with these amounts and with how their cells are written."""
    cells, schema = described.cells, described.schema
    names = amount_names(wanted, list(cells.columns), schema.target)

    def as_amount(column: Column) -> Column:
        reader = described.readers[column.name]
        if column.kind in ("numeric", "ignored"):
            check_amounts(reader)
            return replace(column, decimal=column.decimal or reader.decimal())
        message = gettext(
            "--cost needs {column} as a number, and it is not read as one. If it holds numbers,"
            " give --numeric {column}."
        )
        raise InputError(message.format(column=quote(column.name)))

    columns = tuple(as_amount(each) if each.name in names else each for each in schema.columns)
    return replace(described, schema=replace(schema, columns=columns, amounts=names))
