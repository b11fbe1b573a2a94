"""One column of pandas, of NumPy or of Python's own values, as a Polars series.

Polars' own conversion would need pyarrow, and refuses many mixtures that pandas allows.
"""

from collections.abc import Collection
from datetime import UTC, date, datetime, time, timedelta
from decimal import Decimal
from numbers import Complex, Integral, Real
from typing import Any

import numpy as np
import polars as pl

from terazi.data.cells import has_fractions
from terazi.data.schema import spelled


def series_of(values: Any) -> tuple[pl.Series, bool]:
    """The column, and whether fractions in it became text."""
    if isinstance(values, pl.Series):
        return _from_items(values.to_list()) if values.dtype == pl.Object else (values, False)
    if np.ma.isMaskedArray(values):
        return _from_items(values.tolist())
    dtype = getattr(values, "dtype", None)
    if isinstance(dtype, np.dtype) and dtype.kind in "biufMm" and np.ndim(values) <= 1:
        return _from_array(np.ascontiguousarray(values)), False
    if hasattr(values, "categories"):
        return _from_categorical(values)
    if str(dtype) == "category":
        return _from_categorical(values.array)
    if hasattr(values, "isna"):
        items = zip(values.tolist(), values.isna().tolist(), strict=True)
        return _from_items([None if is_blank else item for item, is_blank in items])
    if hasattr(values, "to_pylist"):
        return _from_items(values.to_pylist())
    is_single = isinstance(values, str | bytes) or not np.iterable(values)
    return _from_items([values] if is_single else list(values))


def _from_array(array: Any) -> pl.Series:
    """Polars takes only some of NumPy's widths and units, and only this machine's byte order."""
    dtype = array.dtype.newbyteorder("=")
    if dtype.kind == "f" and dtype != np.float32:
        dtype = np.dtype(np.float64)
    elif dtype.kind in "Mm" and dtype.str[1:] not in ("M8[D]", "M8[ns]"):
        dtype = np.dtype(f"{dtype.kind}8[us]")
    return pl.Series(array.astype(dtype, copy=False))


def _from_categorical(values: Any) -> tuple[pl.Series, bool]:
    """Each level is converted once, and not in every row."""
    if not len(values.categories):
        return _from_items([None] * len(values))
    levels, had_fractions = series_of(values.categories)
    codes = pl.Series(np.asarray(values.codes))
    return levels.gather(codes.set(codes < 0, None)), had_fractions


def _from_items(items: list[Any]) -> tuple[pl.Series, bool]:
    kinds = set(map(type, items)) - {type(None)}
    if any(map(_is_compound, kinds)):
        return pl.Series(items, dtype=pl.Object), False
    if not kinds <= {str, bool, int}:
        items = list(map(_plain, items))
        kinds = set(map(type, items)) - {type(None)}
    if kinds == {int} and all(item is None or abs(item) < 2**63 for item in items):
        return pl.Series(items, dtype=pl.Int64), False
    if kinds and kinds <= {int, float}:
        return _from_numbers(items, whole=kinds == {int}), False
    if kinds == {date, datetime}:
        items = [datetime.combine(each, time()) if type(each) is date else each for each in items]
        return pl.Series(items), False
    if len(kinds) == 1 and kinds <= {str, bool, bytes, date, datetime, time, timedelta}:
        return pl.Series(items), False
    text = [None if item is None else spelled(item) for item in items]
    return pl.Series(text, dtype=pl.String), has_fractions(items)


def _from_numbers(items: list[Any], *, whole: bool) -> pl.Series:
    """By way of text, since Python's integers have no limit."""
    if not whole and all(type(item) is not int for item in items):
        return pl.Series(items, dtype=pl.Float64)
    text = pl.Series([None if item is None else str(item) for item in items])
    integers = text.cast(pl.Int128, strict=False)
    return integers if integers.count() == text.count() else text.cast(pl.Float64)


def _is_compound(kind: type) -> bool:
    if issubclass(kind, Collection):
        return not issubclass(kind, str | bytes | bytearray)
    return issubclass(kind, Complex) and not issubclass(kind, Real)


def _plain(item: Any) -> Any:
    """A value of NumPy or pandas as Python's own, and any kind of blank as None."""
    if item is None or type(item) in (str, bool, int):
        return item
    if type(item).__name__ == "NAType" or item != item:  # NaN and NaT differ from themselves
        return None
    if isinstance(item, np.datetime64 | np.timedelta64):
        return item.astype(f"{item.dtype.kind}8[us]").item()
    if isinstance(item, np.bool_ | np.bytes_):
        return item.item()
    if isinstance(item, Real | Decimal):
        return int(item) if isinstance(item, Integral) else float(item)
    if type(item).__name__ == "Period":
        item = item.start_time
    if isinstance(item, datetime):
        moment = item.astimezone(UTC) if item.tzinfo else item
        return datetime.combine(moment.date(), moment.time())
    if isinstance(item, timedelta):
        return timedelta(seconds=item.total_seconds())
    return bytes(item) if isinstance(item, bytearray) else item
