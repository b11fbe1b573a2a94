"""Finding the table among the rows of a text file or a sheet."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
import polars as pl

from terazi.compute.arrays import Bools
from terazi.data.cells import Cells, line_place
from terazi.io import limits
from terazi.messages.errors import InputError, Notice
from terazi.messages.translation import gettext, ngettext
from terazi.messages.wording import listing, quote
from terazi.options.reading import FileOptions

Row = tuple[int, list[str]]
"""A line number and the cells that start there."""

_NUMBER = re.compile(r"[-+]?[\d.,]*\d[\d.,]*([eE][-+]?\d+)?")
_TOTAL = (
    r"(?i)^\s*(grand |genel )?(totals?|sum|average|toplam|ortalama|summe|gesamt|totale?)\s*:?\s*$"
)


@dataclass(frozen=True)
class Layout:
    """`names` are by place in a row. Other places, as after a last separator, are empty."""

    source: str
    names: dict[int, str]
    header_line: int
    skipped: frozenset[int]
    notices: tuple[Notice, ...]

    @classmethod
    def find(cls, head: list[Row], source: str, options: FileOptions) -> "Layout":
        """From the first rows that are not blank."""
        rows = [
            (line, [cell.strip() for cell in cells])
            for line, cells in head
            if line not in options.skip
        ]
        if not rows:
            raise InputError(gettext("{source} is empty.").format(source=source))
        limits.check_columns(max(len(cells) for _, cells in rows), source)
        filled = [sum(map(bool, cells)) for _, cells in rows]
        usual = sorted(filled)[len(filled) * 3 // 4 - (len(filled) > 3)]
        first = 0 if options.header else next(i for i, n in enumerate(filled) if n > usual / 2)
        (line, header), body = rows[first], [cells for _, cells in rows[first + 1 :]]
        notices = []
        if first:
            lines = listing([str(each) for each, _ in rows[:first]], 3)
            message = ngettext(
                "Skipped {count:,} title line above the header of {source}: {lines}.",
                "Skipped {count:,} title lines above the header of {source}: {lines}.",
                first,
            ).format(count=first, source=source, lines=lines)
            notices.append(Notice("skipped-rows", message))
        if options.header is None and _is_data(header, body):
            message = gettext(
                "{place}: this looks like a row of data, not the columns' names."
                " Give --no-header, or --header if they are names."
            )
            raise InputError(message.format(place=line_place(source, line)))
        used = [
            i for i, name in enumerate(header) if name or any(any(row[i : i + 1]) for row in body)
        ]
        named = options.header is not False
        written = [unicodedata.normalize("NFC", name) if named else "" for name in header]
        names = {i: written[i] or f"column {i + 1}" for i in used}
        refuse_repeats(list(names.values()), source)
        return cls(source, names, line - (not named), frozenset(options.skip), tuple(notices))

    def cells(self, rows: Sequence[Row]) -> Cells:
        rows = [row for row in rows if row[0] > self.header_line and row[0] not in self.skipped]
        width = max(self.names) + 1
        for line, cells in rows:
            if len(cells) < width or (len(cells) > len(self.names) and self._strays(cells)):
                message = ngettext(
                    "{place}: the row has {count:,} cell, but the header names {named}."
                    " Mend it, leave it out with --skip {line}, or name the --separator.",
                    "{place}: the row has {count:,} cells, but the header names {named}."
                    " Mend it, leave it out with --skip {line}, or name the --separator.",
                    len(cells),
                )
                place, named = line_place(self.source, line), len(self.names)
                raise InputError(
                    message.format(place=place, count=len(cells), named=named, line=line)
                )
        columns = {
            name: pl.Series([cells[i] for _, cells in rows], dtype=pl.String)
            for i, name in self.names.items()
        }
        return Cells(self.source, columns, np.array([line for line, _ in rows], dtype=np.int64))

    def _strays(self, cells: list[str]) -> bool:
        return any(cell.strip() for place, cell in enumerate(cells) if place not in self.names)


def refuse_repeats(names: Sequence[str], source: str) -> None:
    seen = set()
    for name in names:
        if name in seen:
            message = gettext("{source} has two columns called {name}. Rename one.")
            raise InputError(message.format(source=source, name=quote(name)))
        seen.add(name)


def _is_data(header: list[str], body: list[list[str]]) -> bool:
    """Whether most of its cells are like those below them: numbers, or levels that recur."""
    if not body or header[:3] == ["0", "1", "2"]:  # as pandas names an array's columns
        return False
    like_data = []
    for place, name in enumerate(header):
        below = [row[place] for row in body if any(row[place : place + 1])]
        if name and below and all(map(_NUMBER.fullmatch, below)):
            like_data.append(bool(_NUMBER.fullmatch(name)))
        elif name and len(set(below)) < len(below):
            like_data.append(name in below and header not in body)
    return sum(like_data) > len(like_data) / 2


def without_repeated_headers(cells: Cells) -> Cells:
    """Joined files often keep each one's header."""
    repeated = np.ones(cells.n_rows, dtype=bool)
    for name, column in cells.columns.items():
        if column.dtype != pl.String or len(cells.columns) < 2:
            return cells
        repeated &= (column == name).fill_null(False).to_numpy()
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


def without_totals(cells: Cells) -> Cells:
    """A last row that begins with a word such as Total, which no other row does."""
    while cells.n_rows > 1 and len(cells.columns) > 1:
        first = next((each for each in cells.columns.values() if each[-1] not in (None, "")), None)
        if (
            first is None
            or first.dtype != pl.String
            or not first.tail(1).str.contains(_TOTAL)[0]
            or (first == first[-1]).sum() > 1
        ):
            break
        last = cells.n_rows - 1
        message = gettext("Skipped {place}, which holds totals.").format(place=cells.place(last))
        cells = _skipping(cells, np.arange(cells.n_rows) == last, message)
    return cells


def _skipping(cells: Cells, unwanted: Bools, message: str) -> Cells:
    return replace(cells.keep(~unwanted), kept=None).with_notices(Notice("skipped-rows", message))
