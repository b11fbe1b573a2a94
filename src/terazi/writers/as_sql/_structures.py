"""Finding the module that writes a model or a step, or the reason why none does."""

from terazi.learners.contract import Fitted
from terazi.learners.preparation.steps import Step
from terazi.messages.translation import N_
from terazi.writers.as_sql._columns import Columns
from terazi.writers.as_sql._syntax import Value
from terazi.writers.dispatch import writer_for

PACKAGE = "terazi.writers.as_sql"
KEEPS_ROWS = N_(
    "knn and cbr decide from the training rows that they keep, so a model that is or has one"
    " cannot be exported as SQL. The nearest that can are forest and mlp."
)
REFUSALS = {
    "neighbours": KEEPS_ROWS,
    "cases": KEEPS_ROWS,
    "foreign": N_(
        "Another library's model cannot be exported as SQL. The nearest that can are boost, forest,"
        " logistic and mlp."
    ),
}
OTHER_REFUSAL = N_("This kind of model cannot be exported as SQL. Train ensemble, which can.")


def probabilities(model: Fitted, columns: Columns) -> list[Value]:
    """One named value for each class."""
    writer = writer_for(PACKAGE, model.structure, REFUSALS.get(model.structure, OTHER_REFUSAL))
    return [columns.query.named(value) for value in writer.probabilities(model, columns)]


def columns_after(step: Step, columns: Columns) -> Columns:
    new = writer_for(PACKAGE, step.structure, OTHER_REFUSAL).new_values(step, columns)
    named = {name: columns.query.named(value) for name, value in new.items()}
    return Columns(columns.query, step.schema_after(columns.schema), {**columns.by_name, **named})
