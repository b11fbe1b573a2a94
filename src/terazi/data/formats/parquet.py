"""Parquet files, a block of rows at a time."""

import json
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

import polars as pl

from terazi.data.cells import Cells
from terazi.data.formats.frames import read_frame
from terazi.data.formats.parquet_orders import ordered_columns
from terazi.io import limits
from terazi.io.files import PathLike, open_bytes
from terazi.messages.errors import InputError, first_line
from terazi.messages.translation import gettext

PARQUET_CELLS_AT_ONCE = 4_000_000
_MOST_DECIMAL_DIGITS = 38
_LENIENT_SETTINGS = ("POLARS_IGNORE_TIMEZONE_PARSE_ERROR", "POLARS_IMPORT_INTERVAL_AS_STRUCT")
_INTERVAL = pl.Struct({"months": pl.Int32, "days": pl.Int32, "nanoseconds": pl.Duration("ns")})


def read_parquet(path: PathLike, source: str) -> Iterator[Cells]:
    with open_bytes(path) as stream:  # a path that opens is no URL for Polars to fetch
        try:
            with _lenient_polars():
                scan = pl.scan_parquet(os.path.abspath(path), glob=False)  # noqa: PTH100
                scan = _with_index_set_apart(_decodable(scan), pl.read_parquet_metadata(stream))
                height = scan.select(pl.len()).collect().item()
                width = len(scan.collect_schema())
            limits.check_columns(width, source)
            limits.check_unpacked(height * width, os.path.getsize(path) * 1000, source)  # noqa: PTH202
            step = PARQUET_CELLS_AT_ONCE // max(width, 1)
            ordered = ordered_columns(os.path.abspath(path))  # noqa: PTH100
            for start in range(0, max(height, 1), step):
                with _lenient_polars():
                    block = scan.slice(start, step).collect()
                cells = read_frame(block, source)
                declared = cells.declared | ordered
                yield replace(cells, kept=cells.row_numbers + start, declared=declared)
        except (pl.exceptions.PolarsError, pl.exceptions.PanicException, OSError) as error:
            message = gettext("{source} cannot be read as Parquet: {reason}")
            raise InputError(message.format(source=source, reason=first_line(error))) from None


@contextmanager
def _lenient_polars() -> Iterator[None]:
    """Otherwise an INTERVAL, or a zone such as +05:30, makes Polars give up the whole file."""
    added = [name for name in _LENIENT_SETTINGS if name not in os.environ]
    reload = getattr(pl.Config, "reload_env_vars", lambda: None)  # older versions keep no copy
    os.environ.update(dict.fromkeys(added, "1"))
    reload()
    try:
        yield
    finally:
        for name in added:
            os.environ.pop(name, None)
        reload()


def _decodable(scan: pl.LazyFrame) -> pl.LazyFrame:
    """A column that Polars cannot decode becomes one of null lists, which is then left out."""
    stand_ins = []
    for place, (name, dtype) in enumerate(scan.collect_schema().items()):
        is_too_wide = (
            isinstance(dtype, pl.Decimal) and (dtype.precision or 0) > _MOST_DECIMAL_DIGITS
        )
        if is_too_wide or dtype == _INTERVAL:
            stand_ins.append(pl.lit(None, pl.List(pl.String)).alias(name))
        elif isinstance(dtype, pl.Datetime) and (dtype.time_zone or "").startswith(("+", "-")):
            stand_ins.append(pl.nth(place).dt.convert_time_zone("UTC"))
    return scan.with_columns(stand_ins)


def _with_index_set_apart(scan: pl.LazyFrame, metadata: dict[str, str]) -> pl.LazyFrame:
    """pandas saves its row labels last. Named ones come first, as in its CSV; others go."""
    names = scan.collect_schema().names()
    try:
        labels = [name for name in json.loads(metadata["pandas"])["index_columns"] if name in names]
    except (KeyError, ValueError, TypeError):
        labels = []
    ordered = dict.fromkeys([*labels, *names])
    kept = [name for name in ordered if not re.fullmatch(r"__index_level_\d+__", name)]
    # By place, since Polars takes some names for patterns.
    return scan if kept == names else scan.select(pl.nth([names.index(name) for name in kept]))
