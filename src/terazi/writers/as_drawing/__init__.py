"""A model as nodes and edges. A model's module has `diagram(model, view, most_nodes)`."""

from terazi.learners.contract import Fitted
from terazi.messages.document import Diagram
from terazi.messages.translation import N_
from terazi.writers.dispatch import writer_for
from terazi.writers.unwrapping import unwrap
from terazi.writers.view import View

REFUSAL = N_("Only trees and Bayesian networks can be drawn. Use --format text.")


def diagram(model: Fitted, view: View, most_nodes: int | None) -> Diagram:
    inner = unwrap(model, view)
    writer = writer_for(__name__, inner.model.structure, REFUSAL)
    drawing: Diagram = writer.diagram(inner.model, inner.view, most_nodes)
    return drawing
