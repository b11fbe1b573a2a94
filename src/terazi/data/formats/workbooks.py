"""One sheet of an Excel workbook."""

import io
import zipfile
from dataclasses import replace

import polars as pl
from python_calamine import CalamineError, CalamineWorkbook

from terazi.data.cells import Cells
from terazi.data.formats.layout import Layout
from terazi.data.schema import spelled
from terazi.io import limits
from terazi.messages.errors import InputError, Notice
from terazi.messages.names import locate
from terazi.messages.translation import gettext
from terazi.messages.wording import quote, quoted
from terazi.options.reading import FileOptions

SAMPLE_ROWS = 50


def read_workbook(content: bytes, source: str, options: FileOptions) -> Cells:
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            limits.check_unpacked(
                sum(each.file_size for each in archive.infolist()), len(content), source
            )
        book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        names = book.sheet_names
        if options.sheet is not None:
            name = names[
                locate(
                    options.sheet, names, gettext("{source} has no sheet {name}."), source=source
                )
            ]
        else:
            name = next((each for each in names if book.get_sheet_by_name(each).height), names[0])
        grid = book.get_sheet_by_name(name).to_python(skip_empty_area=False)
    except (CalamineError, zipfile.BadZipFile, IndexError) as error:
        raise InputError(f"{source} cannot be read as an .xlsx workbook: {error}.") from None
    others = [each for each in names if each != name and options.sheet is None]
    if others:  # so that any later message says which sheet was read
        source = f"{source} (sheet {quote(name)}; --sheet picks another)"
    rows = [(line, [spelled(cell) for cell in row]) for line, row in enumerate(grid, 1)]
    rows = [row for row in rows if any(cell.strip() for cell in row[1])]
    layout = Layout.find(rows[:SAMPLE_ROWS], source, options)
    cells, notices = layout.cells(rows), list(layout.notices)
    assert cells.lines is not None
    for place, column in layout.names.items():
        # A cell that holds a number is never in doubt, whatever the text cells around it say.
        own = [grid[line - 1][place] for line in cells.lines]
        if all(type(cell) in (float, int) or cell == "" for cell in own):
            cells.columns[column] = cells.columns[column].cast(pl.Float64, strict=False)
    if others:
        notices.append(
            Notice("sheet-chosen", f"Read the sheet {quote(name)}, not {quoted(others)}.")
        )
    return replace(cells, notices=tuple(notices), usual_decimal=".", from_text=True)
