"""A Bayesian network's variables and arcs."""

from terazi.learners.bayes.networks import NetworkModel, variable_names
from terazi.messages.document import Diagram
from terazi.messages.translation import gettext
from terazi.writers.view import View

MOST_ARCS_FROM_THE_CLASS = 6


def diagram(model: NetworkModel, view: View, most_nodes: int | None) -> Diagram:
    """Arcs from the class to every column would hide the rest, and so are put in words."""
    names, target = variable_names(view.schema), len(model.parents) - 1
    nodes: dict[int, tuple[list[str], int | None]] = {
        variable: ([name], None) for variable, name in enumerate(names)
    }
    nodes[target] = ([names[target]], 0)
    arcs = model.arcs
    if target > MOST_ARCS_FROM_THE_CLASS and all(target in each for each in model.parents[:-1]):
        nodes[target][0].append(gettext("is a parent of every column"))
        arcs = [(parent, child) for parent, child in arcs if parent != target]
    return Diagram(nodes, [(parent, child, "") for parent, child in arcs])
