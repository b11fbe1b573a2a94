"""Two-dimensional arrays, whose columns have places and no names."""

from typing import Any

import numpy as np

from terazi.data.schema import Schema
from terazi.io import limits
from terazi.messages.errors import InputError
from terazi.messages.translation import gettext, ngettext


def is_matrix(data: object) -> bool:
    """Whether it is an array, dense or sparse, or a list of lists."""
    if isinstance(data, list):
        return bool(data) and all(isinstance(row, list | tuple | np.ndarray) for row in data)
    return isinstance(data, np.ndarray) or hasattr(data, "toarray")


def columns_of(matrix: Any, source: str, schema: Schema | None) -> dict[str, Any]:
    """Named x0, x1 and so on or, for a trained model, as its own columns are."""
    if hasattr(matrix, "toarray"):
        raise InputError(gettext("A sparse matrix cannot be read. Give X.toarray() instead."))
    if isinstance(matrix, list):
        matrix = np.array(matrix, dtype=object)
    if matrix.dtype.names:
        return {name: matrix[name] for name in matrix.dtype.names}
    if matrix.ndim != 2:
        message = gettext(
            "An array needs rows and columns, but this one has the shape {shape}. For one column"
            " give X.reshape(-1, 1), and for one row X.reshape(1, -1)."
        )
        raise InputError(message.format(shape=str(matrix.shape)))
    width = matrix.shape[1]
    limits.check_columns(width, source)
    names = [f"x{place}" for place in range(width)] if schema is None else _names(schema, width)
    columns = matrix.T if np.ma.isMaskedArray(matrix) else np.asarray(matrix).T
    return dict(zip(names, columns, strict=True))


def _names(schema: Schema, width: int) -> list[str]:
    """Groups and weights that were given apart stand last in a schema, and may be absent."""
    wanted = {column.name for column in schema.needed}
    needed = [column.name for column in schema.columns if column.name in wanted]
    first = [column.name for column in schema.columns[:width]]
    if len(first) == width and wanted <= set(first):
        return first
    if len(needed) == width:
        return needed
    message = ngettext(
        "The array has {count:,} column, but the model needs {needed:,}.",
        "The array has {count:,} columns, but the model needs {needed:,}.",
        width,
    )
    raise InputError(message.format(count=width, needed=len(needed)))
