"""What the estimators call."""

from terazi.api import policy
from terazi.api.line_up import name_of as name_of
from terazi.data.table import Table
from terazi.learners.contract import Context
from terazi.options.decisions import Costs, PolicyOptions


def context_of(
    table: Table, costs: Costs | None, _a: None, _b: None, _c: None, seed: int
) -> Context:
    return policy.context_of(table, PolicyOptions(costs=costs), seed)
