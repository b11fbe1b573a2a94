"""Text, rules, SQL and drawings, written from a model's structure."""

from terazi.data.table import Table
from terazi.learners.explaining import Explanation as Explanation
from terazi.learners.explaining import View
from terazi.messages.document import Diagram
from terazi.models.trained import TrainedModel


def _view(model: TrainedModel) -> View:
    return View(model.schema, model.policy)


def describe(model: TrainedModel) -> Explanation:
    return model.fitted.explain(_view(model))


def shows_every_column(model: TrainedModel) -> bool:
    """Whether `describe` shows what the model does with each column."""
    return model.fitted.is_readable


def explain_row(model: TrainedModel, row: Table, steps: bool) -> Explanation:
    return model.fitted.explain_row(_view(model), row, steps)


def worked_steps(model: TrainedModel, table: Table) -> Explanation:
    return model.fitted.worked_steps(_view(model), table)


def rules(model: TrainedModel) -> list[str]:
    return model.fitted.rules(_view(model))


def sql(model: TrainedModel) -> str:
    return model.fitted.sql(_view(model))


def diagram(model: TrainedModel, most_nodes: int | None = None) -> Diagram:
    return model.fitted.diagram(_view(model), most_nodes)
