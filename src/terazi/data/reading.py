"""The one typing step that every format shares: from cells to a Table."""

from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import polars as pl

from terazi import limits
from terazi.arrays import MISSING, Floats, Ints, Longs
from terazi.data.cells import Cells
from terazi.data.columns import ColumnReader
from terazi.data.identifiers import is_identifier
from terazi.data.options import FileOptions, TableOptions
from terazi.data.schema import ClassType, Kind, Schema, in_order
from terazi.data.sources import read_cells
from terazi.data.table import Table
from terazi.data.words import Bag
from terazi.errors import InputError, Notice, counted, quote, quoted

MOST_CODED_CLASSES = 30


@dataclass(frozen=True, eq=False)
class Reading:
    """A table, and what its owner should know of how it was read."""

    source: str
    table: Table
    target_given: bool
    missing: dict[str, int]
    notices: tuple[Notice, ...]
    row_numbers: Longs

    def to_dict(self, positive: int | None) -> dict[str, Any]:
        schema = self.table.schema
        return {
            "rows": self.table.n_rows,
            "target": schema.target,
            "classes": list(schema.classes),
            "positive": None if positive is None else schema.classes[positive],
            "columns": [
                {"name": column.name, "kind": column.kind, "missing": self.missing[column.name]}
                for column in schema.columns
            ],
        }


def read_table(
    data: object,
    options: TableOptions,
    *,
    group: str | None = None,
    time: str | None = None,
    measurements: bool = False,
) -> Reading:
    cells = read_cells(data, options)
    if not cells.columns:
        raise InputError(f"{cells.source} has no columns.")
    target = cells.name(list(cells.columns)[-1] if options.target is None else options.target)
    kinds = _given_kinds(cells, options, target, [options.weight, group, time])
    cells = labelled(cells, target, options)
    readers = {
        name: ColumnReader(cells, name, options, kinds.get(name) == "nominal")
        for name in cells.columns
    }
    outcome = readers.pop(target)
    given = kinds.get(target)
    numeric = given != "nominal" and outcome.kind() == "numeric"
    measured = numeric and (given == "numeric" or _is_measurement(outcome.numbers()))
    notices = [*cells.notices, *_settle_kinds(readers, kinds)]
    table = _features(cells, readers, kinds, target)
    _refuse_totals(cells, table)
    if measured and measurements:
        table = replace(table, labels=table.labels * 0, measured=outcome.numbers())
    else:
        classes = _classes(outcome, measured=measured)
        schema = replace(table.schema, classes=classes, class_type=class_type(outcome.cells))
        table = replace(table, schema=schema, labels=outcome.codes(classes))
    schema = table.schema
    if group is not None:
        table = replace(table, groups=_groups(readers[cells.name(group)]))
    if time is not None:
        table = replace(table, times=_times(readers[cells.name(time)]))
    missing = {column.name: int(table.blanks(i).sum()) for i, column in enumerate(schema.features)}
    missing |= {
        name: cells.n_rows - readers[name].n_known for name in readers.keys() - missing.keys()
    }
    return Reading(
        cells.source,
        table,
        options.target is not None,
        missing,
        (*notices, *notices_of([*readers.values(), outcome])),
        cells.row_numbers,
    )


def _settle_kinds(readers: dict[str, ColumnReader], kinds: dict[str, Kind]) -> list[Notice]:
    """Fill in the `kinds` that the user did not give. Identifiers are left out, unless all are."""
    open_names = [name for name in readers if name not in kinds]

    def examine(name: str) -> tuple[Kind, bool]:
        kind = readers[name].kind()
        return kind, is_identifier(readers[name], kind)

    with ThreadPoolExecutor(2) as pool:  # Polars works outside the GIL, one column a thread
        found = dict(zip(open_names, pool.map(examine, open_names), strict=True))
    kinds |= {name: kind for name, (kind, _) in found.items()}
    names = [name for name, (_, identifies) in found.items() if identifies]
    if not names or all(name in names or kinds[name] == "ignored" for name in readers):
        return []
    kinds |= dict.fromkeys(names, "ignored")
    message = (
        f"Left out {quoted(names)}, which only names the rows. --numeric or --nominal keeps it."
    )
    return [Notice("identifier-column", message)]


def notices_of(readers: Iterable[ColumnReader]) -> list[Notice]:
    readers = list(readers)
    found = [notice for reader in readers for notice in reader.notices]
    if commas := [reader.name for reader in readers if reader.decimal_comma]:
        found.append(
            Notice(
                "decimal-comma",
                f"Read {quoted(commas)} with a decimal comma. --decimal . overrules that.",
            )
        )
    return found


def _refuse_totals(cells: Cells, table: Table) -> None:
    """A last row of sums that has a class, and that no word such as Total gave away."""
    last = table.numbers[:, -1]
    if cells.from_text and cells.lines is not None and table.n_rows > 5:
        if not (
            np.fmax.reduce(table.numbers[:, : min(1000, table.n_rows - 1)], axis=1) < last
        ).any():
            return
        summed = np.isclose(np.nansum(table.numbers[:, :-1], axis=1), last, rtol=1e-6)
        summed &= np.fmax.reduce(table.numbers[:, :-1], axis=1) < last
        if summed.sum() > len(last) / 2:
            place = cells.place(table.n_rows - 1)
            raise InputError(
                f"{place} holds the columns' totals. Leave it out with --skip {cells.lines[-1]}."
            )


