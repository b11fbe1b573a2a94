"""One sheet of an Excel workbook."""

import io
import zipfile
from dataclasses import replace
from functools import cache

import polars as pl
from python_calamine import CalamineError, CalamineWorkbook

from terazi.data.cells import Cells, has_fractions
from terazi.data.formats.fallbacks import layout_options
from terazi.data.formats.layout import Layout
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
    @cache
    def read(sheet: str | None, header: bool | None) -> Cells:
        return _read_sheet(book, source, replace(options, sheet=sheet, header=header))

    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            size = sum(member.file_size for member in archive.infolist())
        limits.check_unpacked(size, len(content), source)
        book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        chosen = layout_options(options, schema, lambda each: read(each.sheet, each.header).columns)
        return read(chosen.sheet, chosen.header)
    except (CalamineError, zipfile.BadZipFile) as error:
        message = gettext("{source} cannot be read as an .xlsx workbook: {reason}.")
        raise InputError(message.format(source=source, reason=error)) from None


def _sheet_name(book: CalamineWorkbook, source: str, wanted: str | None) -> str:
    names = book.sheet_names
    if wanted is not None:
        return names[locate(wanted, names, gettext("{source} has no sheet {name}."), source=source)]
    for name in names:
        if book.get_sheet_by_name(name).height:
            return name
    raise InputError(gettext("{source} is empty.").format(source=source))


def _read_sheet(book: CalamineWorkbook, source: str, options: FileOptions) -> Cells:
    name = _sheet_name(book, source, options.sheet)
    grid = book.get_sheet_by_name(name).to_python(skip_empty_area=False)
    others = [each for each in book.sheet_names if each != name and options.sheet is None]
    if others:  # so that any later message says which sheet was read
        source = gettext("{source} (sheet {sheet}; --sheet picks another)").format(
            source=source, sheet=quote(name)
        )
    rows = [(line, [spelled(cell) for cell in row]) for line, row in enumerate(grid, 1)]
    rows = [row for row in rows if any(cell.strip() for cell in row[1])]
    layout = Layout.find(rows[:SAMPLE_ROWS], source, options)
    cells, partly_typed = layout.cells(rows).with_notices(*layout.notices), set()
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
    return replace(cells, from_text=True, partly_typed=frozenset(partly_typed))
