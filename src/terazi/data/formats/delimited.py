"""CSV and its kin, read a block at a time with every cell as text."""

import csv
import io
import itertools
from collections.abc import Iterable, Iterator
from typing import IO

import numpy as np
import polars as pl

from terazi.data.cells import Cells
from terazi.data.options import FileOptions
from terazi.errors import InputError, counted, quote

SEPARATORS = (",", ";", "\t", "|")
BLOCK_CHARACTERS = 8_000_000
SAMPLE_LINES = 50

Row = tuple[int, list[str]]
"""A line number and the cells that start there."""


def read_delimited(text: IO[str], source: str, options: FileOptions) -> Iterator[Cells]:
    sample = list(itertools.islice(text, SAMPLE_LINES))
    separator = _separator(sample, options.separator)
    head, line = _rows(sample, text, separator, 0, source)
    if not head:
        raise InputError(f"{source} is empty.")
    names = [name.strip() for name in head[0][1]]
    for name in names:
        if names.count(name) > 1:
            raise InputError(f"{source} has two columns called {quote(name)}. Rename one.")
    yield _cells(head[1:], names, source)
    while block := text.read(BLOCK_CHARACTERS) + text.readline():
        frame = _one_row_a_line(block, separator, len(names))
        if frame is None:
            rows, line = _rows(list(io.StringIO(block)), text, separator, line, source)
            yield _cells(rows, names, source)
        else:
            lines = np.arange(line + 1, line + 1 + frame.height)
            line += frame.height
            yield Cells(source, dict(zip(names, frame, strict=True)), lines)


def _separator(sample: list[str], given: str | None) -> str:
    if given is not None:
        given = "\t" if given.lower() in ("tab", "\\t") else given
        if len(given.encode()) != 1 or given in '"\r\n':
            raise InputError(f"A separator is one character, or 'tab'; not {quote(given)}.")
        return given
    text = "".join(sample)
    present = [separator for separator in SEPARATORS if separator in text]
    if len(present) < 2:
        return present[0] if present else ","
    import clevercsv  # slow to import, and needed only when there is a choice

    dialect = clevercsv.Sniffer().sniff(text, present)
    return dialect.delimiter if dialect and dialect.delimiter else present[0]


def _one_row_a_line(block: str, separator: str, width: int) -> pl.DataFrame | None:
    """Polars' fast reading, or None where it cannot be trusted: it pads short rows unseen."""
    try:
        frame = pl.read_csv(
            block.encode(), has_header=False, separator=separator, infer_schema=False
        )
    except pl.exceptions.PolarsError:
        return None
    lines = block.count("\n") + (not block.endswith("\n"))
    whole = frame.shape == (lines, width) and not frame.to_series(-1).has_nulls()
    return frame if whole and block.count('"') % 2 == 0 else None


def _rows(
    lines: list[str], rest: Iterable[str], separator: str, before: int, source: str
) -> tuple[list[Row], int]:
    """The rows that start in `lines`, and the number of the last line that they take."""
    reader = csv.reader(itertools.chain(lines, rest), delimiter=separator, strict=True)
    rows = []
    while (start := reader.line_num) < len(lines):
        try:
            cells = next(reader)
        except csv.Error as error:
            raise InputError(f"{source}, line {before + start + 1:,}: {error}.") from None
        if any(cell.strip() for cell in cells):
            rows.append((before + start + 1, cells))
    return rows, before + reader.line_num


def _cells(rows: list[Row], names: list[str], source: str) -> Cells:
    for line, cells in rows:
        if len(cells) != len(names):
            raise InputError(
                f"{source}, line {line:,}: the row has {counted(len(cells), 'cell')},"
                f" but the header has {len(names)}."
            )
    columns = {
        name: pl.Series([cells[index] for _, cells in rows], dtype=pl.String)
        for index, name in enumerate(names)
    }
    return Cells(source, columns, np.array([line for line, _ in rows], dtype=np.int64))
