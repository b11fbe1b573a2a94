"""The ordered categoricals that pandas saved in a Parquet file."""

from typing import Any

import msgspec
import polars as pl

from terazi.data.schema import Column


class _SavedColumn(msgspec.Struct):
    field_name: str | None = None
    metadata: dict[str, Any] | None = None


class _SavedFrame(msgspec.Struct):
    columns: list[_SavedColumn]


def ordered_columns(path: str) -> dict[str, Column]:
    """Parquet keeps the order of categories only if they are text, as pandas finds too."""
    if not (counts := _category_counts(path)):
        return {}
    # Polars gives the values of a column, but not the order of its dictionary.
    from arro3.core import DataType, dictionary_dictionary
    from arro3.io import read_parquet

    try:
        first_row = next(iter(read_parquet(path, batch_size=1)), None)
    except Exception:  # arro3 raises no narrower kind; Polars says what is wrong with the file
        return {}
    columns = {}
    for name, count in counts.items():
        if first_row is None or name not in first_row.column_names:
            continue
        values = first_row[name]
        if DataType.is_dictionary(values.type) and _holds_text(values.type.value_type):
            levels = tuple(dictionary_dictionary(values).to_pylist())
            if len(levels) == count > 1:
                columns[name.strip()] = Column(name.strip(), "ordinal", levels)
    return columns


def _holds_text(kind: Any) -> bool:
    return bool(kind.is_string(kind) or kind.is_large_string(kind))


def _category_counts(path: str) -> dict[str, int]:
    """Of the columns that pandas marked as ordered."""
    try:
        saved = msgspec.json.decode(pl.read_parquet_metadata(path)["pandas"], type=_SavedFrame)
    except (KeyError, msgspec.DecodeError):
        return {}
    return {
        column.field_name: column.metadata.get("num_categories", 0)
        for column in saved.columns
        if column.field_name and column.metadata and column.metadata.get("ordered")
    }
