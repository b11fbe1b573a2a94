"""Cells of the types that a text file or a sheet has no place for, as text."""

import json

import polars as pl

from terazi.data.column_types import readable
from terazi.data.schema import spelled


def plain_cells(cells: pl.Series) -> pl.Series:
    if hasattr(cells.dtype, "ext_name"):  # such as pandas' periods, which are stored as counts
        plain = readable(cells)
        cells = cells.ext.storage() if plain is None else plain.alias(cells.name)
    if cells.dtype in (pl.Categorical, pl.Enum):
        return cells.cast(pl.String)
    if not (cells.dtype.is_nested() or cells.dtype in (pl.Binary, pl.Duration, pl.Object)):
        return cells
    return pl.Series(cells.name, list(map(cell_text, cells.to_list())), dtype=pl.String)


def cell_text(value: object) -> str | None:
    if value is None:
        return None
    if isinstance(value, bytes):
        return value.decode(errors="backslashreplace")
    if isinstance(value, list | dict):
        return json.dumps(value, ensure_ascii=False, default=cell_text)
    return str(value).upper() if isinstance(value, bool) else spelled(value)
