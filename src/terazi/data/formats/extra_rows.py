"""Setting aside the rows that are no cases: repeated headers, totals and footnotes."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import polars as pl

from terazi.compute.arrays import Bools
from terazi.data.cells import Cells, as_text
from terazi.data.schema import Schema
from terazi.messages.errors import Notice
from terazi.messages.names import find
from terazi.messages.translation import gettext, ngettext

MOST_FOOTER_ROWS = 20
_TOTAL = (
    r"(?i)^\s*(grand |genel )?(totals?|sum|average|mean|toplam|ortalama|summe|gesamt|totale?)"
    r"\s*(\(.*\))?\s*:?\s*$"
)
_NOTE = r"(?i)^\s*((sources?|notes?|kaynak|not|notlar|quelle|anmerkung)\s*:\s*\S|[*#]+ \S+ \S)"


def without_repeated_headers(cells: Cells) -> Cells:
    """Joined files often keep each one's header."""
    repeated = np.ones(cells.n_rows, dtype=bool)
    for name, column in cells.columns.items():
        if column.dtype != pl.String or len(cells.columns) < 2:
            return cells
        repeated &= _is_name(column, name)
        if not repeated.any():
            return cells
    place = cells.place(int(repeated.argmax()))
    if more := int(repeated.sum()) - 1:
        message = ngettext(
            "Skipped {place}, which repeats the header, and {count:,} more line like it.",
            "Skipped {place}, which repeats the header, and {count:,} more lines like it.",
            more,
        ).format(place=place, count=more)
    else:
        message = gettext("Skipped {place}, which repeats the header.").format(place=place)
    return _skipping(cells, repeated, message)


def _is_name(column: pl.Series, name: str) -> Bools:
    """As a header's cell is read: outer spaces and a byte-order mark apart."""
    spellings = {name, unicodedata.normalize("NFD", name), f'"{name}"'}
    if re.fullmatch(r"column \d+", name):
        spellings.add("")
    elif name.isascii() and not column.str.contains(name, literal=True).any():
        return np.zeros(len(column), dtype=bool)  # the usual case, cheaply
    return column.str.strip_chars(" \t\u00a0\ufeff").fill_null("").is_in(spellings).to_numpy()


def without_totals(cells: Cells, schema: Schema | None = None) -> Cells:
    """Last rows that begin with a word such as Total, which no other row does, and footnotes.

    A word that a model's `schema` knows as a value of that column begins an ordinary row.
    """
    columns = list(cells.columns.values())
    start = max(cells.n_rows - MOST_FOOTER_ROWS, 0)
    tails = [as_text(each.slice(start)).to_list() for each in columns]
    rows = [[cell or "" for cell in row] for row in zip(*tails, strict=True)]
    count, notices = 0, []
    for row in reversed(rows[len(rows) - footer_length(rows, len(columns)) :]):
        place, label = next((place, cell) for place, cell in enumerate(row) if cell.strip())
        is_total = re.match(_TOTAL, label)
        if count + 1 == cells.n_rows or (is_total and (columns[place] == label).sum() > 1):
            break
        if schema and _is_known(label, list(cells.columns)[place], schema):
            break
        count += 1
        if is_total:
            message = gettext("Skipped {place}, which holds totals.")
        else:
            message = gettext("Skipped {place}, a note below the table.")
        notices.append(message.format(place=cells.place(cells.n_rows - count)))
    if not count:
        return cells
    return _skipping(cells, np.arange(cells.n_rows) >= cells.n_rows - count, *notices)


def _is_known(value: str, name: str, schema: Schema) -> bool:
    levels = {column.name: column.levels for column in schema.columns}
    levels[schema.target] = schema.classes
    place = find(name, list(levels))
    return place is not None and find(value.strip(), list(levels.values())[place]) is not None


def footer_length(rows: Sequence[list[str]], width: int) -> int:
    """How many of the last rows are totals, notes below totals, or notes that say what they are."""
    length = 0
    for count, row in enumerate(reversed(rows if width > 1 else []), 1):
        filled = [cell for cell in row if cell.strip()]
        if not filled:
            break
        # Of two columns, a text without a class may be a row to predict.
        is_note = len(filled) == 1 and (width > 2 or len(row) == 1) and re.match(_NOTE, filled[0])
        if is_note or re.match(_TOTAL, filled[0]):
            length = count
        elif len(filled) > 1 and not (len(filled) == 2 and filled[0].rstrip().endswith(":")):
            break
    return length


def _skipping(cells: Cells, unwanted: Bools, *messages: str) -> Cells:
    notices = (Notice("skipped-rows", message) for message in messages)
    skipped = (*cells.skipped, cells.keep(unwanted))
    return replace(cells.keep(~unwanted), kept=None, skipped=skipped).with_notices(*notices)
