"""A model as nodes and edges, or as terms. Its module has `diagram(model, view, most_nodes)`."""

from terazi.drawing.terms import TermSheet
from terazi.learners.contract import Fitted
from terazi.messages.document import Diagram
from terazi.messages.translation import N_
from terazi.writers.dispatch import writer_for
from terazi.writers.unwrapping import unwrap
from terazi.writers.view import View

REFUSAL = N_("Only trees, Bayesian networks and additive models can be drawn. Use --format text.")


def diagram(model: Fitted, view: View, most_nodes: int | None) -> Diagram | TermSheet:
    inner = unwrap(model, view)
    writer = writer_for(__name__, inner.model.structure, REFUSAL)
    drawing: Diagram | TermSheet = writer.diagram(inner.model, inner.view, most_nodes)
    return drawing
