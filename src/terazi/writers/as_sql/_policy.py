"""The decision policy: the prior, the class of least expected cost, and referral."""

from collections.abc import Sequence

import numpy as np
from sqlglot import exp

from terazi.compute.arrays import Floats
from terazi.data.schema import Schema
from terazi.metrics.policy import DecisionPolicy
from terazi.writers.as_sql._columns import Columns
from terazi.writers.as_sql._maths import greatest, least, shares, weighted_sum
from terazi.writers.as_sql._query import Query
from terazi.writers.as_sql._syntax import (
    Value,
    at_most,
    below,
    case,
    if_else,
    if_null,
    minus,
    plus,
    text,
    times,
    total,
)


def class_literal(schema: Schema, label: int) -> Value:
    if schema.class_type in ("integer", "float"):
        return exp.Literal(this=repr(schema.class_values()[label].item()), is_string=False)
    return text(schema.classes[label])


def _class_value(schema: Schema, label: int) -> Value:
    """Of the type that it was given in, so that it compares with the table's own classes."""
    if schema.class_type == "boolean":
        return exp.Boolean(this=bool(schema.class_values()[label]))
    return class_literal(schema, label)


def by_preference(policy: DecisionPolicy) -> list[int]:
    """The classes in the order in which they win a tie."""
    return [int(label) for label in np.argsort(-policy.tie_priority, kind="stable")]


def after_prior(query: Query, policy: DecisionPolicy, probabilities: list[Value]) -> list[Value]:
    if policy.prior is None:
        return probabilities
    moved = [times(*pair) for pair in zip(policy.prior_ratios, probabilities, strict=True)]
    return [query.named(share) for share in shares(query, moved)]


def prediction(policy: DecisionPolicy, probabilities: list[Value], columns: Columns) -> Value:
    if policy.decides_by_amounts:
        costs = _expected_costs(policy, probabilities, columns)
    else:
        costs = [_expected(each, probabilities, columns) for each in policy.decision_costs.T]
    enough = columns.query.named(plus(least(columns.query, costs), policy.tolerance))
    *preferred, last = by_preference(policy)
    branches = [
        (at_most(costs[label], enough), _class_value(columns.schema, label)) for label in preferred
    ]
    return case(branches, _class_value(columns.schema, last))


def referral(policy: DecisionPolicy, probabilities: list[Value], columns: Columns) -> Value:
    assert policy.referral_cost is not None
    right = _at_amounts(policy, np.diagonal(_matrices(policy), 0, 1, 2), probabilities, columns)
    by_model = least(columns.query, _expected_costs(policy, probabilities, columns))
    is_cheaper = below(plus(policy.referral_cost, right), minus(by_model, policy.tolerance))
    return if_else(is_cheaper, text("yes"), text("no"))


def _expected(costs: Floats, probabilities: Sequence[Value], columns: Columns) -> Value:
    return columns.query.named(weighted_sum(costs, probabilities))


def _expected_costs(
    policy: DecisionPolicy, probabilities: list[Value], columns: Columns
) -> list[Value]:
    by_decision = _matrices(policy).transpose(2, 0, 1)
    return [_at_amounts(policy, costs, probabilities, columns) for costs in by_decision]


def _matrices(policy: DecisionPolicy) -> Floats:
    """The fixed costs, and then the multiples of each amount."""
    if policy.row_costs is None:
        return policy.costs[None]
    return np.array([policy.fixed_costs, *policy.row_costs.factors])


def _at_amounts(
    policy: DecisionPolicy, costs: Floats, probabilities: list[Value], columns: Columns
) -> Value:
    """The expectation of `costs`, which has a line for each of the `_matrices`."""
    terms = [weighted_sum(costs[0], probabilities)]
    for factors, amount in zip(costs[1:], _amounts(policy, columns), strict=True):
        if factors.any():
            terms.append(times(weighted_sum(factors, probabilities), amount))
    return columns.query.named(total(terms))


def _amounts(policy: DecisionPolicy, columns: Columns) -> list[Value]:
    if policy.row_costs is None:
        return []
    means = zip(columns.schema.amounts, policy.row_costs.means, strict=True)
    return [
        greatest(columns.query, [if_null(columns.by_name[name], mean), 0]) for name, mean in means
    ]
