"""New rows as they were given: with the blank rows and the totals that training leaves out."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import polars as pl

from terazi.compute.arrays import Longs
from terazi.data.cells import Cells
from terazi.data.plain_cells import cell_text


def with_blank_rows(blocks: Iterable[Cells]) -> Iterator[Cells]:
    """A blank row among the others is a case of which nothing is known.

    Those below the last are a spreadsheet's leftovers, and only join the `skipped` rows.
    """
    waiting = np.empty(0, np.int64)
    for cells in blocks:
        if cells.lines is None or not (len(waiting) or cells.blank_lines):
            yield cells
            continue
        blanks = np.append(waiting, cells.blank_lines).astype(np.int64)
        last_case = cells.lines.max(initial=0)
        last = max([last_case, *(_lines(each).max() for each in cells.skipped)])
        among, waiting = blanks[blanks < last_case], blanks[blanks > last]
        below = _blank_rows(cells, blanks[(last_case < blanks) & (blanks < last)])
        skipped = (*cells.skipped, below) if below.n_rows else cells.skipped
        yield replace(_in_line_order(cells, _blank_rows(cells, among)), skipped=skipped)
    if len(waiting) and len(cells.columns) > 1:  # empty lines at the end of a file are no rows
        yield replace(_blank_rows(cells, waiting[:0]), skipped=(_blank_rows(cells, waiting),))


def _lines(cells: Cells) -> Longs:
    assert cells.lines is not None
    return cells.lines


def _blank_rows(like: Cells, lines: Longs) -> Cells:
    columns = {name: cells.clear(len(lines)) for name, cells in like.columns.items()}
    return replace(like, columns=columns, lines=lines, kept=None, weights=None, skipped=())


def _in_line_order(first: Cells, *others: Cells) -> Cells:
    lines = np.concatenate([_lines(each) for each in (first, *others)])
    order = np.argsort(lines)
    columns = {
        name: pl.concat([cells, *(each.columns[name] for each in others)]).gather(order)
        for name, cells in first.columns.items()
    }
    return replace(first, columns=columns, lines=lines[order], kept=None, weights=None)


@dataclass(frozen=True, eq=False)
class GivenRows:
    """A block with its skipped rows put back. `cases` has each row's place among the others."""

    cells: Cells
    cases: pl.Series | None

    @classmethod
    def of(cls, cells: Cells) -> "GivenRows":
        if not cells.skipped:
            return cls(cells, None)
        whole = _in_line_order(cells, *cells.skipped)
        places = pl.Series(np.searchsorted(_lines(cells), _lines(whole)))
        return cls(whole, places.set(pl.Series(~np.isin(_lines(whole), _lines(cells))), None))

    def sheet_values(self) -> dict[str, list[Any]]:
        """A workbook's cells, each with its own type."""
        return {
            name: [None if (value := values[line - 1]) == "" else value for line in lines]
            for name, values in self.cells.sheet_columns.items()
            for lines in [_lines(self.cells).tolist()]
        }

    def columns(self) -> dict[str, pl.Series]:
        columns = dict(self.cells.columns)
        if self.cells.from_text:  # which has one way to say that a cell is empty
            for name, cells in columns.items():
                if cells.dtype == pl.String and (is_empty := cells == "").any():
                    columns[name] = cells.set(is_empty.fill_null(False), None)
        return columns | {name: _typed(values) for name, values in self.sheet_values().items()}


def _typed(values: list[Any]) -> pl.Series:
    """A sheet has one type of number, and a frame one type in a column."""
    kinds = {type(value) for value in values if value is not None}
    if kinds and kinds <= {int, float}:
        numbers = pl.Series(values, dtype=pl.Float64, strict=False)
        is_whole = ((numbers == numbers.floor()) & (numbers.abs() < 2**53)).all()
        return numbers.cast(pl.Int64) if is_whole else numbers
    if len(kinds) == 1:
        return pl.Series(values)
    return pl.Series(list(map(cell_text, values)), dtype=pl.String)
