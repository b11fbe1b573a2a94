"""Text, rules, SQL and drawings, written from a model's structure.

Each output is a subpackage, with one module for each structure that has that output:
`as_sql/tree.py` writes the SQL of any model whose `structure` is "tree".
"""

from collections.abc import Callable
from dataclasses import replace

from terazi.data.table import Table
from terazi.drawing.dot import as_dot
from terazi.drawing.terms import TermSheet
from terazi.messages.document import Diagram
from terazi.messages.errors import InputError
from terazi.messages.language import in_english
from terazi.messages.translation import gettext
from terazi.messages.wording import quoted
from terazi.models.trained import TrainedModel
from terazi.writers import as_drawing, as_rules, as_text
from terazi.writers.explanation import Explanation as Explanation
from terazi.writers.level_lookups import level_lookups
from terazi.writers.unwrapping import unwrap
from terazi.writers.view import View

OPAQUE_STRUCTURES = ("boosted_trees", "ensemble", "forest", "layers", "neighbours")


def describe(model: TrainedModel, *, ranks_columns: bool = True) -> Explanation:
    view = replace(View.of(model), ranks_columns=ranks_columns)
    explanation = as_text.describe(model.fitted, view)
    if as_text.shows_every_column(model.fitted, view):
        explanation += level_lookups(model.fitted, view)
    return explanation


def shows_every_column(model: TrainedModel) -> bool:
    """Whether `describe` shows what the model does with each column."""
    return as_text.shows_every_column(model.fitted, View.of(model))


def is_opaque(model: TrainedModel) -> bool:
    """Whether `describe` gives no figures from which to see which way a column pushes."""
    return unwrap(model.fitted, View.of(model)).model.structure in OPAQUE_STRUCTURES


def explain_row(model: TrainedModel, row: Table, steps: bool) -> Explanation:
    """Why the one row of this table gets the probabilities that it does."""
    return as_text.explain_row(model.fitted, View.of_row(model, row), row, steps)


def rules(model: TrainedModel) -> list[str]:
    _refuse_row_costs(model)
    with in_english():
        return as_rules.lines(model.fitted, View.of(model))


def sql(model: TrainedModel) -> str:
    from terazi.writers.as_sql._expression import expression  # only SQL needs sqlglot

    _refuse_row_costs(model)
    with in_english():
        return expression(model.fitted, View.of(model))


def query(model: TrainedModel, dialect: str, table: str) -> str:
    from terazi.writers.as_sql._export import select

    with in_english():
        return select(model, dialect, table)


def _refuse_row_costs(model: TrainedModel) -> None:
    if model.policy.decides_by_amounts:
        message = gettext(
            "This model's costs depend on {columns}, so one rule or leaf has no one class. Use"
            " --format text, predict or export."
        )
        raise InputError(message.format(columns=quoted(model.schema.amounts)))


def diagram(model: TrainedModel, most_nodes: int | None = None) -> Diagram | TermSheet:
    return as_drawing.diagram(model.fitted, View.of(model), most_nodes)


def dot(model: TrainedModel) -> str:
    drawing = diagram(model)
    if isinstance(drawing, TermSheet):
        message = gettext("An additive model has no DOT. Draw it with --output terms.svg.")
        raise InputError(message)
    return as_dot(drawing)


FORMATS: dict[str, Callable[[TrainedModel], str]] = {
    "rules": lambda model: "\n".join(rules(model)),
    "sql": sql,
    "dot": dot,
}
"""The outputs that give a whole model as finished text, by the name that users ask for."""
