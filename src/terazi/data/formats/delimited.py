"""CSV and its kin, read a block at a time with every cell as text."""

import csv
import io
import itertools
import re
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import cache
from typing import IO

import numpy as np
import polars as pl

from terazi.data.cells import Cells, joined, line_place
from terazi.data.formats.fallbacks import layout_options
from terazi.data.formats.layout import Layout, Row
from terazi.data.schema import Schema
from terazi.io import limits
from terazi.io.files import lines_of
from terazi.messages.errors import InputError
from terazi.messages.translation import gettext
from terazi.messages.wording import quote
from terazi.options.reading import FileOptions

SEPARATORS = (",", ";", "\t", "|")
BLOCK_CHARACTERS = 8_000_000
SAMPLE_LINES = 50

csv.field_size_limit(max(csv.field_size_limit(), limits.CELL_CHARACTERS))


def read_delimited(
    text: IO[str], source: str, options: FileOptions, schema: Schema | None = None
) -> Iterator[Cells]:
    rest = lines_of(text, source)
    sample = [line for _ in range(SAMPLE_LINES) for line in _up_to_content(rest)]
    if any("\0" in line for line in sample):
        message = gettext("{source} is not plain text. If it is UTF-16, give --encoding utf-16.")
        raise InputError(message.format(source=source))
    stated = re.fullmatch(r'"?sep=(.)"?\1*\n?', sample[0], re.IGNORECASE) if sample else None
    if stated:
        sample[0] = "\n"
        options = replace(options, separator=options.separator or stated[1])

    @cache
    def separator_for(given: str | None) -> str:
        return _separator(sample, given)

    def names_by(candidate: FileOptions) -> list[str]:
        rows, _ = _rows(sample, iter(()), separator_for(candidate.separator), 0, source)
        return list(Layout.find(rows, source, candidate).cells(rows).columns)

    options = layout_options(options, schema, names_by)
    separator = separator_for(options.separator)
    head, line = _rows(sample, rest, separator, 0, source)
    layout = Layout.find(head, source, options)
    waiting = [replace(layout.cells(head), notices=layout.notices)]
    for block in _blocks(text, rest):
        if (frame := _one_row_a_line(block, separator, layout)) is None:
            rows, line = _rows(list(io.StringIO(block)), rest, separator, line, source)
            waiting.append(layout.cells(rows))
        else:
            columns = {name: frame.to_series(place) for place, name in layout.names.items()}
            cells = Cells(source, columns, np.arange(frame.height) + line + 1)
            waiting.append(_without_blank_rows(cells, layout))
            line += frame.height
        usual_decimal = "." if separator == "," else None
        yield replace(
            joined(waiting), usual_decimal=usual_decimal, from_text=True, separator=separator
        )
        waiting = []


def _blocks(text: IO[str], rest: Iterator[str]) -> Iterator[str]:
    """At least one run of whole lines. Only a quoted cell can run on into the `rest`."""

    def read() -> str:
        return text.read(BLOCK_CHARACTERS) + next(rest, "")

    with ThreadPoolExecutor(1) as thread:
        block = read()
        while True:
            following = read if '"' in block else thread.submit(read).result
            yield block
            if not (block := following()):
                return


def _up_to_content(lines: Iterator[str]) -> Iterator[str]:
    for line in itertools.islice(lines, 10_000):
        yield line
        if line.strip():
            return


def _separator(sample: list[str], given: str | None) -> str:
    if given is not None:
        given = "\t" if given.lower() in ("tab", "\\t") else given
        if len(given.encode()) != 1 or given in '"\r\n':
            message = gettext("A separator is one character, or 'tab'; not {value}.")
            raise InputError(message.format(value=quote(given)))
        return given
    text = "".join(line for line in sample if line.strip())[:100_000]
    bare = re.sub(r'"[^"]*"', "", text).splitlines()
    present = [each for each in SEPARATORS if sum(each in line for line in bare) > len(bare) / 2]
    # A header has no decimal commas, so a true separator is as frequent there as below.
    steady = [each for each in present if len({line.count(each) for line in bare}) == 1]
    if len(choice := steady or present) < 2:
        return choice[0] if choice else max(SEPARATORS, key="".join(bare).count)
    import clevercsv  # slow to import, and needed only when there is a choice

    dialect = clevercsv.Sniffer().sniff(text, choice)
    return dialect.delimiter if dialect and dialect.delimiter else choice[-1]


def _one_row_a_line(block: str, separator: str, layout: Layout) -> pl.DataFrame | None:
    """Polars' fast reading, or None where it cannot be trusted: it pads short rows unseen."""
    content, quoted = block.encode(), '"' in block
    if quoted and (block.count('"') % 2 or f'{separator} "' in block):
        return None
    try:
        frame = pl.read_csv(content, has_header=False, separator=separator, infer_schema=False)
    except pl.exceptions.PolarsError:
        return None
    characters = np.frombuffer(content, np.uint8)
    breaks = np.flatnonzero(characters == ord("\n"))
    if frame.height != len(breaks) + (not block.endswith("\n")) or frame.width <= max(layout.names):
        return None
    if np.diff(breaks, prepend=0, append=len(content)).max() > limits.CELL_CHARACTERS:
        return None
    if any(
        each.null_count() < frame.height for i, each in enumerate(frame) if i not in layout.names
    ):
        return None
    if frame.to_series(-1).has_nulls():
        between = np.count_nonzero(characters == ord(separator))
        for column in frame if quoted else ():
            between -= int(column.str.count_matches(separator, literal=True).sum())
        if between != frame.height * (frame.width - 1):
            return None
    return frame


def _without_blank_rows(cells: Cells, layout: Layout) -> Cells:
    blank = np.ones(cells.n_rows, dtype=bool)
    for column in cells.columns.values():
        if blank.any():
            blank &= (column.str.strip_chars_start() == "").fill_null(True).to_numpy()
    unwanted = blank | np.isin(np.asarray(cells.lines), list(layout.skipped))
    return replace(cells.keep(~unwanted), kept=None) if unwanted.any() else cells


def _rows(
    lines: list[str], rest: Iterator[str], separator: str, before: int, source: str
) -> tuple[list[Row], int]:
    """The rows that start in `lines`, and the number of the last line that they take."""
    overrun = 0

    def run_on() -> Iterator[str]:
        nonlocal overrun
        for line in rest:
            overrun += len(line)
            yield line

    spaces = separator != " "
    reader = csv.reader(
        itertools.chain(lines, run_on()), delimiter=separator, strict=True, skipinitialspace=spaces
    )
    rows = []
    while (start := reader.line_num) < len(lines):
        try:
            cells = next(reader)
        except csv.Error:
            length = sum(map(len, lines[start : reader.line_num])) + overrun
            raise _malformed(line_place(source, before + start + 1), length) from None
        if any(cell.strip() for cell in cells):
            rows.append((before + start + 1, cells))
    return rows, before + reader.line_num


def _malformed(place: str, row_length: int) -> InputError:
    if row_length > limits.CELL_CHARACTERS:
        message = gettext(
            "{place}: a cell is longer than the limit of {limit:,} characters, or a quote is not"
            " closed, or has text after it."
        )
        return InputError(message.format(place=place, limit=limits.CELL_CHARACTERS))
    message = gettext("{place}: a quote is not closed, or has text after it.")
    return InputError(message.format(place=place))
