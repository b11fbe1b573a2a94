"""A tree as indented lines, and the paths that a row takes down it."""

import numpy as np

from terazi.data.table import Table
from terazi.learners.tree.model import Tree
from terazi.learners.tree.paths import descend, parent_on, row_paths
from terazi.messages.document import Lines, amount
from terazi.messages.translation import gettext, ngettext
from terazi.messages.wording import sentences
from terazi.writers.decision_rule import Outvoted
from terazi.writers.explanation import Explanation
from terazi.writers.rule_syntax import HOW_A_TREE_TAKES_BLANKS, condition_text, word
from terazi.writers.view import View

MOST_INDENTS = 40
MOST_PATHS_SHOWN = 8


def shows_every_column(tree: Tree) -> bool:
    return True


def describe(tree: Tree, view: View) -> Explanation:
    schema, probabilities = view.schema, tree.node_probabilities()
    decisions, is_leaf = view.decide(probabilities), tree.branches.n_children == 0
    lines, nodes, depth, outvoted = [], [], 0, Outvoted(view)

    def outcome_of(node: int) -> str:
        why = outvoted.why(decisions[node], tree.counts[node], probabilities[node])
        return _outcome(tree, node, decisions[node], view, why)

    for node, path in descend(tree.branches, schema):
        depth = max(depth, len(path))
        test = condition_text(path[-1][1], schema) if path else None
        if path:
            outcome = f": {outcome_of(node)}" if is_leaf[node] else ""
            lines.append(f"{_indent(len(path))}{test}{outcome}")
        nodes.append(
            {
                "id": node,
                "parent": parent_on(path) if path else None,
                "condition": test,
                "prediction": schema.classes[decisions[node]],
                "counts": tree.counts[node],
                "probabilities": probabilities[node],
            }
        )
    if is_leaf[0]:
        lines = [gettext("always {outcome}").format(outcome=outcome_of(0))]
    leaves = int(is_leaf.sum())
    summary = sentences(
        _size(leaves, depth),
        gettext("Each leaf gives its decision and its training rows."),
        gettext(HOW_A_TREE_TAKES_BLANKS),
        outvoted.guide(
            np.array(decisions)[is_leaf].tolist(), tree.counts[is_leaf], probabilities[is_leaf]
        ),
    )
    root = None if is_leaf[0] else schema.features[tree.branches.feature[0]].name
    facts = {"leaves": leaves, "size": len(nodes), "depth": depth, "root": root, "nodes": nodes}
    return Explanation([summary, Lines(lines)], facts)


def explain_row(tree: Tree, view: View, row: Table, steps: bool) -> Explanation:
    probabilities, outvoted = tree.node_probabilities(), Outvoted(view)
    decisions, lines, paths = view.decide(probabilities), [], []
    for share, path in sorted(row_paths(tree.branches, tree.sizes, row), key=lambda pair: -pair[0]):
        leaf = path[-1][0] if path else 0
        tests = [condition_text(condition, view.schema) for _, condition in path]
        paths.append({"share": share, "conditions": tests, "leaf": leaf})
        if len(paths) > MOST_PATHS_SHOWN:
            continue
        if share < 1:
            lines.append(gettext("{share:.1%} of the row:").format(share=share))
        for test, (_, condition) in zip(tests, path, strict=True):
            remark = gettext("(it is {value})").format(value=row.cell(condition.feature, 0))
            lines.append(f"  {test}  {remark}")
        why = outvoted.why(decisions[leaf], tree.counts[leaf], probabilities[leaf])
        lines.append(f"  → {_outcome(tree, leaf, decisions[leaf], view, why)}")
    if steps:  # the working goes over them
        return Explanation([], {"paths": paths})
    heading = gettext("Its path:")
    if len(paths) > 1:
        heaviest = gettext("The heaviest of its {count} paths:").format(count=len(paths))
        heading = sentences(gettext(HOW_A_TREE_TAKES_BLANKS), heaviest)
    return Explanation([heading, Lines(lines)], {"paths": paths})


def _size(leaves: int, depth: int) -> str:
    if leaves == 1:
        return gettext("A tree of 1 leaf, 0 levels deep.")
    return ngettext(
        "A tree of {leaves:,} leaves, {depth:,} level deep.",
        "A tree of {leaves:,} leaves, {depth:,} levels deep.",
        depth,
    ).format(leaves=leaves, depth=depth)


def _indent(depth: int) -> str:
    if depth <= MOST_INDENTS:
        return "|   " * (depth - 1)
    label = gettext("depth {depth}").format(depth=depth)
    return f"[{label}] "


def _outcome(tree: Tree, node: int, label: int, view: View, why: str) -> str:
    """As "yes (12, 2 wrong)", and `why` if most are wrong."""
    decision, rows = word(view.schema.classes[label]), amount(tree.sizes[node])
    wrong = amount(max(tree.sizes[node] - tree.counts[node, label], 0))
    if wrong == "0":
        return f"{decision} ({rows})"
    outcome = gettext("{decision} ({rows}, {wrong} wrong)").format(
        decision=decision, rows=rows, wrong=wrong
    )
    return f"{outcome}  # {why}" if why else outcome
