"""Which rows can be learned from, and with what weights."""

from dataclasses import replace

import numpy as np

from terazi.compute.arrays import Bools, Floats
from terazi.data.cells import Cells
from terazi.data.columns import ColumnReader
from terazi.data.table import Table
from terazi.messages.errors import InputError, Notice
from terazi.messages.wording import counted, quote
from terazi.options.reading import TableOptions


def _weighted(cells: Cells, options: TableOptions) -> Cells:
    weights: Floats | None = cells.weights
    if options.weight is not None:
        weights = ColumnReader(cells, cells.name(options.weight), options).numbers()
    if weights is None:
        return cells
    wrong = np.flatnonzero(~(np.isfinite(weights) & (weights >= 0)))
    if len(wrong):
        raise InputError(f"{cells.place(wrong[0])}: a weight must be a number of 0 or more.")
    return set_aside(replace(cells, weights=weights), weights == 0, "zero-weight", "weight 0")


def labelled(
    cells: Cells, target: str, options: TableOptions, *, exact: bool = False
) -> ColumnReader:
    """The target's reader, on the table of the rows that have a class and some weight."""
    if not cells.n_rows:
        raise InputError(f"{cells.source} has no rows.")
    reader = ColumnReader(_weighted(cells, options), target, options, exact)
    kept = set_aside(reader.table, reader.blanks, "missing-class", f"a blank in {quote(target)}")
    return reader if kept is reader.table else ColumnReader(kept, target, options, exact)


def set_aside(cells: Cells, unwanted: Bools, code: str, reason: str) -> Cells:
    if not unwanted.any():
        return cells
    if unwanted.all():
        raise InputError(f"Every row of {cells.source} has {reason}.")
    notice = Notice(code, f"Set aside {counted(unwanted.sum(), 'row')} with {reason}.")
    return replace(cells.keep(~unwanted), notices=(*cells.notices, notice))


def refuse_totals(cells: Cells, table: Table) -> None:
    """A last row of sums that has a class, and that no word such as Total gave away."""
    if not cells.from_text or cells.lines is None or table.n_rows <= 5:
        return
    above, last = table.numbers[:, :-1], table.numbers[:, -1]
    if not (np.fmax.reduce(above[:, :1000], axis=1) < last).any():  # the usual case, cheaply
        return
    summed = np.isclose(np.nansum(above, axis=1), last, rtol=1e-6)
    if (summed & (np.fmax.reduce(above, axis=1) < last)).sum() > len(last) / 2:
        place, line = cells.place(table.n_rows - 1), cells.lines[-1]
        raise InputError(f"{place} holds the columns' totals. Leave it out with --skip {line}.")
