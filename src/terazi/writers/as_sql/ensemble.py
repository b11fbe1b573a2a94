"""An ensemble: the weighted mean of its members' probabilities."""

from terazi.learners.ensemble.model import EnsembleModel
from terazi.writers.as_sql import _structures
from terazi.writers.as_sql._columns import Columns
from terazi.writers.as_sql._maths import weighted_sum
from terazi.writers.as_sql._syntax import Value


def probabilities(model: EnsembleModel, columns: Columns) -> list[Value]:
    members = [_structures.probabilities(member, columns) for member in model.members.values()]
    return [weighted_sum(model.weights, of_class) for of_class in zip(*members, strict=True)]
