"""Reading a training table: the stages from a source to a Table, in order."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from terazi.compute.arrays import Bools, Longs
from terazi.data.cells import Cells
from terazi.data.columns.kinds import given_kinds, type_columns
from terazi.data.columns.name_checks import likely_target_notices, missing_mark_notices
from terazi.data.columns.orders import given_orders, with_orders
from terazi.data.columns.text import ColumnText
from terazi.data.observations import with_light_weights_scaled
from terazi.data.reading.amounts import OddAmounts, refuse_other_kinds, with_amounts
from terazi.data.reading.compacting import read_compactly
from terazi.data.reading.counts import WeightedRows, weighting_of
from terazi.data.reading.encoding import DescribedCells, encode
from terazi.data.reading.inference import infer_schema
from terazi.data.reading.rows import labelled_rows
from terazi.data.reading.split_columns import with_groups, with_times
from terazi.data.reading.subgroups import Subgroups, read_subgroups
from terazi.data.reading.targets import target_name, with_target
from terazi.data.reading.totals import refuse_totals
from terazi.data.table import Table
from terazi.data.weighting import weighting_entry
from terazi.options.python_call import name_in
from terazi.options.reading import FileOptions, TableOptions


@dataclass(frozen=True, eq=False)
class Dataset:
    """A table, and what its owner should know of how it was read."""

    source: str
    table: Table
    target_given: bool
    missing: dict[str, int]
    row_numbers: Longs
    subgroups: Subgroups | None = None

    def to_dict(self, positive: int | None) -> dict[str, Any]:
        schema = self.table.schema
        return {
            "rows": self.table.n_cases,
            "weighting": weighting_entry(self.table.weighting),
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
    by: str | None = None,
    measurements: bool = False,
    amounts: Sequence[str] = (),
) -> Dataset:
    """`amounts` are the columns that costs are multiples of."""
    refuse_other_kinds(amounts, options)
    ordinal = [str(each).partition("=")[0].strip() for each in options.ordinal]
    spared = [name_in(options.target), group, *options.nominal, *ordinal, *options.text]
    cells = read_compactly(data, options, spared)
    target = target_name(cells, name_in(options.target))
    orders = given_orders(cells, options)
    given = given_kinds(cells, options, target, [name_in(options.weight), group, time], orders)
    cells = with_orders(cells, orders, target)
    outcome = labelled_rows(cells, target, options)
    typed = type_columns(outcome.cells, options, target, given)
    exact = [name for name, kind in given.items() if kind == "nominal"]
    described = with_amounts(infer_schema(typed, options, target, exact), amounts)
    table = _encoded(described)
    refuse_totals(described.cells, table)
    table = with_target(table, outcome, given.get(target), measurements=measurements)
    if options.target is None and cells.target is None:
        others = (
            column.name for column in table.schema.columns if given.get(column.name) != "ignored"
        )
        table = table.with_notices(*likely_target_notices(target, others))
    if outcome.cells.n_rows < cells.n_rows:
        table = table.with_notices(*missing_mark_notices(ColumnText(cells, target, options)))
    if group is not None:
        table = with_groups(table, described.readers[cells.name(group)])
    if time is not None:
        table = with_times(table, described.readers[cells.name(time)])
    features = [column.name for column in table.schema.used]
    table = replace(table, weighting=weighting_of(described.cells, options, target, features))
    rows = WeightedRows.of(described.cells, table.weighting)
    return Dataset(
        cells.source,
        rows.applied_to(table),
        options.target is not None or cells.target is not None,
        _count_blanks(described, table),
        described.cells.row_numbers[rows.lines],
        None if by is None else read_subgroups(described.cells, by, options, table.weighting),
    )


def read_features(cells: Cells, target: str, amounts: Sequence[str] = ()) -> Table:
    """Every column as a feature, for a target that is given apart."""
    typed = type_columns(cells, FileOptions(), target, {}, keep_identifiers=True)
    described = with_amounts(infer_schema(typed, FileOptions(), target), amounts)
    return with_light_weights_scaled(_encoded(described))


def _encoded(described: DescribedCells) -> Table:
    table = encode(described)
    odd = OddAmounts().add(table.schema.amounts, table.amounts)
    return table.with_notices(*odd.notices(described.cells.source))


def _count_blanks(described: DescribedCells, table: Table) -> dict[str, int]:
    """`table` still has a row for each line."""

    def count(blanks: Bools) -> int:
        return int(table.weights[blanks].sum() if table.is_counted else np.count_nonzero(blanks))

    counts = {each.name: count(table.blanks(i)) for i, each in enumerate(table.schema.features)}
    for name in described.readers.keys() - counts.keys():
        counts[name] = count(described.readers[name].blanks)
    return counts
