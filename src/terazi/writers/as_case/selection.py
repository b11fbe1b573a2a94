"""A choice of columns, which changes none of them."""

from terazi.learners.preparation.feature_selection import ColumnSelection
from terazi.writers.as_case._syntax import Columns


def columns_after(step: ColumnSelection, columns: Columns) -> Columns:
    return {name: value for name, value in columns.items() if name in step.columns}
