"""The baseline, whose probabilities are the same for every row."""

from terazi.learners.baseline import ClassShares
from terazi.writers.as_sql._columns import Columns
from terazi.writers.as_sql._syntax import Value, number


def probabilities(model: ClassShares, columns: Columns) -> list[Value]:
    return [number(share) for share in model.prior]
