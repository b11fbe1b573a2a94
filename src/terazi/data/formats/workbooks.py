"""One sheet of an Excel workbook."""

import io
import zipfile
from bisect import bisect
from dataclasses import replace
from functools import cache
from itertools import islice
from typing import Any

import polars as pl
from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from terazi.data.cells import Cells, has_fractions
from terazi.data.formats.fallbacks import layout_options
from terazi.data.formats.headers import Merged
from terazi.data.formats.layout import Layout
from terazi.data.formats.text_rows import Row
from terazi.data.schema import Schema, spelled
from terazi.io import limits
from terazi.messages.errors import InputError, Notice
from terazi.messages.names import locate
from terazi.messages.translation import gettext
from terazi.messages.wording import quote, quoted
from terazi.options.reading import FileOptions

SAMPLE_ROWS = 50


def read_workbook(
    content: bytes, source: str, options: FileOptions, schema: Schema | None = None
) -> Cells:
    least_width = 1 if schema and len(schema.used) == 1 else 2

    @cache
    def read(sheet: str | None, header: bool | None) -> Cells:
        name = _sheet_name(book, source, sheet, least_width)
        chosen = replace(options, sheet=sheet, header=header)
        return _read_sheet(book, name, source, chosen, are_new_rows=schema is not None)

    try:
        _check_size(content, source)
        book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        chosen = layout_options(options, schema, lambda each: read(each.sheet, each.header).columns)
        return read(chosen.sheet, chosen.header)
    except (CalamineError, zipfile.BadZipFile) as error:
        message = gettext("{source} cannot be read as an .xlsx workbook: {reason}.")
        raise InputError(message.format(source=source, reason=error)) from None


def sheets_of(content: bytes) -> list[str]:
    """The visible sheets, from the one that is read by default. A damaged workbook has none."""
    try:
        _check_size(content, "")
        book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        return list(dict.fromkeys([_sheet_name(book, "", None, 2), *_visible_sheets(book)]))
    except (CalamineError, zipfile.BadZipFile, InputError):  # reading it says what is wrong
        return []


def _check_size(content: bytes, source: str) -> None:
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        size = sum(member.file_size for member in archive.infolist())
    limits.check_unpacked(size, len(content), source)


def _visible_sheets(book: CalamineWorkbook) -> list[str]:
    return [
        sheet.name
        for sheet in book.sheets_metadata
        if sheet.visible == SheetVisibleEnum.Visible and sheet.typ == SheetTypeEnum.WorkSheet
    ]


def _sheet_name(book: CalamineWorkbook, source: str, wanted: str | None, least_width: int) -> str:
    """By default the first that can hold the table, and so is no cover sheet."""
    names = book.sheet_names
    if wanted is not None:
        return names[locate(wanted, names, gettext("{source} has no sheet {name}."), source=source)]
    filled = []
    for name in _visible_sheets(book):
        sheet = book.get_sheet_by_name(name)
        if sheet.height > 1 and sheet.width >= least_width:
            return name
        if sheet.height:
            filled.append(name)
    if filled:
        return filled[0]
    raise InputError(gettext("{source} is empty.").format(source=source))


def _read_sheet(
    book: CalamineWorkbook, name: str, source: str, options: FileOptions, *, are_new_rows: bool
) -> Cells:
    sheet = book.get_sheet_by_name(name)
    grid, merged = sheet.to_python(skip_empty_area=False), _merged(sheet)
    others = [each for each in _visible_sheets(book) if each != name and options.sheet is None]
    if others:  # so that any later message says which sheet was read
        source = gettext("{source} (sheet {sheet}; --sheet picks another)").format(
            source=source, sheet=quote(name)
        )
    rows = _rows(grid)
    layout = Layout.find(_sample(rows), source, options, merged)
    if below := [each for each in merged if layout.header_line < each.top < each.bottom]:
        _fill_down(grid, below, [line for line, _ in rows])
        rows = _rows(grid)
    cells, partly_typed = layout.declaring(layout.cells(rows)).with_notices(*layout.notices), set()
    assert cells.lines is not None
    for place, column in layout.names.items():
        # A cell that holds a number is never in doubt, whatever the text cells around it say.
        values = [grid[line - 1][place] for line in cells.lines]
        if all(type(value) in (float, int) or value == "" for value in values):
            cells.columns[column] = cells.columns[column].cast(pl.Float64, strict=False)
        elif has_fractions(values):
            partly_typed.add(column)
    if others:
        message = gettext("Read the sheet {sheet}, not {others}.")
        message = message.format(sheet=quote(name), others=quoted(others))
        cells = cells.with_notices(Notice("sheet-chosen", message))
    filled = {line for line, _ in rows}
    return replace(
        cells,
        from_text=True,
        partly_typed=frozenset(partly_typed),
        blank_lines=layout.in_body(line for line in range(1, max(filled)) if line not in filled),
        headings=layout.headings(rows[:SAMPLE_ROWS]),
        sheet_columns={
            column: [row[place] for row in grid]
            for place, column in (layout.names.items() if are_new_rows else ())
        },
    )


def _rows(grid: list[list[Any]]) -> list[Row]:
    rows = ((line, [spelled(cell) for cell in row]) for line, row in enumerate(grid, 1))
    return [row for row in rows if any(cell.strip() for cell in row[1])]


def _sample(rows: list[Row]) -> list[Row]:
    """The first rows, and the first later one to fill each place that those leave empty."""
    sample = rows[:SAMPLE_ROWS]
    for place in range(len(rows[0][1]) if rows else 0):
        if not any(cells[place].strip() for _, cells in sample):
            sample += islice((row for row in rows if row[1][place].strip()), 1)
    return sorted(sample)


def _merged(sheet: CalamineSheet) -> list[Merged]:
    return [
        Merged(top + 1, bottom + 1, left, right)
        for (top, left), (bottom, right) in sheet.merged_cell_ranges or ()
    ]


def _fill_down(grid: list[list[Any]], merged: list[Merged], lines: list[int]) -> None:
    """A cell that is merged over several of the `lines` holds for each of them."""
    for each in merged:
        if each.left == each.right < len(grid[0]):
            for line in lines[bisect(lines, each.top) : bisect(lines, each.bottom)]:
                grid[line - 1][each.left] = grid[each.top - 1][each.left]
