"""Text, rules, SQL and drawings, written from a model's structure.

Each output is a subpackage, with one module for each structure that has that output:
`as_sql/tree.py` writes the SQL of any model whose `structure` is "tree".
"""

from collections.abc import Callable

from terazi.data.table import Table
from terazi.drawing.dot import as_dot
from terazi.messages.document import Diagram
from terazi.models.trained import TrainedModel
from terazi.writers import as_drawing, as_rules, as_sql, as_text
from terazi.writers.explanation import Explanation as Explanation
from terazi.writers.view import View


def describe(model: TrainedModel) -> Explanation:
    return as_text.describe(model.fitted, View.of(model))


def shows_every_column(model: TrainedModel) -> bool:
    """Whether `describe` shows what the model does with each column."""
    return as_text.shows_every_column(model.fitted, View.of(model))


def explain_row(model: TrainedModel, row: Table, steps: bool) -> Explanation:
    """Why the one row of this table gets the probabilities that it does."""
    return as_text.explain_row(model.fitted, View.of(model), row, steps)


def worked_steps(model: TrainedModel, table: Table) -> Explanation:
    return as_text.worked_steps(model.fitted, View.of(model), table)


def rules(model: TrainedModel) -> list[str]:
    return as_rules.lines(model.fitted, View.of(model))


def sql(model: TrainedModel) -> str:
    return as_sql.expression(model.fitted, View.of(model))


def diagram(model: TrainedModel, most_nodes: int | None = None) -> Diagram:
    return as_drawing.diagram(model.fitted, View.of(model), most_nodes)


FORMATS: dict[str, Callable[[TrainedModel], str]] = {
    "rules": lambda model: "\n".join(rules(model)),
    "sql": sql,
    "dot": lambda model: as_dot(diagram(model)),
}
"""The outputs that give a whole model as finished text, by the name that users ask for."""
