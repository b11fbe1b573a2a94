"""Finding the table among the rows of a text file or a sheet."""

import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np
import polars as pl

from terazi.data.cells import Cells, line_place
from terazi.data.formats.extra_rows import MOST_FOOTER_ROWS, footer_length
from terazi.data.formats.headers import (
    Merged,
    filled_at,
    header_rows,
    looks_like_data,
    margin_places,
    stacked_names,
)
from terazi.data.formats.orange import OrangeHeader, orange_header
from terazi.data.formats.text_rows import Row
from terazi.io import limits
from terazi.messages.doubts import Doubt, with_doubt
from terazi.messages.errors import InputError, Notice
from terazi.messages.translation import gettext, ngettext
from terazi.messages.wording import listing, quote, sentences
from terazi.options.reading import FileOptions


@dataclass(frozen=True)
class Layout:
    """`names` are by place in a row. Other places, as after a last separator, are empty.

    Only those of the `margin` may hold notes.
    """

    source: str
    names: dict[int, str]
    header_line: int
    skipped: frozenset[int]
    notices: tuple[Notice, ...]
    margin: range = range(0)
    orange: OrangeHeader | None = None

    @classmethod
    def find(
        cls, head: list[Row], source: str, options: FileOptions, merged: Sequence[Merged] = ()
    ) -> "Layout":
        """From the first rows that are not blank."""
        rows = [
            (line, [cell.strip() for cell in cells])
            for line, cells in head
            if line not in options.skip
        ]
        if not rows:
            raise InputError(gettext("{source} is empty.").format(source=source))
        limits.check_columns(max(len(cells) for _, cells in rows), source)
        named = options.header is not False
        if orange := orange_header(rows) if named else None:
            first, line, header = 0, orange.line, orange.names
        else:
            first = 0 if options.header else _first_filled(rows)
            taken = header_rows(rows, first, merged) if options.header is None else [first]
            first, line = taken[0], rows[taken[-1]][0]
            header = stacked_names([rows[index][1] for index in taken])
        body = [cells for number, cells in rows if number > line]
        notices = [_titles_notice(rows[:first], source)] if first else []
        if options.header is None and not orange and looks_like_data(header, body):
            message = gettext(
                "{place}: this looks like a row of data, not the columns' names."
                " Give --no-header, or --header if they are names."
            )
            error = InputError(message.format(place=line_place(source, line)))
            raise with_doubt(error, Doubt("header", line=line))
        used = [i for i, name in enumerate(header) if name or filled_at(i, body)]
        if margin := margin_places(header, body, used) if named and not orange else []:
            notices.append(_margin_notice(margin[0], [header, *body], source))
            used = used[: -len(margin)]
        written = [unicodedata.normalize("NFC", name) if named else "" for name in header]
        names = {i: written[i] or f"column {i + 1}" for i in used}
        refuse_repeats(list(names.values()), source)
        return cls(
            source,
            names,
            line - (not named),
            frozenset(options.skip),
            tuple(notices),
            range(used[-1] + 1, len(header) if margin else 0),
            orange,
        )

    def declaring(self, cells: Cells) -> Cells:
        """With what the header says of its columns, beyond their names."""
        return self.orange.applied_to(cells, self.names) if self.orange else cells

    def in_body(self, lines: Iterable[int]) -> tuple[int, ...]:
        return tuple(line for line in lines if line > self.header_line and line not in self.skipped)

    def headings(self, head: Sequence[Row]) -> dict[str, str]:
        """The header's cells as they were written, where a name is only tidier, or is made up."""
        written = dict(enumerate(dict(head).get(self.header_line, ())))
        return {
            name: written[place]
            for place, name in self.names.items()
            if written.get(place, name) != name
            and (unicodedata.normalize("NFC", written[place].strip()) or f"column {place + 1}")
            == name
        }

    def cells(self, rows: Sequence[Row]) -> Cells:
        rows = [row for row in rows if row[0] > self.header_line and row[0] not in self.skipped]
        if margin := self.margin:
            rows = [
                (line, cells[: margin.start] if len(cells) <= margin.stop else cells)
                for line, cells in rows
            ]
            rows = [(line, cells) for line, cells in rows if any(map(str.strip, cells))]
        width = max(self.names) + 1
        footer = len(rows) - footer_length([cells for _, cells in rows[-MOST_FOOTER_ROWS:]], width)
        rows[footer:] = [
            (line, cells + [""] * (width - len(cells))) for line, cells in rows[footer:]
        ]
        for line, cells in rows:
            if len(cells) < width or (len(cells) > len(self.names) and self._strays(cells)):
                raise self._misfit(line, len(cells))
        # One series, cut up: to make each of many short ones would cost more than its cells.
        by_place = list(zip(*(cells for _, cells in rows), strict=False)) or [()] * width
        text = pl.Series([cell for i in self.names for cell in by_place[i]], dtype=pl.String)
        columns = {
            name: text.slice(index * len(rows), len(rows))
            for index, name in enumerate(self.names.values())
        }
        return Cells(self.source, columns, np.array([line for line, _ in rows], dtype=np.int64))

    def _misfit(self, line: int, count: int) -> InputError:
        problem = ngettext(
            "{place}: the row has {count:,} cell, but the header names {named}.",
            "{place}: the row has {count:,} cells, but the header names {named}.",
            count,
        ).format(place=line_place(self.source, line), count=count, named=len(self.names))
        remedy = gettext("Mend it, leave it out with --skip {line}, or name the --separator.")
        error = InputError(sentences(problem, remedy.format(line=line)))
        return with_doubt(error, Doubt("row_length", line=line))

    def _strays(self, cells: list[str]) -> bool:
        return any(cell.strip() for place, cell in enumerate(cells) if place not in self.names)


def _first_filled(rows: Sequence[Row]) -> int:
    """The index of the first row that is no title."""
    filled = [sum(map(bool, cells)) for _, cells in rows]
    usual = sorted(filled)[len(filled) * 3 // 4 - (len(filled) > 3)]
    return next(index for index, count in enumerate(filled) if count > usual / 2)


def _titles_notice(titles: Sequence[Row], source: str) -> Notice:
    message = ngettext(
        "Skipped {count:,} title line above the header of {source}: {lines}.",
        "Skipped {count:,} title lines above the header of {source}: {lines}.",
        len(titles),
    )
    lines = listing([str(line) for line, _ in titles], 3)
    return Notice("skipped-rows", message.format(count=len(titles), source=source, lines=lines))


def _margin_notice(place: int, rows: Sequence[list[str]], source: str) -> Notice:
    message = gettext(
        "Skipped the notes beside the table in {source}, from column {number} on, such as {note}."
        " If they are data, give their columns names and leave no empty column before them."
    )
    note = quote(filled_at(place, rows)[0])
    return Notice("skipped-columns", message.format(source=source, number=place + 1, note=note))


def refuse_repeats(names: Sequence[str], source: str) -> None:
    seen = set()
    for name in names:
        if name in seen:
            message = gettext("{source} has two columns called {name}. Rename one.")
            raise InputError(message.format(source=source, name=quote(name)))
        seen.add(name)
