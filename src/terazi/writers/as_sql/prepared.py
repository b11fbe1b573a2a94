"""A model behind a step of preparation."""

from terazi.learners.preparation.steps import Prepared
from terazi.writers.as_sql import _structures
from terazi.writers.as_sql._columns import Columns
from terazi.writers.as_sql._syntax import Value


def probabilities(model: Prepared, columns: Columns) -> list[Value]:
    return _structures.probabilities(model.model, _structures.columns_after(model.step, columns))
