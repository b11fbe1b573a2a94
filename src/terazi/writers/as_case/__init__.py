"""A model's decision as one SQL expression.

`columns` maps a column's name to the SQL of its value. A step's module has
`columns_after(step, columns)`, which gives those of the columns that the step makes. A model's
module has `expression(model, view, columns)`.
"""

from terazi.learners.contract import Fitted
from terazi.messages.translation import N_
from terazi.writers.as_case._syntax import column_value
from terazi.writers.dispatch import writer_for
from terazi.writers.unwrapping import unwrap
from terazi.writers.view import View

REFUSAL = N_("Only trees and rule lists can be given as SQL. Use --format text.")


def expression(model: Fitted, view: View) -> str:
    inner = unwrap(model, view)
    columns = {column.name: column_value(column) for column in view.schema.used}
    for step in inner.steps:
        columns = writer_for(__name__, step.structure, REFUSAL).columns_after(step, columns)
    writer = writer_for(__name__, inner.model.structure, REFUSAL)
    return str(writer.expression(inner.model, inner.view, columns))
