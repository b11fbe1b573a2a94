"""Splitting lines of text into rows of cells, where a quote may or may not be one."""

import csv
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from terazi.data.cells import line_place
from terazi.data.formats.spaces import Spacing
from terazi.io import limits
from terazi.messages.errors import InputError
from terazi.messages.translation import gettext

Row = tuple[int, list[str]]
"""A line number and the cells that start there."""

NUMBER = re.compile(r"[-+]?[.,]*\d[\d.,]*([eE][-+]?\d+)?")
SELDOM_IN_TEXT = ("\t", "|")
"""Programs that write with these separators often quote nothing."""

csv.field_size_limit(max(csv.field_size_limit(), limits.CELL_CHARACTERS))


@dataclass
class RowSplitter:
    """`line` is the number of the last line taken, and `width` the most cells in a row so far."""

    source: str
    separator: str
    spacing: Spacing | None = None
    line: int = 0
    width: int = 0
    blank_lines: list[int] = field(default_factory=list)

    def rows(self, lines: Sequence[str], rest: Iterator[str]) -> list[Row]:
        """The rows that start in `lines`. A quoted cell may run on into the `rest`."""
        lines, taken = list(lines), 0

        def following() -> Iterator[str]:
            nonlocal taken
            while taken < len(lines) or (line := next(rest, "")):
                if taken == len(lines):
                    lines.append(line)
                taken += 1
                yield lines[taken - 1]

        # Spaces are a cell's own, unless they stand before its quotes.
        padded = self.separator != " " and bool(
            re.search(rf'(?m)(^|{re.escape(self.separator)}) +"', "".join(lines))
        )
        rows, reader = [], self._reader(following(), padded)
        while (start := taken) < len(lines):
            try:
                cells = next(reader)
            except csv.Error:
                cells = None
            if cells is None or taken > start + 1 or len(cells) < self.width:
                if self._has_stray_quote(lines[start:taken], is_malformed=cells is None):
                    cells, taken = self._unquoted(lines[start]), start + 1
                    reader = self._reader(following(), padded)
                elif cells is None:
                    place = line_place(self.source, self.line + start + 1)
                    raise _malformed(place, sum(map(len, lines[start:taken])))
            if self.spacing:
                cells = self.spacing.cells(cells, lines[start])
            if any(cell.strip() for cell in cells):
                rows.append((self.line + start + 1, cells))
                self.width = max(self.width, len(cells))
            elif (len(cells) > 1 or self.width == 1) and not self.spacing:  # not just an empty line
                self.blank_lines.append(self.line + start + 1)
        self.line += taken
        return rows

    def _reader(self, lines: Iterator[str], padded: bool) -> Iterator[list[str]]:
        return csv.reader(lines, delimiter=self.separator, strict=True, skipinitialspace=padded)

    def _unquoted(self, line: str) -> list[str]:
        """Split at every separator. Only quotes around a whole cell are taken off."""
        cells = line.removesuffix("\n").split(self.separator)
        return [re.sub(r'^ *"([^"]*)" *$', r"\1", cell) for cell in cells]

    def _has_stray_quote(self, lines: list[str], *, is_malformed: bool) -> bool:
        """Whether the lines that were taken for one row are whole rows if quotes are just text."""
        if self.width < 2 or self.spacing or len(lines[0]) > limits.CELL_CHARACTERS:
            return False
        rows = [
            self._unquoted(line) for line in lines[: 1 if is_malformed else None] if line.strip()
        ]
        if not rows or any(len(cells) != self.width for cells in rows):
            return False
        if self.separator in SELDOM_IN_TEXT:
            return True
        if is_malformed:  # a quote left open may be where the file was cut off
            return all(cell.count('"') % 2 == 0 for cell in rows[0])
        # Two lines of prose may have the right number of commas by chance.
        if len(rows) < 2 or self.width < 3:
            return False
        opening = next((i for i, cell in enumerate(rows[0]) if '"' in cell), self.width)
        swallowed = list(zip(*rows, strict=True))[opening + 1 :]
        return len(rows) > 4 or any(all(map(NUMBER.fullmatch, cells)) for cells in swallowed)


def _malformed(place: str, row_length: int) -> InputError:
    if row_length > limits.CELL_CHARACTERS:
        message = gettext(
            "{place}: a cell is longer than the limit of {limit:,} characters, or a quote is not"
            " closed, or has text after it."
        )
        return InputError(message.format(place=place, limit=limits.CELL_CHARACTERS))
    message = gettext("{place}: a quote is not closed, or has text after it.")
    return InputError(message.format(place=place))
