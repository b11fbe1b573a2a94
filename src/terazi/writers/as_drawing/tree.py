"""A tree, with a column's name in each open node and a decision in each other one."""

import numpy as np

from terazi.data.schema import Schema
from terazi.learners.conditions import Condition
from terazi.learners.tree.model import Tree
from terazi.learners.tree.paths import branch_conditions
from terazi.messages.document import Diagram, amount
from terazi.messages.message import retold
from terazi.messages.translation import gettext
from terazi.messages.wording import alternatives
from terazi.writers.decision_rule import Outvoted
from terazi.writers.view import View

MOST_LEVELS_ON_AN_EDGE = 4


def diagram(tree: Tree, view: View, most_nodes: int | None) -> Diagram:
    """Beyond `most_nodes`, the nodes with the fewest rows are left unopened."""
    schema, probabilities, outvoted = view.schema, tree.node_probabilities(), Outvoted(view)
    decisions = view.decide(probabilities)
    questions, closed, edges = {0: ""}, [0], []
    while closed:
        node = closed.pop(int(np.argmax(tree.sizes[closed])) if most_nodes else -1)
        below = branch_conditions(tree.branches, node, schema)
        if not below or (most_nodes and node and len(questions) + len(below) > most_nodes):
            continue
        questions[node] = schema.features[tree.branches.feature[node]].name
        questions |= dict.fromkeys(below, "")
        closed += below
        edges += [(node, child, _edge_label(each, schema)) for child, each in below.items()]
    nodes: dict[int, tuple[list[str], int | None]] = {}
    for node, question in questions.items():
        if question:
            nodes[node] = ([question], None)
            continue
        label = decisions[node]
        why = outvoted.why(label, tree.counts[node], probabilities[node])
        nodes[node] = (_answer(tree, node, label, schema, why), label)
    return Diagram(nodes, edges)


def _answer(tree: Tree, node: int, label: int, schema: Schema, why: str) -> list[str]:
    tally = gettext("{right} of {total} rows").format(
        right=amount(round(tree.counts[node, label], 1)), total=amount(round(tree.sizes[node], 1))
    )
    unopened = [gettext("splits further")] if tree.branches.n_children[node] else []
    return [schema.classes[label], tally, *([why] if why else []), *unopened]


def _edge_label(condition: Condition, schema: Schema) -> str:
    """Without the column's name, which the node above has."""
    column = schema.features[condition.feature]
    if condition.levels is not None:
        levels = [column.levels[level] for level in condition.levels]
        return alternatives(levels, MOST_LEVELS_ON_AN_EDGE)
    if condition.up_to is None:
        return f"> {retold(column.spell(condition.low))}"
    return f"≤ {retold(column.spell(condition.up_to))}"
