"""Evolved rules, which are a rule list like any other."""

from terazi.learners.genetic.rules import Evolved
from terazi.writers.as_sql import _structures
from terazi.writers.as_sql._columns import Columns
from terazi.writers.as_sql._syntax import Value


def probabilities(model: Evolved, columns: Columns) -> list[Value]:
    return _structures.probabilities(model.model, columns)
