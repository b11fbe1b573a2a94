"""Reading the target column: as classes, or as a measurement."""

from dataclasses import replace

import numpy as np
import polars as pl

from terazi.compute.arrays import Floats
from terazi.data.columns import ColumnReader
from terazi.data.schema import ClassType, Kind, in_order
from terazi.data.table import Table
from terazi.io import limits
from terazi.messages.errors import InputError
from terazi.messages.wording import quote

MOST_CODED_CLASSES = 30


def with_target(
    table: Table, target: ColumnReader, given: Kind | None, *, measurements: bool
) -> Table:
    """`given` is the kind that the user named, and `measurements` allows a numeric target."""
    name = quote(target.name)
    numeric = given != "nominal" and target.kind() == "numeric"
    if numeric and (given == "numeric" or _is_measurement(target.numbers())):
        if measurements:
            return replace(table, labels=table.labels * 0, measured=target.numbers())
        raise InputError(
            f"{name} looks like a measurement ({target.n_values:,} different numbers), not a class."
            f" Name the class column with --target, or give --nominal {name} if these are classes."
            " To estimate a number, use train with --model knn."
        )
    remedy = "Name the class column with --target."
    limits.at_most(target.n_values, limits.CLASSES, "classes", name, remedy)
    classes = in_order(target.levels)
    if len(classes) == 1:
        raise InputError(
            f"Every row has the class {quote(classes[0])} in {name}, so there is nothing to tell"
            " apart. Add rows of another class, or name another column with --target."
        )
    schema = replace(table.schema, classes=classes, class_type=class_type(target.cells))
    return replace(table, schema=schema, labels=target.codes(classes))


def _is_measurement(values: Floats) -> bool:
    distinct = np.unique(values)
    if (distinct % 1).any():
        return len(distinct) > min(10, max(2, len(values) / 2))
    return len(distinct) > min(MOST_CODED_CLASSES, max(5, len(values) / 2))


def class_type(cells: pl.Series) -> ClassType:
    if cells.dtype == pl.Boolean:
        return "boolean"
    if cells.dtype.is_integer():
        return "integer"
    return "float" if cells.dtype.is_float() else "text"