def features_of(cells: Cells, target: str) -> Table:
    """Every column as a feature, for a target that is given apart."""
    readers = {name: ColumnReader(cells, name, FileOptions()) for name in cells.columns}
    return _features(cells, readers, {}, target)


def _features(
    cells: Cells, readers: dict[str, ColumnReader], kinds: dict[str, Kind], target: str
) -> Table:
    columns = [reader.column(kinds.get(name) or reader.kind()) for name, reader in readers.items()]
    if all(column.kind == "ignored" for column in columns):
        raise InputError(f"{cells.source} has no column to predict {quote(target)} from.")
    return encode(cells, Schema(tuple(columns), target, ()), readers.__getitem__)


def encode(cells: Cells, schema: Schema, reader: Callable[[str], ColumnReader]) -> Table:
    """The schema's columns as arrays, without labels."""
    numbers = np.empty((len(schema.numeric), cells.n_rows))
    for line, column in zip(numbers, schema.numeric, strict=True):
        line[:] = reader(column.name).numbers(column.kind)
    codes = np.empty((len(schema.nominal), cells.n_rows), dtype=np.int32)
    for coded, column in zip(codes, schema.nominal, strict=True):
        coded[:] = reader(column.name).codes(column.levels)
    texts = tuple(Bag.of(reader(column.name).text) for column in schema.texts)
    weights = np.ones(cells.n_rows) if cells.weights is None else cells.weights
    return Table(
        schema, numbers, codes, np.full(cells.n_rows, MISSING, dtype=np.int32), weights, texts
    )


def _given_kinds(
    cells: Cells, options: TableOptions, target: str, roles: list[str | None]
) -> dict[str, Kind]:
    wishes: list[tuple[Kind, str]] = [
        *(("nominal", name) for name in options.nominal),
        *(("numeric", name) for name in options.numeric),
        *(("text", name) for name in options.text),
        *(("ignored", name) for name in options.ignore),
        *(("ignored", name) for name in roles if name is not None),
    ]
    kinds: dict[str, Kind] = {}
    for kind, wanted in wishes:
        name = cells.name(wanted)
        if kinds.setdefault(name, kind) != kind:
            raise InputError(f"The column {quote(name)} cannot be both {kinds[name]} and {kind}.")
    if kinds.get(target) == "ignored":
        raise InputError(
            f"{quote(target)} is the class column, so it cannot be left out or have another role."
            " Name another with --target."
        )
    return kinds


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


def labelled(cells: Cells, target: str, options: TableOptions) -> Cells:
    """The rows that have a class and some weight."""
    if not cells.n_rows:
        raise InputError(f"{cells.source} has no rows.")
    cells = _weighted(cells, options)
    blank = ColumnReader(cells, target, options).text.is_null().to_numpy()
    return set_aside(cells, blank, "missing-class", f"a blank in {quote(target)}")


def set_aside(cells: Cells, unwanted: Any, code: str, reason: str) -> Cells:
    if not unwanted.any():
        return cells
    if unwanted.all():
        raise InputError(f"Every row of {cells.source} has {reason}.")
    notice = Notice(code, f"Set aside {counted(unwanted.sum(), 'row')} with {reason}.")
    return replace(cells.keep(~unwanted), notices=(*cells.notices, notice))


def _groups(reader: ColumnReader) -> Ints:
    _refuse_blanks(reader, "group")
    return reader.text.rank("dense").to_numpy().astype(np.int32)


def _times(reader: ColumnReader) -> Floats:
    _refuse_blanks(reader, "time")
    return reader.numbers("date" if reader.kind() == "date" else "numeric")


def _refuse_blanks(reader: ColumnReader, role: str) -> None:
    if len(blank := reader.text.is_null().arg_true()):
        place = reader.table.place(blank[0])
        raise InputError(f"{place}: {quote(reader.name)} is blank, but every row needs a {role}.")


def _classes(outcome: ColumnReader, *, measured: bool) -> tuple[str, ...]:
    name = quote(outcome.name)
    if not measured:
        limits.at_most(
            outcome.n_values,
            limits.CLASSES,
            "classes",
            name,
            "Name the class column with --target.",
        )
    classes = () if measured else in_order(outcome.levels())
    if len(classes) == 1:
        raise InputError(
            f"Every row has the class {quote(classes[0])} in {name}, so there is nothing to tell"
            " apart. Add rows of another class, or name another column with --target."
        )
    if measured:
        raise InputError(
            f"{name} looks like a measurement ({outcome.n_values:,} different numbers), not a"
            f" class."
            f" Name the class column with --target, or give --nominal {name} if these are classes."
            " To estimate a number, use train with --model knn."
        )
    return classes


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
