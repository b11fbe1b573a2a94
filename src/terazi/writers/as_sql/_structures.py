"""Finding the module that writes a model or a step."""

from terazi.learners.contract import Fitted
from terazi.learners.preparation.steps import Step
from terazi.messages.translation import N_
from terazi.writers.as_sql._columns import Columns
from terazi.writers.as_sql._syntax import Value
from terazi.writers.dispatch import writer_for

PACKAGE = "terazi.writers.as_sql"
REFUSAL = N_("This kind of model cannot be written as SQL. Train ensemble, which can.")


def probabilities(model: Fitted, columns: Columns) -> list[Value]:
    """One named value for each class."""
    found = writer_for(PACKAGE, model.structure, REFUSAL).probabilities(model, columns)
    return [columns.query.named(value) for value in found]


def columns_after(step: Step, columns: Columns) -> Columns:
    new = writer_for(PACKAGE, step.structure, REFUSAL).new_values(step, columns)
    named = {name: columns.query.named(value) for name, value in new.items()}
    return Columns(columns.query, step.schema_after(columns.schema), {**columns.by_name, **named})
