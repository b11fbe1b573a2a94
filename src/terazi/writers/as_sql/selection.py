"""A choice of columns. Those left out are never read, since no output needs them."""

from terazi.learners.preparation.feature_selection import ColumnSelection
from terazi.writers.as_sql._columns import Columns
from terazi.writers.as_sql._syntax import Value


def new_values(step: ColumnSelection, columns: Columns) -> dict[str, Value]:
    return {}
