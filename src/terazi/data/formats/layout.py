"""Finding the table among the rows of a text file or a sheet."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
import polars as pl

from terazi.compute.arrays import Bools
from terazi.data.cells import Cells
from terazi.io import limits
from terazi.messages.errors import InputError, Notice
from terazi.messages.wording import counted, listing, quote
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
            raise InputError(f"{source} is empty.")
        limits.at_most(max(len(cells) for _, cells in rows), limits.COLUMNS, "columns", source)
        filled = [sum(map(bool, cells)) for _, cells in rows]
        usual = sorted(filled)[len(filled) * 3 // 4 - (len(filled) > 3)]
        first = 0 if options.header else next(i for i, n in enumerate(filled) if n > usual / 2)
        (line, header), body = rows[first], [cells for _, cells in rows[first + 1 :]]
        notices = []
        if first:
            lines = listing([str(each) for each, _ in rows[:first]], 3)
            message = (
                f"Skipped {counted(first, 'title line')} above the header of {source}: {lines}."
            )
            notices.append(Notice("skipped-rows", message))
        if options.header is None and _is_data(header, body):
            raise InputError(
                f"{source}, line {line}: this looks like a row of data, not the columns' names."
                " Give --no-header, or --header if they are names."
            )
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
                raise InputError(
                    f"{self.source}, line {line:,}: the row has {counted(len(cells), 'cell')}, but"
                    f" the header names {len(self.names)}. Mend it, leave it out with"
                    f" --skip {line}, or name the --separator."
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
            raise InputError(f"{source} has two columns called {quote(name)}. Rename one.")
        seen.add(name)


def _is_data(header: list[str], body: list[list[str]]) -> bool:
    """Whether most of its cells are like those below them: numbers, or levels that recur."""
    if not body or header[:3] == ["0", "1", "2"]:  # as pandas names an array's columns
        return False
    alike = []
    for place, name in enumerate(header):
        below = [row[place] for row in body if any(row[place : place + 1])]
        if name and below and all(map(_NUMBER.fullmatch, below)):
            alike.append(bool(_NUMBER.fullmatch(name)))
        elif name and len(set(below)) < len(below):
            alike.append(name in below and header not in body)
    return sum(alike) > len(alike) / 2


def without_repeated_headers(cells: Cells) -> Cells:
    """Joined files often keep each one's header."""
    repeated = np.ones(cells.n_rows, dtype=bool)
    for name, column in cells.columns.items():
        if column.dtype != pl.String or len(cells.columns) < 2:
            return cells
        repeated &= (column == name).fill_null(False).to_numpy()
        if not repeated.any():
            return cells
    return _skipping(cells, repeated, "repeats the header")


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
        cells = _skipping(cells, np.arange(cells.n_rows) == cells.n_rows - 1, "holds totals")
    return cells


def _skipping(cells: Cells, unwanted: Bools, reason: str) -> Cells:
    more = unwanted.sum() - 1
    others = f", and {counted(more, 'more line')} like it" if more else ""
    notice = Notice(
        "skipped-rows", f"Skipped {cells.place(int(unwanted.argmax()))}, which {reason}{others}."
    )
    return replace(cells.keep(~unwanted), kept=None, notices=(*cells.notices, notice))
