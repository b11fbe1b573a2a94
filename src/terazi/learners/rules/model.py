"""An ordered list of rules: the first that a row meets decides it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, reduce
from operator import and_

import numpy as np

from terazi.compute.arrays import Floats, Ints, cross_counts, shares
from terazi.data.table import Table
from terazi.learners.conditions import Condition, all_hold
from terazi.learners.contract import Fitted

FEW_ROWS = 5000
"""Up to so many, testing every row costs less than keeping track of those that are left."""


def first_match(premises: Sequence[Sequence[Condition]], table: Table, rows: Ints) -> Ints:
    """For each row the first premise that it meets, or their number if it meets none."""
    matched = np.full(len(rows), len(premises), dtype=np.int32)
    if len(rows) <= FEW_ROWS:
        holding = cache(lambda condition: condition.holds(table, rows))
        for index in reversed(range(len(premises))):
            matched[reduce(and_, map(holding, premises[index]), np.True_)] = index
        return matched
    waiting = np.arange(len(rows))
    for index, conditions in enumerate(premises):
        taken = all_hold(conditions, table, rows[waiting])
        matched[waiting[taken]] = index
        waiting = np.delete(waiting, taken)
    return matched


@dataclass(frozen=True, eq=False)
class RuleList(Fitted):
    """`counts` and `class_shares` have a row for each premise, and a last one for ELSE."""

    structure = "rule_list"

    premises: list[tuple[Condition, ...]]
    counts: Floats
    class_shares: Floats

    @classmethod
    def counted_on(
        cls, premises: list[tuple[Condition, ...]], table: Table, rows: Ints, smoothing: float
    ) -> "RuleList":
        """Each rule's class shares, with `smoothing` rows' worth of the prior mixed in."""
        shape = (len(premises) + 1, table.n_classes)
        counts = cross_counts(
            first_match(premises, table, rows), table.labels[rows], table.weights[rows], shape
        )
        prior_weight = np.where(counts.any(axis=1, keepdims=True), smoothing, 1)
        return cls(premises, counts, shares(counts + prior_weight * shares(counts.sum(axis=0))))

    def probabilities(self, table: Table, rows: Ints) -> Floats:
        return self.class_shares[first_match(self.premises, table, rows)]
