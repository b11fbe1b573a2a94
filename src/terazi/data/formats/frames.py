"""Cells from pandas and Polars frames, from arrays, and from dictionaries of columns."""

import unicodedata
from collections.abc import Mapping
from typing import Any

import polars as pl

from terazi.data.cells import Cells, as_text, tidy
from terazi.data.column_types import readable
from terazi.data.formats.arrays import columns_of, is_matrix
from terazi.data.formats.layout import refuse_repeats
from terazi.data.formats.python_columns import series_of
from terazi.data.schema import Column, Schema
from terazi.io import limits
from terazi.messages.errors import InputError
from terazi.messages.translation import gettext


def read_frame(frame: Any, source: str | None = None, schema: Schema | None = None) -> Cells:
    """A trained model's `schema` names the columns of an array."""
    source = source or gettext("The table")
    if is_matrix(frame):
        frame = columns_of(frame, source, schema)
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
        message = gettext(
            "A table is a path, a pandas or Polars frame, an array, or a dict of columns; this is"
            " a {type}."
        )
        raise InputError(message.format(type=type(frame).__name__))
    named = [(unicodedata.normalize("NFC", name.strip()), values) for name, values in named]
    limits.check_columns(len(named), source)
    refuse_repeats([name for name, _ in named], source)
    columns: dict[str, pl.Series] = {}
    declared, partly_typed = {}, set()
    for name, values in named:
        columns[name], mixed = series_of(values)
        if mixed:
            partly_typed.add(name)
        dtype = str(getattr(values, "dtype", "")).lower()
        is_categorical = dtype.startswith(("categor", "enum", "dictionary"))
        if is_categorical and readable(columns[name]) is not None:
            declared[name] = Column(name, "nominal", _levels(columns[name]))
            if levels := _ordered_categories(values.dtype):
                declared[name] = Column(name, "ordinal", levels)
    if len({len(cells) for cells in columns.values()}) > 1:
        raise InputError(gettext("{source}'s columns differ in length.").format(source=source))
    return Cells(source, columns, declared=declared, partly_typed=frozenset(partly_typed))


def _ordered_categories(dtype: Any) -> tuple[str, ...]:
    """Of pandas alone: a Polars Enum cannot say that its order means nothing."""
    if not getattr(dtype, "ordered", False) or len(getattr(dtype, "categories", ())) < 2:
        return ()
    levels = readable(series_of(dtype.categories)[0])
    return () if levels is None else tuple(tidy(levels, ("",)).drop_nulls())


def _levels(cells: pl.Series) -> tuple[str, ...]:
    """Those that occur: a part of a frame keeps all the categories of the whole."""
    return tuple(as_text(cells.drop_nulls().unique(maintain_order=True)).drop_nulls())
