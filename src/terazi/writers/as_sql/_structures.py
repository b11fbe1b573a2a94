"""Finding the module that writes a model or a step, or the reason why none does."""

from typing import Any

from terazi.data.schema import Schema
from terazi.learners.contract import Fitted
from terazi.learners.preparation.steps import Step
from terazi.messages.errors import InputError
from terazi.messages.translation import N_, gettext
from terazi.messages.wording import quoted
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
READERS_OF_WORDS = ("naive_bayes", "linear", "text_scores")


def probabilities(model: Fitted, columns: Columns) -> list[Value]:
    """One named value for each class."""
    writer = _writer(model.structure, columns.schema)
    return [columns.query.named(value) for value in writer.probabilities(model, columns)]


def columns_after(step: Step, columns: Columns) -> Columns:
    new = _writer(step.structure, columns.schema).new_values(step, columns)
    named = {name: columns.query.named(value) for name, value in new.items()}
    return Columns(columns.query, step.schema_after(columns.schema), {**columns.by_name, **named})


def _writer(structure: str, schema: Schema) -> Any:
    if structure in READERS_OF_WORDS and schema.texts:
        message = gettext(
            "This model reads the words in {columns}, which SQL cannot do. The nearest that can be"
            " exported is the same model, trained with --ignore for each column of text."
        )
        raise InputError(message.format(columns=quoted(each.name for each in schema.texts)))
    return writer_for(PACKAGE, structure, REFUSALS.get(structure, OTHER_REFUSAL))
