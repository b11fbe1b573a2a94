"""Cells from pandas and Polars frames, and from dictionaries of columns."""

import unicodedata
from collections.abc import Mapping
from numbers import Real
from typing import Any

import numpy as np
import polars as pl

from terazi.data.cells import Cells, has_fractions
from terazi.data.formats.layout import refuse_repeats
from terazi.data.schema import Column, spelled
from terazi.io import limits
from terazi.messages.errors import InputError
from terazi.messages.translation import gettext
from terazi.messages.wording import quote


def read_frame(frame: Any, source: str | None = None) -> Cells:
    source = source or gettext("The table")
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
            "A table is a path, a pandas or Polars frame, or a dict of columns; this is a {type}."
        )
        raise InputError(message.format(type=type(frame).__name__))
    named = [(unicodedata.normalize("NFC", name.strip()), values) for name, values in named]
    limits.check_columns(len(named), source)
    refuse_repeats([name for name, _ in named], source)
    columns: dict[str, pl.Series] = {}
    declared, partly_typed = {}, set()
    for name, values in named:
        columns[name], mixed = _series(values)
        if mixed:
            partly_typed.add(name)
        if columns[name].dtype.is_nested() or columns[name].dtype == pl.Binary:
            message = gettext("The column {column} holds neither numbers nor text. Drop it.")
            raise InputError(message.format(column=quote(name)))
        if str(getattr(values, "dtype", "")).lower().startswith(("categor", "enum")):
            declared[name] = Column(name, "nominal")
    if len({len(cells) for cells in columns.values()}) > 1:
        raise InputError(gettext("{source}'s columns differ in length.").format(source=source))
    return Cells(source, columns, declared=declared, partly_typed=frozenset(partly_typed))


def _series(values: Any) -> tuple[pl.Series, bool]:
    """One column, and whether fractions in it became text. Polars would need pyarrow for text."""
    if isinstance(values, pl.Series):
        return values, values.dtype == pl.Object and has_fractions(values)
    if isinstance(getattr(values, "dtype", None), np.dtype) and values.dtype.kind in "biufM":
        return pl.Series(np.ascontiguousarray(values)), False
    if hasattr(values, "cat") and len(values.cat.categories):
        # Each level is converted once, and not in every row.
        levels, had_fractions = _series(values.cat.categories.to_series())
        codes = pl.Series(values.cat.codes.to_numpy())
        return levels.gather(codes.set(codes < 0, None)), had_fractions
    if hasattr(values, "isna"):
        items = values.astype(object).where(values.notna(), None).tolist()
    else:
        listed = [values] if isinstance(values, str) or np.isscalar(values) else values
        items = [None if item != item else item for item in listed]  # NaN differs from itself
    kinds = {type(item) for item in items} - {type(None)}
    if len(kinds) > 1 and bool not in kinds and all(issubclass(kind, Real) for kind in kinds):
        return pl.Series(items, dtype=pl.Float64, strict=False), False
    if len(kinds) == 1:
        return pl.Series(items), False
    text = [None if item is None else spelled(item) for item in items]
    return pl.Series(text, dtype=pl.String), has_fractions(items)
