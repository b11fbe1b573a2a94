"""Writing an Excel workbook, a row at a time, in which text is never taken for anything else."""

import math
import re
from collections.abc import Iterable, Iterator
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from functools import cache
from pathlib import Path
from typing import Any

import polars as pl
from xlsxwriter import Workbook
from xlsxwriter.exceptions import FileCreateError

from terazi.data.output.style import Style
from terazi.data.plain_cells import plain_cells
from terazi.messages.errors import InputError
from terazi.messages.translation import gettext
from terazi.messages.wording import quote, sentences

MOST_ROWS = 1_048_575  # below the header
MOST_COLUMNS = 16_384
MOST_CHARACTERS = 32_767
EXACT_DIGITS = 15
FIRST_SURE_DAY = (1900, 3, 1)  # Excel takes 1900 for a leap year
_NUMERAL = re.compile(r"-?(0|[1-9][0-9]*)(?:(?P<mark>[.,])(?P<decimals>[0-9]+))?")
_TIME_FORMATS = {
    datetime: "yyyy-mm-dd hh:mm:ss",  # not a message
    date: "yyyy-mm-dd",
    time: "hh:mm:ss",
    timedelta: "[h]:mm:ss",
}


def within_limits(blocks: Iterable[pl.DataFrame]) -> Iterator[pl.DataFrame]:
    rows = 0
    for block in blocks:
        block, rows = pl.DataFrame(list(map(plain_cells, block))), rows + block.height
        if problem := _excess(block, rows):
            raise InputError(sentences(problem, gettext("Write a .csv or .parquet file instead.")))
        yield block


def _excess(block: pl.DataFrame, rows: int) -> str | None:
    if rows > MOST_ROWS:
        message = gettext("The table has more rows than a workbook's limit of {limit:,}.")
        return message.format(limit=MOST_ROWS)
    if block.width > MOST_COLUMNS:
        message = gettext("The table has more columns than a workbook's limit of {limit:,}.")
        return message.format(limit=MOST_COLUMNS)
    for cells in block:
        is_long = cells.dtype == pl.String and (cells.str.len_chars() > MOST_CHARACTERS).any()
        if is_long or len(cells.name) > MOST_CHARACTERS:
            message = gettext(
                "A cell of {column} has more characters than a workbook's limit of {limit:,}."
            )
            return message.format(column=quote(cells.name), limit=MOST_CHARACTERS)
    return None


def write_workbook(
    blocks: Iterable[pl.DataFrame], stream: object, style: Style, scratch: Path
) -> None:
    book = Workbook(stream, {"constant_memory": True, "tmpdir": scratch, "use_zip64": True})
    book.set_properties({"created": datetime(2000, 1, 1)})  # one table gives the same bytes
    sheet = _Sheet(book)
    for number, block in enumerate(blocks):
        if not number:
            sheet.add_header(style.header(block.columns))
        marks = [style.numeric_text.get(name) for name in block.columns]
        for start in range(0, block.height, step := 1000):
            columns = [
                style.sheet_values[cells.name][start : start + step]
                if cells.name in style.sheet_values
                else cells.to_list()
                for cells in block.slice(start, step)
            ]
            for values in zip(*columns, strict=True):
                sheet.add_row(values, marks)
    try:
        book.close()
    except FileCreateError as error:
        raise error.args[0] from None


class _Sheet:
    def __init__(self, book: Workbook) -> None:
        self._sheet, self._row = book.add_worksheet(), 0
        self._format = cache(lambda pattern: book.add_format({"num_format": pattern}))

    def add_header(self, names: list[str]) -> None:
        self._sheet.freeze_panes(1, 0)
        for column, name in enumerate(names):
            self._sheet.set_column(column, column, min(max(len(name) + 2, 18), 40))
        self.add_row(names, [None] * len(names))

    def add_row(self, values: Iterable[Any], marks: Iterable[str | None]) -> None:
        """Text is a number only in a column with a decimal mark, and if it then looks the same."""
        for column, (value, mark) in enumerate(zip(values, marks, strict=True)):
            if isinstance(value, str):
                if not (mark and self._wrote_numeral(column, value, mark)):
                    self._write_text(column, value)
            elif value is not None:
                self._write_typed(column, value)
        self._row += 1

    def _write_text(self, column: int, text: str) -> None:
        if text.startswith("<r>") and text.endswith("</r>"):  # XlsxWriter would pass it as markup
            self._sheet.write_rich_string(self._row, column, text[0], text[1], text[2:])
        elif text:
            self._sheet.write_string(self._row, column, text)

    def _wrote_numeral(self, column: int, text: str, mark: str) -> bool:
        match = _NUMERAL.fullmatch(text)
        if not match or match["mark"] not in (None, mark):
            return False
        decimals = match["decimals"] or ""
        if len(match[1] + decimals) > EXACT_DIGITS:
            return False
        shown = self._format("0." + "0" * len(decimals)) if decimals.endswith("0") else None
        self._sheet.write_number(self._row, column, float(text.replace(",", ".")), shown)
        return True

    def _write_typed(self, column: int, value: Any) -> None:
        if isinstance(value, bool):
            self._sheet.write_boolean(self._row, column, value)
        elif _is_exact_number(value):
            self._sheet.write_number(self._row, column, float(value))
        elif _is_sheet_time(value):
            shown = self._format(_TIME_FORMATS[type(value)])
            self._sheet.write_datetime(self._row, column, value, shown)
        elif value == value:  # NaN is a blank
            self._write_text(column, str(value))


def _is_exact_number(value: object) -> bool:
    """Excel would round a longer one, such as an account's number."""
    if isinstance(value, float):
        return math.isfinite(value)
    return isinstance(value, int | Decimal) and len(Decimal(value).as_tuple()[1]) <= EXACT_DIGITS


def _is_sheet_time(value: object) -> bool:
    """A sheet has no time zones, and no early dates."""
    if type(value) not in _TIME_FORMATS or getattr(value, "tzinfo", None):
        return False
    return not isinstance(value, date) or (value.year, value.month, value.day) >= FIRST_SURE_DAY
