"""The baseline's one decision."""

from terazi.learners.baseline import ClassShares
from terazi.writers.as_case._syntax import Columns, class_literal
from terazi.writers.view import View


def expression(model: ClassShares, view: View, columns: Columns) -> str:
    return class_literal(view.schema, view.decide(model.prior[None])[0])
