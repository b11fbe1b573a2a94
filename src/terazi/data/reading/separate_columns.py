"""Columns that are given beside a table, as scikit-learn's y, groups and weights are."""

from dataclasses import replace
from typing import Any

import numpy as np

from terazi.data.cells import Cells, as_text
from terazi.data.formats.frames import read_frame
from terazi.data.reading.sources import read_cells
from terazi.data.schema import Schema
from terazi.messages.errors import InputError, Notice
from terazi.messages.names import find, unused_name
from terazi.messages.translation import gettext, ngettext
from terazi.messages.wording import quote
from terazi.options.reading import FileOptions


def with_column(cells: Cells, data: object, values: Any, argument: str) -> tuple[Cells, str]:
    """The cells of `data` with `values` as a further column, and that column's name.

    It is named after a Series, or else after the `argument`. A Series that the table already holds
    stands for that column.
    """
    values = _one_dimensional(values, argument)
    own_name = getattr(values, "name", None)
    name = own_name.strip() if isinstance(own_name, str) and own_name.strip() else argument
    cells, added = _checked(cells, data, values, argument, name)
    ((name, column),) = added.columns.items()
    if name in cells.columns and as_text(cells.columns[name]).equals(as_text(column)):
        return cells, name
    free_name = unused_name(name, lambda each: find(each, list(cells.columns)) is not None)
    if argument == "y" and name == own_name and name in cells.columns:
        message = gettext(
            "y is named {name}, like a column of X that holds other values. If y was made from"
            " that column, drop the column, or it will give the answer away."
        )
        cells = cells.with_notices(Notice("same-name", message.format(name=quote(name))))
    return _joined(cells, added, free_name), free_name


def with_classes(data: object, y: Any, options: FileOptions, schema: Schema) -> Cells:
    """New rows, with `y` as the class column that the schema names."""
    cells = read_cells(data, options, schema)
    if isinstance(y, str):
        y = cells.columns[cells.name(y)]
    cells, added = _checked(cells, data, _one_dimensional(y, "y"), "y", schema.target)
    return _joined(cells, added, schema.target)


def _joined(cells: Cells, added: Cells, name: str) -> Cells:
    ((own_name, column),) = added.columns.items()
    declared = {key: each for key, each in cells.declared.items() if key != name}
    if own_name in added.declared:
        declared[name] = replace(added.declared[own_name], name=name)
    partly_typed = cells.partly_typed | {name for _ in added.partly_typed}
    columns = cells.columns | {name: column}
    return replace(cells, columns=columns, declared=declared, partly_typed=partly_typed)


def _one_dimensional(values: Any, argument: str) -> Any:
    shape: tuple[int, ...] = getattr(values, "shape", ())
    if isinstance(values, list | tuple) and any(isinstance(each, list) for each in values[:1]):
        values = np.array(values, dtype=object)
        shape = values.shape
    if len(shape) == 2 and shape[1] == 1 and not hasattr(values, "toarray"):
        return values[values.columns[0]] if hasattr(values, "columns") else np.ravel(values)
    if len(shape) > 1 or isinstance(values, dict | set):
        message = gettext("{argument} must be a sequence with one entry a row.")
        raise InputError(message.format(argument=argument))
    return values


def _checked(
    cells: Cells, data: object, values: Any, argument: str, name: str
) -> tuple[Cells, Cells]:
    """The table with any notice about the pairing, and the values as a table of one column."""
    added = read_frame({name: values}, argument)
    if added.n_rows != cells.n_rows:
        message = ngettext(
            "{argument} has {count:,} entry for {rows:,} rows.",
            "{argument} has {count:,} entries for {rows:,} rows.",
            added.n_rows,
        )
        raise InputError(message.format(argument=argument, count=added.n_rows, rows=cells.n_rows))
    return cells.with_notices(*_index_notices(data, values, argument)), added


def _index_notices(data: Any, values: Any, argument: str) -> list[Notice]:
    """pandas would pair rows by their labels and scikit-learn by place, so both must agree."""
    if isinstance(data, dict):
        of_columns = (_index_notices(each, values, argument) for each in data.values())
        return next(filter(None, list(of_columns)), [])
    if not (hasattr(data, "iloc") and hasattr(values, "iloc")) or data.index.equals(values.index):
        return []
    if set(data.index) == set(values.index):
        message = gettext(
            "{argument} has the table's index in another order. To pair rows by label give"
            " {argument}.loc[X.index], and to pair them by position {argument}.to_numpy()."
        )
        raise InputError(message.format(argument=argument))
    message = gettext("{argument} has another index than the table. Rows were paired by position.")
    return [Notice("index-differs", message.format(argument=argument))]
