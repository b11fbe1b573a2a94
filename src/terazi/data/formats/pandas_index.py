"""The row labels that pandas saves in a Parquet file, as its last columns."""

import json
import re

import polars as pl


def with_index_set_apart(scan: pl.LazyFrame, metadata: dict[str, str]) -> pl.LazyFrame:
    """Labels without a name are dropped. Named ones come first, as in pandas' CSV files."""
    names = scan.collect_schema().names()
    try:
        labels = [name for name in json.loads(metadata["pandas"])["index_columns"] if name in names]
    except (KeyError, ValueError, TypeError):
        labels = []
    ordered = dict.fromkeys([*labels, *names])
    kept = [name for name in ordered if not re.fullmatch(r"__index_level_\d+__", name)]
    # By place, since Polars takes some names for patterns.
    return scan if kept == names else scan.select(pl.nth([names.index(name) for name in kept]))
