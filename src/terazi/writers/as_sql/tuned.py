"""The model that tuning chose."""

from terazi.learners.wrappers.tuning import Tuned
from terazi.writers.as_sql import _structures
from terazi.writers.as_sql._columns import Columns
from terazi.writers.as_sql._syntax import Value


def probabilities(model: Tuned, columns: Columns) -> list[Value]:
    return _structures.probabilities(model.model, columns)
