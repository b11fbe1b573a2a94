"""A training table's schema: each column's levels, and how its cells were written."""

from collections.abc import Collection, Iterable
from dataclasses import replace

from terazi.data.cells import BLANK_MARKS
from terazi.data.centuries import century_notices
from terazi.data.columns.kinds import TypedColumns
from terazi.data.columns.levels import all_levels, merge_notices
from terazi.data.columns.name_checks import missing_mark_notices
from terazi.data.columns.orders import ordered_levels
from terazi.data.columns.reader import ColumnReader
from terazi.data.columns.spellings import Spelling
from terazi.data.columns.threads import map_columns
from terazi.data.reading.encoding import DescribedCells
from terazi.data.schema import Column, DecimalMark, Dialect, Kind, Schema
from terazi.messages.doubts import Doubt, with_doubt
from terazi.messages.errors import InputError, Notice
from terazi.messages.translation import gettext
from terazi.messages.wording import quote, quoted
from terazi.options.reading import FileOptions


def infer_schema(
    typed: TypedColumns, options: FileOptions, target: str, exact: Collection[str] = ()
) -> DescribedCells:
    """In the `exact` columns, values that differ only in case stay apart."""
    cells, readers = typed.cells, typed.readers
    if all(kind == "ignored" for kind in typed.kinds.values()):
        message = gettext("{source} has no column to predict {target} from.")
        error = InputError(message.format(source=cells.source, target=quote(target)))
        raise error if typed.kinds else with_doubt(error, Doubt("one_column"))

    def describe(name: str) -> Column:
        kind, reader = typed.kinds[name], readers[name]
        if kind == "nominal":
            levels = all_levels(reader, exact=name in exact)
            marks = tuple(mark for mark in BLANK_MARKS if mark in levels)
            return Column(name, kind, levels, not_missing=marks)
        if kind == "ordinal":
            return Column(name, kind, ordered_levels(reader))
        return measured_column(reader, kind) if kind in ("numeric", "date") else Column(name, kind)

    columns = _with_shared_spellings(map_columns(describe, readers, cells.n_rows))
    dialect = Dialect(
        tuple(options.missing),
        options.encoding,
        cells.separator,
        options.sheet,
        options.header,
        tuple(options.not_missing),
    )
    notices = [
        notice
        for column in columns
        if column.levels
        for notice in merge_notices(
            readers[column.name], column.levels, avoidable=column.kind == "nominal"
        )
    ]
    notices += comma_notices(readers[each.name] for each in columns if each.kind == "numeric")
    for column in columns:
        if column.levels:
            notices += missing_mark_notices(readers[column.name])
        elif column.kind == "date":
            notices += century_notices(readers[column.name].short_years, column.name)
    schema = Schema(columns, target, (), dialect=dialect)
    return DescribedCells(cells.with_notices(*notices), schema, readers)


def measured_column(reader: ColumnReader, kind: Kind) -> Column:
    """A column of numbers, times or dates, with the spelling that its own cells show."""
    if kind == "date":
        return Column(
            reader.name, kind, date_order=reader.date_order(), first_year=reader.first_year
        )
    if reader.is_clock:
        return Column(reader.name, kind, is_clock=True)
    return Column(reader.name, kind, decimal=_decimal(reader), percent=_percent(reader))


def _decimal(reader: ColumnReader) -> DecimalMark | None:
    """The points that we wrote in a source's own numbers say nothing of how its users write."""
    mark = reader.decimal()
    if mark == "." and reader.name in reader.cells.partly_typed:
        return reader.options.decimal
    return mark


def _percent(reader: ColumnReader) -> bool | None:
    """Whether all of its numbers have a percent sign or none has; None for a mixture."""
    if reader.n_percentages is None or not (n_numbers := reader.parsed().count()):
        return None
    if 0 < reader.n_percentages < n_numbers:
        return None
    return reader.n_percentages > 0


def _with_shared_spellings(columns: list[Column]) -> tuple[Column, ...]:
    """A column that shows no spelling takes the one that all the others agree on."""
    decimal = _agreed(column.decimal for column in columns)
    date_order = _agreed(column.date_order for column in columns)

    def completed(column: Column) -> Column:
        if column.kind == "numeric":
            return replace(column, decimal=column.decimal or decimal)
        if column.kind == "date":
            return replace(column, date_order=column.date_order or date_order)
        return column

    return tuple(map(completed, columns))


def _agreed(spellings: Iterable[Spelling | None]) -> Spelling | None:
    known = {spelling for spelling in spellings if spelling}
    return known.pop() if len(known) == 1 else None


def comma_notices(numeric: Iterable[ColumnReader]) -> tuple[Notice, ...]:
    unsaid = (each for each in numeric if not (each.options.decimal or each.is_clock))
    names = [each.name for each in unsaid if each.decimal() == ","]
    message = gettext("Read {columns} with a decimal comma. --decimal . overrules that.")
    notice = Notice("decimal-comma", message.format(columns=quoted(names)))
    return (with_doubt(notice, Doubt("decimal_comma", tuple(names))),) if names else ()
