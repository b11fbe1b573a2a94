"""A tree's decision as one SQL expression.

A blank goes down several branches, and SQLite's parser overflows on deeply nested CASEs. So each
leaf is a flat product of the row's shares in the branches above it, and the leaves are summed.
"""

from collections.abc import Iterator

import numpy as np

from terazi.compute.arrays import Floats
from terazi.data.schema import Schema
from terazi.learners.explaining import View
from terazi.learners.rules.conditions import Condition, sql_class, sql_column
from terazi.learners.tree.paths import descend, parent_on
from terazi.learners.tree.walking import Branches
from terazi.messages.errors import InputError

MOST_CHARACTERS = 5_000_000
MOST_DEPTH = 500
TERMS_A_BRACKET = 50


def tree_sql(tree: Branches, sizes: Floats, probabilities: Floats, view: View) -> str:
    schema, policy = view.schema, view.policy
    if view.adjust is not None:
        raise InputError("A calibrated tree has no SQL form. Train it without calibrate.")
    if len(sizes) == 1:
        return sql_class(schema, view.decide(probabilities)[0])
    leaves = dict(_reach(tree, sizes, schema))
    costs = probabilities @ policy.decision_costs
    *preferred, last = np.argsort(-policy.tie_priority, kind="stable").tolist()
    if len(preferred) == 1:
        excess = (costs[:, preferred[0]] - costs[:, last]).tolist()
        total = _sum([f"{excess[leaf]!r} * {reach}" for leaf, reach in leaves.items()])
        first, second = sql_class(schema, preferred[0]), sql_class(schema, last)
        return f"CASE WHEN\n    {total}\n  <= {policy.tolerance!r} THEN {first} ELSE {second} END"
    rows = [
        f"({reach}, {', '.join(map(repr, costs[leaf].tolist()))})" for leaf, reach in leaves.items()
    ]
    sums = [f"SUM(leaves.column1 * leaves.column{label + 2})" for label in range(costs.shape[1])]
    cases = [
        "  WHEN "
        + " AND ".join(
            f"{sums[label]} <= {sums[other]} + {policy.tolerance!r}"
            for other in [*preferred[place + 1 :], last]
        )
        + f" THEN {sql_class(schema, label)}"
        for place, label in enumerate(preferred)
    ]
    lines = ["(SELECT CASE", *cases, f"  ELSE {sql_class(schema, last)} END", "FROM (VALUES"]
    return _within_limit("\n".join([*lines, "  " + ",\n  ".join(rows), ") AS leaves)"]))


def _reach(tree: Branches, sizes: Floats, schema: Schema) -> Iterator[tuple[int, str]]:
    """For each leaf, the share of a row that reaches it."""
    factors: list[str] = []
    written = 0
    for node, path in descend(tree, schema):
        if len(path) > MOST_DEPTH:
            raise InputError(f"The tree is too deep for SQL: the limit is {MOST_DEPTH} levels.")
        if path:
            share = sizes[node] / sizes[parent_on(path)]
            factors[len(path) - 1 :] = [_factor(path[-1][1], share, schema)]
        if not tree.n_children[node]:
            product = " * ".join(factors)
            if (written := written + len(product)) > MOST_CHARACTERS:
                raise _too_large()
            yield node, product


def _factor(condition: Condition, share: float, schema: Schema) -> str:
    column = schema.features[condition.feature]
    known = f"{sql_column(column)} IS NOT NULL"
    if condition.levels is not None:
        known = Condition(condition.feature, levels=tuple(range(len(column.levels)))).sql(schema)
    unknown = f"WHEN {known} THEN 0 ELSE {float(share)!r}" if share else "ELSE 0"
    return f"CASE WHEN {condition.sql(schema)} THEN 1 {unknown} END"


def _sum(terms: list[str]) -> str:
    """In brackets, since SQLite allows an expression only 1,000 levels."""
    while len(terms) > TERMS_A_BRACKET:
        starts = range(0, len(terms), TERMS_A_BRACKET)
        terms = [f"({_sum(terms[start : start + TERMS_A_BRACKET])})" for start in starts]
    return "\n  + ".join(terms)


def _within_limit(sql: str) -> str:
    if len(sql) > MOST_CHARACTERS:
        raise _too_large()
    return sql


def _too_large() -> InputError:
    return InputError(
        f"The tree is too large for SQL: the limit is {MOST_CHARACTERS:,} characters."
        " Raise min_leaf, set max_depth, or use the model rules."
    )
