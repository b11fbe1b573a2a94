"""The one typing step that every format shares: from cells to a Table."""

from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from typing import Any, TypeVar

import numpy as np
import polars as pl

from terazi.compute.arrays import MISSING, Floats, Ints, Longs
from terazi.data.cells import Cells
from terazi.data.columns import ColumnReader
from terazi.data.compacting import read_compactly
from terazi.data.identifiers import is_identifier
from terazi.data.rows import labelled, refuse_totals
from terazi.data.schema import Column, Kind, Schema
from terazi.data.table import Table
from terazi.data.targets import with_target
from terazi.data.words import Bag
from terazi.messages.errors import InputError, Notice
from terazi.messages.wording import quote, quoted
from terazi.options.reading import FileOptions, TableOptions

LEAST_ROWS_FOR_THREADS = 20_000
Item = TypeVar("Item")
Done = TypeVar("Done")


@dataclass(frozen=True, eq=False)
class Dataset:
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


def read_dataset(
    data: object,
    options: TableOptions,
    *,
    group: str | None = None,
    time: str | None = None,
    measurements: bool = False,
) -> Dataset:
    cells = read_compactly(data, options, [options.target, group, *options.nominal, *options.text])
    if not cells.columns:
        raise InputError(f"{cells.source} has no columns.")
    target = cells.name(list(cells.columns)[-1] if options.target is None else options.target)
    kinds = _given_kinds(cells, options, target, [options.weight, group, time])
    outcome = labelled(cells, target, options, exact=kinds.get(target) == "nominal")
    cells = outcome.table
    readers = {
        name: ColumnReader(cells, name, options, kinds.get(name) == "nominal")
        for name in cells.columns
        if name != target
    }
    notices = [*cells.notices, *_settle_kinds(readers, kinds, cells.n_rows)]
    table = _features(cells, readers, kinds, target)
    refuse_totals(cells, table)
    table = with_target(table, outcome, kinds.get(target), measurements=measurements)
    if group is not None:
        table = replace(table, groups=_groups(readers[cells.name(group)]))
    if time is not None:
        table = replace(table, times=_times(readers[cells.name(time)]))
    features = enumerate(table.schema.features)
    missing = {each.name: int(np.count_nonzero(table.blanks(i))) for i, each in features}
    for name in readers.keys() - missing.keys():
        missing[name] = cells.n_rows - readers[name].n_known
    return Dataset(
        cells.source,
        table,
        options.target is not None,
        missing,
        (*notices, *_notices_of([*readers.values(), outcome])),
        cells.row_numbers,
    )


def _for_each(work: Callable[[Item], Done], columns: Sequence[Item], n_rows: int) -> list[Done]:
    """Polars and NumPy work outside the GIL, so long columns are worth a thread each."""
    if n_rows < LEAST_ROWS_FOR_THREADS:
        return [work(column) for column in columns]
    with ThreadPoolExecutor(pl.thread_pool_size()) as pool:
        return list(pool.map(work, columns))


def _settle_kinds(
    readers: dict[str, ColumnReader], kinds: dict[str, Kind], n_rows: int
) -> list[Notice]:
    """Fill in the `kinds` that the user did not give. Identifiers are left out, unless all are."""
    open_names = [name for name in readers if name not in kinds]

    def examine(name: str) -> tuple[Kind, bool]:
        kind = readers[name].kind()
        return kind, is_identifier(readers[name], kind)

    found = dict(zip(open_names, _for_each(examine, open_names, n_rows), strict=True))
    kinds |= {name: kind for name, (kind, _) in found.items()}
    names = [name for name, (_, identifies) in found.items() if identifies]
    if not names or all(name in names or kinds[name] == "ignored" for name in readers):
        return []
    kinds |= dict.fromkeys(names, "ignored")
    message = (
        f"Left out {quoted(names)}, which only names the rows. --numeric or --nominal keeps it."
    )
    return [Notice("identifier-column", message)]


def _notices_of(readers: Iterable[ColumnReader]) -> list[Notice]:
    readers = list(readers)
    found = [
        Notice(each.code, f"{each.message} --nominal {quote(reader.name)} keeps them apart.")
        for reader in readers
        for each in reader.merges
    ]
    if commas := [reader.name for reader in readers if reader.decimal_comma]:
        found.append(
            Notice(
                "decimal-comma",
                f"Read {quoted(commas)} with a decimal comma. --decimal . overrules that.",
            )
        )
    return found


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
    size = cells.n_rows
    numbers = np.empty((len(schema.numeric), size))
    codes = np.empty((len(schema.nominal), size), dtype=np.int32)
    lines = dict(zip(schema.features, (*numbers, *codes), strict=True))

    def fill(column: Column) -> None:
        its, nominal = reader(column.name), column.kind == "nominal"
        lines[column][:] = its.codes(column.levels) if nominal else its.numbers(column.kind)

    _for_each(fill, schema.features, size)
    texts = tuple(Bag.of(reader(column.name).text) for column in schema.texts)
    weights = np.ones(size) if cells.weights is None else cells.weights
    return Table(schema, numbers, codes, np.full(size, MISSING, dtype=np.int32), weights, texts)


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
