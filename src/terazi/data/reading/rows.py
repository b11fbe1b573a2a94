"""Which rows can be learned from, and with what weights."""

from dataclasses import replace

import numpy as np

from terazi.compute.arrays import Bools, Floats
from terazi.data.cells import Cells
from terazi.data.columns.reader import ColumnReader
from terazi.messages.errors import InputError, Notice
from terazi.messages.translation import gettext, ngettext
from terazi.messages.wording import quote
from terazi.options.python_call import name_in
from terazi.options.reading import FileOptions, TableOptions


def labelled_rows(cells: Cells, target: str, options: TableOptions) -> ColumnReader:
    """The target's reader, on the cells of the rows that have a class and some weight."""
    if not cells.n_rows:
        raise InputError(gettext("{source} has no rows.").format(source=cells.source))
    reader = ColumnReader(weighted(cells, name_in(options.weight), options), target, options)
    kept = without_blanks(reader, "missing-class")
    return reader if kept is reader.cells else ColumnReader(kept, target, options)


def without_blanks(column: ColumnReader, code: str) -> Cells:
    """The rows that have a value in this column, with a notice of that `code` for the others."""
    cells, blanks, name = column.cells, column.blanks, quote(column.name)
    if not (count := int(blanks.sum())):
        return cells
    if count == cells.n_rows:
        message = gettext("Every row of {source} has a blank in {column}.")
        raise InputError(message.format(source=cells.source, column=name))
    message = ngettext(
        "Set aside {count:,} row with a blank in {column}.",
        "Set aside {count:,} rows with a blank in {column}.",
        count,
    )
    return cells.keep(~blanks).with_notices(Notice(code, message.format(count=count, column=name)))


def weighted(cells: Cells, column: str | None, options: FileOptions) -> Cells:
    """With the weights of this column, or else the file's own, and without rows that have none."""
    weights: Floats | None = cells.weights
    if column is not None:
        weights = ColumnReader(cells, cells.name(column), options).numbers()
    if weights is None:
        return cells
    for row in np.flatnonzero(~(np.isfinite(weights) & (weights >= 0)))[:1]:
        message = gettext("{place}: a weight must be a number of 0 or more.")
        raise InputError(message.format(place=cells.place(row)))
    return _without_weightless(replace(cells, weights=weights), weights == 0)


def _without_weightless(cells: Cells, weightless: Bools) -> Cells:
    if not (count := int(weightless.sum())):
        return cells
    if count == cells.n_rows:
        raise InputError(gettext("Every row of {source} has weight 0.").format(source=cells.source))
    message = ngettext(
        "Set aside {count:,} row with weight 0.", "Set aside {count:,} rows with weight 0.", count
    )
    return cells.keep(~weightless).with_notices(Notice("zero-weight", message.format(count=count)))
