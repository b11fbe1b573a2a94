"""A column of any Polars type as numbers, dates or text, where it can be one of them."""

import json
from contextlib import suppress
from typing import Any

import numpy as np
import polars as pl

_MONTHS = ("JAN", "FEB", "MAR", "APR", "MAY", "JUN", "JUL", "AUG", "SEP", "OCT", "NOV", "DEC")
_WEEK_ENDS = ("SUN", "MON", "TUE", "WED", "THU", "FRI", "SAT")
_NUMPY_UNITS = {
    "M": "M", "ME": "M", "D": "D", "h": "h", "H": "h", "min": "m", "T": "m", "s": "s", "S": "s",
    "ms": "ms", "L": "ms", "us": "us", "U": "us", "ns": "ns", "N": "ns",
}  # fmt: skip
_BRACKETS = {"left": "[)", "right": "(]", "both": "[]", "neither": "()"}


def readable(cells: pl.Series) -> pl.Series | None:
    """None for lists, structs, other objects, and bytes that are not text."""
    dtype = cells.dtype
    if hasattr(dtype, "ext_name"):  # older versions of Polars have no extension types
        return _from_extension(cells.ext.storage(), dtype)
    if dtype.is_nested() or dtype == pl.Object:
        return None
    if dtype == pl.Duration:
        return cells.dt.total_microseconds() / 1e6
    if dtype == pl.Time:
        return cells.dt.to_string("%H:%M:%S%.f")
    if dtype == pl.Binary:
        with suppress(pl.exceptions.PolarsError):
            text = cells.cast(pl.String)
            return None if text.str.contains(r"[\x00-\x08]").any() else text
        return None
    return cells.cast(pl.String) if dtype == pl.Null else cells


def _from_extension(stored: pl.Series, dtype: Any) -> pl.Series | None:
    """Parquet holds pandas' periods as counts, and its intervals as pairs."""
    try:
        if dtype.ext_name() == "pandas.period":
            return _period_starts(stored, json.loads(dtype.ext_metadata())["freq"])
        if dtype.ext_name() == "pandas.interval":
            opening, closing = tuple(_BRACKETS[json.loads(dtype.ext_metadata())["closed"]])
            spans = [
                each and f"{opening}{each['left']}, {each['right']}{closing}" for each in stored
            ]
            return pl.Series(spans, dtype=pl.String)
    except (ValueError, KeyError, TypeError):
        return None
    return readable(stored)


def _period_starts(ordinals: pl.Series, frequency: str) -> pl.Series:
    """An ordinal counts periods from 1970. `Q-MAR` has quarters of a year that ends in March."""
    unit, _, end = frequency.lstrip("0123456789").partition("-")
    counts = ordinals.fill_null(0).to_numpy()
    if unit in ("Y", "YE", "A", "Q", "QE"):
        months = counts * (3 if unit.startswith("Q") else 12) + _MONTHS.index(end or "DEC") - 11
        starts = months.astype("datetime64[M]")
    elif unit == "W":
        starts = (counts * 7 + _WEEK_ENDS.index(end or "SUN") - 10).astype("datetime64[D]")
    elif unit == "B":
        starts = np.busday_offset(np.datetime64(0, "D"), counts)
    else:
        starts = counts.astype(f"datetime64[{_NUMPY_UNITS[unit]}]")
    return pl.Series(starts.astype("datetime64[us]")).set(ordinals.is_null(), None)
