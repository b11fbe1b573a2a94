"""What cells show of how their numbers and dates are written."""

from collections.abc import Iterator, Set
from dataclasses import dataclass
from itertools import compress
from typing import Generic, TypeVar

import numpy as np
import polars as pl

from terazi.data import numerals
from terazi.data.cells import as_text, end_to_end, sample_of
from terazi.data.columns.text import ColumnText
from terazi.data.schema import DateOrder, DecimalMark
from terazi.messages.doubts import with_doubt
from terazi.messages.errors import InputError
from terazi.messages.translation import gettext

FEW = 0.2
"""The share of a column's cells that may be unreadable without changing what it is taken for."""
Spelling = TypeVar("Spelling", bound=str)


@dataclass(frozen=True)
class Evidence(Generic[Spelling]):
    """The spelling that cells show; failing that, the first cell whose value depends on it."""

    shown: Spelling | None = None
    doubtful: str | None = None


def decimal_evidence(column: ColumnText) -> Evidence[DecimalMark]:
    if column.is_typed:
        return Evidence("." if column.name in column.cells.converted else None)
    if mark := numerals.evidence(column.sample)[0]:
        return Evidence(mark)
    text = as_text(column.raw)
    marked = column.tidied(text.filter(text.str.contains_any([".", ","])))
    marked = marked.drop_nulls().unique(maintain_order=True)
    if not len(marked):
        return Evidence()
    if mark := numerals.evidence(marked)[0]:
        return Evidence(mark)
    if column.name in column.cells.partly_typed:
        return Evidence(".")
    doubtful = numerals.doubtful(marked)
    return Evidence(doubtful=marked[doubtful[0]] if len(doubtful) else None)


def marks_beside(column: ColumnText) -> frozenset[DecimalMark]:
    """The decimal marks that any columns of its table show."""
    known = column.cells.decimal_marks
    if column.blank_marks not in known:
        known[column.blank_marks] = frozenset(_marks_shown(column))
    return known[column.blank_marks]


def _marks_shown(column: ColumnText) -> Iterator[DecimalMark]:
    """Only the columns with a cell that could tell for a mark are looked at one by one."""
    if column.cells.converted:
        yield "."
    samples = [sample_of(raw) for raw in column.cells.columns.values() if raw.dtype == pl.String]
    if not samples:
        return
    text = end_to_end(samples)
    telling: dict[DecimalMark, pl.Series] = {
        ".": text.str.contains(r"[.,]") & ~text.str.contains(numerals.THOUSANDS),
        ",": text.str.contains(r",|\..*\."),
    }
    for mark, cells in telling.items():
        by_column = cells.fill_null(False).to_numpy().reshape(len(samples), -1)
        evidence = (
            numerals.evidence(column.tidied(sample).drop_nulls())
            for sample in compress(samples, map(np.any, by_column))
        )
        if any(shown == mark and share > 1 - FEW for shown, share in evidence):
            yield mark


def implied_decimal(column: ColumnText, doubtful: str, marks: Set[DecimalMark]) -> DecimalMark:
    """For a column in doubt: the one mark that its table shows, or else its format's."""
    if len(marks) == 1:
        return next(iter(marks))
    marked = column.text.filter(column.text.str.contains("[.,]"))
    # Beside a bare 850, 1.234 is likelier to be thousands, whatever the separator.
    beside_hundreds = column.text.str.contains(r"^[+-]?\d{3}$").any() and marked.n_unique() > 2
    if column.cells.usual_decimal and not beside_hundreds and not marked.str.contains(",").any():
        return "."
    message = gettext(
        "{place}: {value} in {column} could have a decimal or a thousands mark."
        " Give --decimal . or --decimal ,"
    )
    row = column.first_row_of(doubtful)
    raise with_doubt(InputError(message.format(**column.about(row))), column.doubt("decimal", row))


def date_evidence(
    text: pl.Series, day_first: pl.Series, month_first: pl.Series
) -> Evidence[DateOrder]:
    """From the cells and their two readings: the order that reads more of them."""
    if day_first.count() != month_first.count():
        return Evidence("day_first" if day_first.count() > month_first.count() else "month_first")
    differing = (day_first != month_first).arg_true()
    return Evidence(doubtful=text[differing[0]] if len(differing) else None)
