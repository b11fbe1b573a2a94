"""Cells from pandas and Polars frames, and from dictionaries of columns."""

import unicodedata
from collections.abc import Mapping
from numbers import Real
from typing import Any

import numpy as np
import polars as pl

from terazi.data.cells import Cells
from terazi.data.formats.layout import refuse_repeats
from terazi.data.schema import Column, spelled
from terazi.io import limits
from terazi.messages.errors import InputError
from terazi.messages.wording import quote

SOURCE = "The table"


def read_frame(frame: Any, source: str = SOURCE) -> Cells:
    if isinstance(frame, pl.LazyFrame):
        frame = frame.collect()
    if isinstance(frame, list) and frame and all(isinstance(row, Mapping) for row in frame):
        names = dict.fromkeys(name for row in frame for name in row)
        frame = {name: [row.get(name) for row in frame] for name in names}
    if isinstance(frame, pl.DataFrame):
        named = list(frame.to_dict().items())
    elif isinstance(frame, Mapping) or (hasattr(frame, "iloc") and hasattr(frame, "columns")):
        named = [(str(name), values) for name, values in frame.items()]
    else:
        raise InputError(
            f"A table is a path, a pandas or Polars frame, or a dict of columns;"
            f" this is a {type(frame).__name__}."
        )
    named = [(unicodedata.normalize("NFC", name.strip()), values) for name, values in named]
    limits.at_most(len(named), limits.COLUMNS, "columns", source)
    refuse_repeats([name for name, _ in named], source)
    columns: dict[str, pl.Series] = {}
    declared = {}
    for name, values in named:
        columns[name] = _series(values)
        if columns[name].dtype.is_nested() or columns[name].dtype == pl.Binary:
            raise InputError(f"The column {quote(name)} holds neither numbers nor text. Drop it.")
        if str(getattr(values, "dtype", "")).lower().startswith(("categor", "enum")):
            declared[name] = Column(name, "nominal")
    if len({len(cells) for cells in columns.values()}) > 1:
        raise InputError(f"{source}'s columns differ in length.")
    return Cells(source, columns, declared=declared)


def _series(values: Any) -> pl.Series:
    """One column. Polars' own converter would need pyarrow for text."""
    if isinstance(values, pl.Series):
        return values
    if isinstance(getattr(values, "dtype", None), np.dtype) and values.dtype.kind in "biufM":
        return pl.Series(np.ascontiguousarray(values))
    if hasattr(values, "isna"):
        items = values.astype(object).where(values.notna(), None).tolist()
    else:
        listed = [values] if isinstance(values, str) or np.isscalar(values) else values
        items = [None if item != item else item for item in listed]  # NaN differs from itself
    kinds = {type(item) for item in items} - {type(None)}
    if len(kinds) > 1 and bool not in kinds and all(issubclass(kind, Real) for kind in kinds):
        return pl.Series(items, dtype=pl.Float64, strict=False)
    if len(kinds) == 1:
        return pl.Series(items)
    return pl.Series([None if item is None else spelled(item) for item in items], dtype=pl.String)
