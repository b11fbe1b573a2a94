"""CSV and its kin, read a block at a time with every cell as text."""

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
from numpy.typing import NDArray

from terazi.data.apostrophes import without_apostrophes
from terazi.data.cells import Cells, joined
from terazi.data.formats.fallbacks import layout_options
from terazi.data.formats.keel import is_keel, read_keel
from terazi.data.formats.layout import Layout
from terazi.data.formats.separators import separator_of
from terazi.data.formats.spaces import Spacing
from terazi.data.formats.text_rows import SELDOM_IN_TEXT, Row, RowSplitter
from terazi.data.schema import Schema
from terazi.data.text_form import TextForm, line_end_of
from terazi.io import limits
from terazi.io.files import lines_of
from terazi.messages.doubts import Doubt, with_doubt
from terazi.messages.errors import InputError
from terazi.messages.translation import gettext
from terazi.options.reading import FileOptions

BLOCK_CHARACTERS = 8_000_000
SAMPLE_LINES = 50


def read_delimited(
    text: IO[str], source: str, options: FileOptions, schema: Schema | None = None
) -> Iterator[Cells]:
    form, rest = TextForm.of_unread(text), lines_of(text, source)
    sample = [line for _ in range(SAMPLE_LINES) for line in _up_to_content(rest)]
    if any("\0" in line for line in sample):
        message = gettext(
            "{source} is not plain text. If it is UTF-16, give --encoding {encoding}."
        )
        encoding = "utf-16-be" if sample[0].startswith("\0") else "utf-16-le"
        error = InputError(message.format(source=source, encoding=encoding))
        raise with_doubt(error, Doubt("encoding"))
    if is_keel(sample):
        yield read_keel(itertools.chain(sample, rest), source)
        return
    stated = re.fullmatch(r'"?sep=(.)"?\1*\n?', sample[0], re.IGNORECASE) if sample else None
    if stated:
        sample[0] = "\n"
        options = replace(options, separator=options.separator or stated[1])

    @cache
    def separator_for(given: str | None) -> str:
        return separator_of(sample, given)

    def splitter_for(given: str | None) -> RowSplitter:
        separator = separator_for(given)
        return RowSplitter(source, separator, Spacing.of(sample) if separator == " " else None)

    def head_by(splitter: RowSplitter, rest: Iterator[str]) -> list[Row]:
        rows = _with_unmarked_names(splitter.rows(sample, rest))
        if splitter.spacing:
            rows = _with_whole_titles(rows, splitter.spacing.width)
        return _with_row_names(rows, sample) if splitter.separator in " \t" else rows

    def names_by(candidate: FileOptions) -> list[str]:
        rows = head_by(splitter_for(candidate.separator), iter(()))
        return list(Layout.find(rows, source, candidate).cells(rows).columns)

    options = layout_options(options, schema, names_by)
    splitter = splitter_for(options.separator)
    separator, head = splitter.separator, head_by(splitter, rest)
    layout = Layout.find(head, source, options)
    waiting = [replace(layout.cells(head), notices=layout.notices)]
    form = replace(form, line_end=line_end_of(text), states_separator=bool(stated))
    headings, is_marked = layout.headings(head), any("'" in cell for _, row in head for cell in row)
    is_aligned = splitter.spacing is not None and splitter.spacing.spans
    for block in _blocks(text, rest):
        if is_aligned or (frame := _one_row_a_line(block, separator, layout)) is None:
            waiting.append(layout.cells(splitter.rows(list(io.StringIO(block)), rest)))
        else:
            columns = {name: frame.to_series(place) for place, name in layout.names.items()}
            cells = Cells(source, columns, np.arange(frame.height) + splitter.line + 1)
            waiting.append(_without_blank_rows(cells, layout))
            splitter.blank_lines += waiting[-1].blank_lines
            splitter.line += frame.height
        usual_decimal = "." if separator == "," else None
        cells = joined(waiting)
        if is_marked or "'" in block:
            unmarked = {name: without_apostrophes(each) for name, each in cells.columns.items()}
            cells = replace(cells, columns=unmarked)
        yield replace(
            layout.declaring(cells),
            blank_lines=layout.in_body(splitter.blank_lines),
            headings=headings,
            form=form,
            usual_decimal=usual_decimal,
            from_text=True,
            separator=separator,
        )
        waiting, splitter.blank_lines, is_marked = [], [], False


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


def _with_whole_titles(rows: list[Row], width: int) -> list[Row]:
    """The words of a title are no cells. A blank line or a # sets it apart from the header."""
    count = 0
    for index, ((line, cells), (next_line, _)) in enumerate(itertools.pairwise(rows)):
        is_comment = cells[0] == "#"
        if len(cells) == width and not is_comment:
            break
        if next_line > line + 1 or is_comment:
            count = index + 1
    return [(line, [" ".join(cells)]) for line, cells in rows[:count]] + rows[count:]


def _with_unmarked_names(rows: list[Row]) -> list[Row]:
    """The header of a file that terazi wrote is its first row, and may have apostrophes too."""
    if not rows or not any(cell.startswith("'") for cell in rows[0][1]):
        return rows
    return [(rows[0][0], without_apostrophes(pl.Series(rows[0][1])).to_list()), *rows[1:]]


def _with_row_names(rows: list[Row], lines: list[str]) -> list[Row]:
    """R's write.table begins each row with its name, and leaves that column out of the header."""
    if len(rows) < 3 or any(len(cells) != len(rows[0][1]) + 1 for _, cells in rows[1:]):
        return rows
    (line, header), names = rows[0], [cells[0] for _, cells in rows[1:]]
    is_quoted = all(each.startswith('"') for each in lines if each.strip())
    has_last = any(cells[-1].strip() for _, cells in rows[1:])
    if has_last and len(set(names)) == len(names) and (is_quoted or all(map(str.isdigit, names))):
        return [(line, ["", *header]), *rows[1:]]
    return rows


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
    if quoted and separator in SELDOM_IN_TEXT and _has_inner_quotes(characters, separator):
        return None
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


def _has_inner_quotes(characters: NDArray[np.uint8], separator: str) -> bool:
    """As in `"Best" or "worst"`, from which Polars would take them unseen."""
    quotes = np.flatnonzero(characters == ord('"'))
    outside = np.concatenate([quotes[::2] - 1, quotes[1::2] + 1])
    outside = outside[(outside >= 0) & (outside < len(characters))]
    return not np.isin(characters[outside], list(f'{separator}\n"'.encode())).all()


def _without_blank_rows(cells: Cells, layout: Layout) -> Cells:
    blank = np.ones(cells.n_rows, dtype=bool)
    for column in cells.columns.values():
        if blank.any():
            blank &= (column.str.strip_chars_start() == "").fill_null(True).to_numpy()
    unwanted = blank | np.isin(np.asarray(cells.lines), list(layout.skipped))
    if not unwanted.any():
        return cells
    blank_lines = tuple(np.asarray(cells.lines)[blank].tolist())
    return replace(cells.keep(~unwanted), kept=None, blank_lines=blank_lines)
