"""What every format yields: named columns of cells, not yet typed."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
import polars as pl

from terazi.compute.arrays import Bools, Floats, Longs
from terazi.data.column_types import readable
from terazi.data.schema import Column, DecimalMark, spelled
from terazi.data.text_form import TextForm
from terazi.messages.errors import Notice
from terazi.messages.names import locate
from terazi.messages.translation import gettext

BLANK_MARKS = ("", "?", "NA", "N/A", "n/a", "#N/A", "NaN", "nan", "NULL", "null", "#NA", "<NA>")
SAMPLE = 1000
FEW_CELLS = 500
"""Python tidies so many in the time that Polars needs for its calls alone."""
_ASCII_SPACES = " \t\n\v\f\r"


@dataclass(frozen=True, eq=False)
class Cells:
    """`lines` holds each row's line in its file; `declared` what the format says of a column.

    `kept` holds row numbers once some rows are set aside. `usual_decimal` is the mark that the
    format implies, if any; `from_text` says that lines of the file can be skipped. `target` is the
    class column, where the format names one.

    `converted` names the columns that were text with decimal points and are now numbers, with
    their counts of percent signs. `partly_typed` names those in which the source gave fractions
    among words: they are text now, with a decimal point whatever their users would write.

    The rest is for giving the table back as it came: the rows that were `skipped` as totals, notes
    or repeated headers, the `blank_lines` among its rows, the `headings` that differ from the
    columns' names, a text file's `form`, and a workbook's `sheet_columns`, from its first line.
    """

    source: str
    columns: dict[str, pl.Series]
    lines: Longs | None = None
    declared: dict[str, Column] = field(default_factory=dict)
    weights: Floats | None = None
    notices: tuple[Notice, ...] = ()
    kept: Longs | None = None
    usual_decimal: str | None = "."
    from_text: bool = False
    separator: str | None = None
    converted: dict[str, int] = field(default_factory=dict)
    partly_typed: frozenset[str] = frozenset()
    is_typed_case: bool = False
    target: str | None = None
    skipped: tuple["Cells", ...] = ()
    blank_lines: tuple[int, ...] = ()
    headings: dict[str, str] = field(default_factory=dict)
    form: TextForm | None = None
    sheet_columns: dict[str, list[Any]] = field(default_factory=dict)
    decimal_marks: dict[tuple[str, ...], frozenset[DecimalMark]] = field(
        default_factory=dict, init=False, repr=False
    )
    """Those that its columns show, once looked for, by the blank marks that were in force."""

    @property
    def n_rows(self) -> int:
        return len(next(iter(self.columns.values()), ()))

    @property
    def row_numbers(self) -> Longs:
        """Each row's number, from 1, before any were set aside."""
        return np.arange(1, self.n_rows + 1) if self.kept is None else self.kept

    def name(self, wanted: object) -> str:
        """The table's own spelling of a column that the user named."""
        if isinstance(wanted, str) and wanted in self.columns:
            return str(wanted)
        names = list(self.columns)
        return names[
            locate(wanted, names, gettext("{source} has no column {name}."), source=self.source)
        ]

    def place(self, row: int) -> str:
        """Where a row is, to fill a message's place."""
        if self.is_typed_case:
            return self.source
        if self.lines is not None:
            return line_place(self.source, self.lines[row])
        return gettext("{source}, row {row:,}").format(
            source=self.source, row=self.row_numbers[row]
        )

    def with_notices(self, *notices: Notice) -> "Cells":
        return replace(self, notices=(*self.notices, *notices))

    def keep(self, wanted: Bools) -> "Cells":
        mask = pl.Series(wanted)
        return replace(
            self,
            columns={name: cells.filter(mask) for name, cells in self.columns.items()},
            kept=self.row_numbers[wanted],
            lines=None if self.lines is None else self.lines[wanted],
            weights=None if self.weights is None else self.weights[wanted],
        )


def line_place(source: str, line: int) -> str:
    return gettext("{source}, line {line:,}").format(source=source, line=line)


def joined(blocks: list[Cells]) -> Cells:
    """The blocks of one file as a whole."""
    first = blocks[0]
    if len(blocks) == 1:
        return first
    lines = [block.lines for block in blocks if block.lines is not None]
    weights = [block.weights for block in blocks if block.weights is not None]
    return replace(
        first,
        columns={name: _appended([b.columns[name] for b in blocks]) for name in first.columns},
        lines=np.concatenate(lines) if lines else None,
        kept=None,
        weights=np.concatenate(weights) if weights else None,
        converted={name: sum(b.converted[name] for b in blocks) for name in first.converted},
        notices=tuple(notice for block in blocks for notice in block.notices),
    )


def _appended(parts: Sequence[pl.Series]) -> pl.Series:
    """As `pl.concat`, at a fraction of its cost for each call."""
    whole = parts[0].clone()
    for part in parts[1:]:
        whole.append(part)
    return whole


def end_to_end(columns: Sequence[pl.Series]) -> pl.Series:
    """Columns of text as one, so that a single call can look at them all."""
    return _appended([pl.Series(dtype=pl.String), *columns]).rechunk()


def sample_of(cells: pl.Series) -> pl.Series:
    if len(cells) <= SAMPLE:
        return cells
    return cells.gather(np.linspace(0, len(cells) - 1, SAMPLE).astype(int))


def has_fractions(values: Iterable[object]) -> bool:
    """Whether any of these Python values is a number whose text has a decimal point."""
    return any(isinstance(each, float | np.floating) and "." in spelled(each) for each in values)


def as_text(cells: pl.Series) -> pl.Series:
    """Cells of any type as a user would write them."""
    if cells.dtype == pl.String:
        return cells
    if cells.dtype == pl.Boolean:
        return cells.cast(pl.String).str.to_titlecase()
    if cells.dtype.is_float():
        return cells.fill_nan(None).cast(pl.String).str.strip_suffix(".0")
    if (plain := readable(cells)) is None:
        values = cells.to_list()
        return pl.Series([None if each is None else str(each) for each in values], dtype=pl.String)
    if plain.dtype != cells.dtype:
        return as_text(plain)
    return cells.cast(pl.String)


def tidy(cells: pl.Series, blank_marks: tuple[str, ...]) -> pl.Series:
    """Text without outer spaces, with accents composed and with blanks as nulls."""
    text = as_text(cells)
    if len(text) <= FEW_CELLS:
        values = text.to_list()
        if "".join(filter(None, values)).isascii():
            stripped = (each and each.strip(_ASCII_SPACES) for each in values)
            kept = [None if each in blank_marks else each for each in stripped]
            return pl.Series(text.name, kept, dtype=pl.String)
    text = text.str.strip_chars()
    if text.str.len_bytes().sum() != text.str.len_chars().sum():
        text = text.str.normalize("NFC").str.replace_all("\u00a0", " ", literal=True)
    return text.set(text.is_in(blank_marks).fill_null(False), None)
