"""Reading rows to check a model on. Any of them, or none, may have their class."""

from dataclasses import dataclass, replace

import numpy as np
import polars as pl

from terazi.compute.arrays import Floats
from terazi.data.cells import Cells
from terazi.data.columns.orders import with_model_orders
from terazi.data.columns.reader import ColumnReader
from terazi.data.reading.counts import WeightedRows
from terazi.data.reading.new_rows import class_codes, with_blank_marks
from terazi.data.reading.row_encoder import RowEncoder
from terazi.data.reading.rows import weighted
from terazi.data.reading.sources import read_cells
from terazi.data.reading.subgroups import Subgroups, read_subgroups
from terazi.data.schema import Schema
from terazi.data.table import Table
from terazi.data.weighting import Weighting
from terazi.messages.errors import InputError, Notice
from terazi.messages.names import find
from terazi.messages.translation import gettext
from terazi.messages.wording import quote
from terazi.options.jobs import CheckOptions
from terazi.options.python_call import name_in
from terazi.options.reading import FileOptions


@dataclass(frozen=True, eq=False)
class CheckedRows:
    """The table's labels are MISSING where unknown. `subgroups` are those of `--by`.

    `new_levels` has, for each column with levels that training never had, the rows of each, the
    commonest first. The table has those cells as blanks.
    """

    table: Table
    new_levels: dict[str, dict[str, int]]
    subgroups: Subgroups | None

    @classmethod
    def read(
        cls, schema: Schema, weighting: Weighting | None, options: CheckOptions
    ) -> "CheckedRows":
        """Rows are weighted as in training, if they have those weights."""
        options = with_blank_marks(options, schema)
        cells, weighting = _weighted(read_cells(options.data, options, schema), weighting, options)
        cells = with_model_orders(cells, schema)
        if not cells.n_rows:
            raise InputError(gettext("{source} has no rows.").format(source=cells.source))
        table = _labelled(RowEncoder(schema, options).encode(cells), cells, options)
        rows = WeightedRows.of(cells, weighting)
        table = replace(rows.applied_to(table), weighting=weighting)
        new_levels = {}
        for feature, column in enumerate(schema.features):
            if column.has_levels and (uncoded := table.blanks(feature)).any():
                text = ColumnReader(cells, cells.name(column.name), options).text
                multiples = table.weights[uncoded] if table.is_counted else None
                if counts := _counts(text.gather(rows.lines[uncoded]), multiples):
                    new_levels[column.name] = counts
        by = name_in(options.by)
        subgroups = None if by is None else read_subgroups(cells, by, options, weighting)
        return cls(table, new_levels, subgroups)


def _counts(levels: pl.Series, multiples: Floats | None) -> dict[str, int]:
    rows = np.ones(len(levels)) if multiples is None else multiples
    frame = pl.DataFrame({"level": levels, "rows": rows}).drop_nulls().group_by("level").sum()
    ordered = frame.sort("rows", "level", descending=[True, False])
    return {level: round(count) for level, count in ordered.iter_rows()}


def _weighted(
    cells: Cells, weighting: Weighting | None, options: FileOptions
) -> tuple[Cells, Weighting | None]:
    if weighting is None:
        return cells, None
    if weighting.column is None or find(weighting.column, list(cells.columns)) is not None:
        cells = weighted(cells, weighting.column, options)
        return cells, None if cells.weights is None else weighting
    message = gettext(
        "The training rows were weighted by {column}, which {source} lacks. Each row counts once."
    ).format(column=quote(weighting.column), source=cells.source)
    return cells.with_notices(Notice("no-weights", message)), None


def _labelled(table: Table, cells: Cells, options: FileOptions) -> Table:
    schema = table.schema
    if not schema.classes or find(schema.target, list(cells.columns)) is None:
        return table
    target = ColumnReader(cells, cells.name(schema.target), options)
    if target.blanks.all():
        return table
    labels, notices = class_codes(target, schema.classes)
    return replace(table, labels=labels).with_notices(*notices)
