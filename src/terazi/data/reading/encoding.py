"""From cells and their schema to a Table, for training rows and new rows alike."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from terazi.compute.arrays import MISSING
from terazi.data.cells import Cells
from terazi.data.columns.levels import level_codes
from terazi.data.columns.orders import ranks
from terazi.data.columns.reader import ColumnReader
from terazi.data.columns.threads import map_columns
from terazi.data.schema import Column, Schema
from terazi.data.table import Table
from terazi.data.words import Bag


@dataclass(frozen=True, eq=False)
class DescribedCells:
    """`readers` go by the schema's names. Its spellings decide the cells that are in doubt."""

    cells: Cells
    schema: Schema
    readers: Mapping[str, ColumnReader]


def encode(described: DescribedCells) -> Table:
    """The schema's columns as arrays, without labels, and with the cells' notices."""
    cells, schema, readers = described.cells, described.schema, described.readers
    numbers = np.empty((len(schema.numeric), cells.n_rows))
    codes = np.empty((len(schema.nominal), cells.n_rows), dtype=np.int32)
    arrays = dict(zip((each.name for each in schema.features), (*numbers, *codes), strict=True))

    def fill(column: Column) -> None:
        reader, array = readers[column.name], arrays[column.name]
        if column.kind == "nominal":
            array[:] = level_codes(reader, column.levels)
        elif column.kind == "ordinal":
            array[:] = ranks(reader, column.levels)
        else:
            array[:] = reader.values(column)

    map_columns(fill, schema.features, cells.n_rows)
    texts = tuple(
        Bag.of(readers[column.name].text, spaced=column.spaced_words) for column in schema.texts
    )
    labels = np.full(cells.n_rows, MISSING, dtype=np.int32)
    weights = np.ones(cells.n_rows) if cells.weights is None else cells.weights
    for column in schema.ignored_amounts:
        arrays[column.name] = readers[column.name].numbers(column.decimal)
    amounts = np.column_stack([arrays[name] for name in schema.amounts]) if schema.amounts else None
    return Table(
        schema, numbers, codes, labels, weights, texts, notices=cells.notices, amounts=amounts
    )
