"""Reading the target column: as classes, or as a measurement."""

from dataclasses import replace

import numpy as np
import polars as pl

from terazi.compute.arrays import Floats
from terazi.data.cells import Cells
from terazi.data.class_names import class_key
from terazi.data.column_types import readable
from terazi.data.columns.kinds import kind_of
from terazi.data.columns.levels import label_codes, merge_notices, observed_classes
from terazi.data.columns.reader import ColumnReader
from terazi.data.reading.inference import comma_notices
from terazi.data.schema import ClassType, Kind, in_order
from terazi.data.table import Table
from terazi.io import limits
from terazi.messages.doubts import Doubt, with_doubt
from terazi.messages.errors import InputError
from terazi.messages.translation import gettext
from terazi.messages.wording import quote

MOST_CODED_CLASSES = 30


def target_name(cells: Cells, wanted: str | None) -> str:
    """By default the one that the file names, or else the last column that can be read."""
    if not cells.columns:
        raise InputError(gettext("{source} has no columns.").format(source=cells.source))
    if wanted is not None:
        return cells.name(wanted)
    names = list(cells.columns)
    usable = (name for name in reversed(names) if readable(cells.columns[name]) is not None)
    return cells.name(cells.target or next(usable, names[-1]))


def with_target(
    table: Table, target: ColumnReader, given: Kind | None, *, measurements: bool
) -> Table:
    """`given` is the kind that the user named, and `measurements` allows a numeric target."""
    name = quote(target.name)
    numeric = given != "nominal" and kind_of(target) == "numeric" and not target.is_clock
    if numeric and (given == "numeric" or _is_measurement(target.numbers())):
        if measurements:
            table = replace(table, labels=table.labels * 0, measured=target.numbers())
            return table.with_notices(*comma_notices([target]))
        message = gettext(
            "{column} looks like a measurement ({count:,} different numbers), not a class."
            " Name the class column with --target, or give --nominal {column} if these are classes."
            " To estimate a number, use train with --model knn."
        )
        error = InputError(message.format(column=name, count=target.n_values))
        raise with_doubt(error, Doubt("measurement", (target.name,)))
    remedy = gettext("Name the class column with --target.")
    limits.check_classes(target.n_values, target.name, remedy)
    classes = in_order(observed_classes(target, exact=given == "nominal"))
    if len(classes) == 1:
        message = gettext(
            "Every row has the class {label} in {column}, so there is nothing to tell apart."
            " Add rows of another class, or name another column with --target."
        )
        error = InputError(message.format(label=quote(classes[0]), column=name))
        raise with_doubt(error, Doubt("one_class", (target.name,), classes[0]))
    schema = replace(table.schema, classes=classes, class_type=class_type(target.raw))
    table = replace(table, schema=schema, labels=label_codes(target, classes))
    return table.with_notices(*merge_notices(target, classes, avoidable=True, key=class_key))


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
