"""A tree's decision as one SQL expression.

A blank goes down several branches, and SQLite's parser overflows on deeply nested CASEs. So each
leaf is a flat product of the row's shares in the branches above it, and the leaves are summed.
"""

from collections.abc import Iterator

import numpy as np

from terazi.data.schema import Schema
from terazi.learners.conditions import Condition
from terazi.learners.tree.model import Tree
from terazi.learners.tree.paths import descend, parent_on
from terazi.messages.errors import InputError
from terazi.messages.translation import gettext
from terazi.writers.as_case._syntax import Columns, class_literal, predicate
from terazi.writers.view import View

MOST_CHARACTERS = 5_000_000
MOST_DEPTH = 500
TERMS_A_BRACKET = 50


def expression(tree: Tree, view: View, columns: Columns) -> str:
    schema, policy, probabilities = view.schema, view.policy, tree.node_probabilities()
    if view.adjustments:
        raise InputError(gettext("A calibrated tree has no SQL form. Train it without calibrate."))
    if len(tree.sizes) == 1:
        return class_literal(schema, view.decide(probabilities)[0])
    leaves = dict(_leaf_shares(tree, schema, columns))
    costs = probabilities @ policy.costs_before_prior
    *preferred, last = np.argsort(-policy.tie_priority, kind="stable").tolist()
    if len(preferred) == 1:
        excess = (costs[:, preferred[0]] - costs[:, last]).tolist()
        total = _sum([f"{excess[leaf]!r} * {share}" for leaf, share in leaves.items()])
        first, second = class_literal(schema, preferred[0]), class_literal(schema, last)
        return f"CASE WHEN\n    {total}\n  <= {policy.tolerance!r} THEN {first} ELSE {second} END"
    rows = [
        f"({share}, {', '.join(map(repr, costs[leaf].tolist()))})" for leaf, share in leaves.items()
    ]
    sums = [f"SUM(leaves.column1 * leaves.column{label + 2})" for label in range(costs.shape[1])]
    cases = [
        "  WHEN "
        + " AND ".join(
            f"{sums[label]} <= {sums[other]} + {policy.tolerance!r}"
            for other in [*preferred[place + 1 :], last]
        )
        + f" THEN {class_literal(schema, label)}"
        for place, label in enumerate(preferred)
    ]
    lines = ["(SELECT CASE", *cases, f"  ELSE {class_literal(schema, last)} END", "FROM (VALUES"]
    sql = "\n".join([*lines, "  " + ",\n  ".join(rows), ") AS leaves)"])  # not a message
    _check_size(len(sql))
    return sql


def _leaf_shares(tree: Tree, schema: Schema, columns: Columns) -> Iterator[tuple[int, str]]:
    """For each leaf, the share of a row that reaches it."""
    factors: list[str] = []
    characters = 0
    for node, path in descend(tree.branches, schema):
        if len(path) > MOST_DEPTH:
            message = gettext("The tree is too deep for SQL: the limit is {limit} levels.")
            raise InputError(message.format(limit=MOST_DEPTH))
        if path:
            share = tree.sizes[node] / tree.sizes[parent_on(path)]
            factors[len(path) - 1 :] = [_factor(path[-1][1], share, schema, columns)]
        if not tree.branches.n_children[node]:
            product = " * ".join(factors)
            characters += len(product)
            _check_size(characters)
            yield node, product


def _factor(condition: Condition, share: float, schema: Schema, columns: Columns) -> str:
    column = schema.features[condition.feature]
    known = f"{columns[column.name]} IS NOT NULL"
    if condition.levels is not None:
        any_level = Condition(condition.feature, levels=tuple(range(len(column.levels))))
        known = predicate(any_level, schema, columns)
    unknown = f"WHEN {known} THEN 0 ELSE {float(share)!r}" if share else "ELSE 0"
    return f"CASE WHEN {predicate(condition, schema, columns)} THEN 1 {unknown} END"


def _sum(terms: list[str]) -> str:
    """In brackets, since SQLite allows an expression only 1,000 levels."""
    while len(terms) > TERMS_A_BRACKET:
        starts = range(0, len(terms), TERMS_A_BRACKET)
        terms = [f"({_sum(terms[start : start + TERMS_A_BRACKET])})" for start in starts]
    return "\n  + ".join(terms)


def _check_size(characters: int) -> None:
    if characters > MOST_CHARACTERS:
        message = gettext(
            "The tree is too large for SQL: the limit is {limit:,} characters."
            " Raise min_leaf, set max_depth, or use the model rules."
        )
        raise InputError(message.format(limit=MOST_CHARACTERS))
