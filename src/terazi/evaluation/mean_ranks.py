"""Ranking models over several tables."""

import math
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from terazi.compute.arrays import Floats
from terazi.evaluation.confidence_set import SIGNIFICANCE
from terazi.learners.catalog import BASELINE
from terazi.learners.contract import Learner
from terazi.metrics.metric import Metric
from terazi.metrics.of_differences import Friedman, friedman_test


@dataclass(frozen=True)
class RankVerdict:
    """`tied` are not shown to be worse than `best`. Those of them in `equal` have its very mean
    rank, and then `best` is merely the first by name.
    """

    best: str
    tied: tuple[str, ...]
    equal: tuple[str, ...]


@dataclass(frozen=True, eq=False)
class MeanRanks:
    """`scores[table][model]`. Only the `ranked` models take part in the test."""

    metric: Metric
    scores: dict[str, dict[str, float]]
    ranked: list[str]
    learners: dict[str, Learner] = field(default_factory=dict)

    def _signed_scores(self, names: list[str]) -> Floats:
        """[table, model]. More is better, and an undefined score loses."""
        table = np.array([[scores[name] for name in names] for scores in self.scores.values()])
        return np.where(np.isnan(table), -math.inf, self.metric.sign * table.round(12))

    @cached_property
    def test(self) -> Friedman:
        return friedman_test(self._signed_scores(self.ranked), alpha=SIGNIFICANCE)

    @cached_property
    def mean_ranks(self) -> dict[str, float]:
        """Best first, and equals by name."""
        pairs = zip(self.ranked, self.test.mean_ranks, strict=True)
        return dict(sorted(pairs, key=lambda pair: (pair[1], pair[0])))

    def differ(self, first: str, second: str) -> bool:
        gap = abs(self.mean_ranks[first] - self.mean_ranks[second])
        return self.test.p < SIGNIFICANCE and gap > self.test.critical_difference

    @cached_property
    def verdict(self) -> RankVerdict:
        best, *others = ranks = self.mean_ranks
        return RankVerdict(
            best,
            tuple(name for name in others if not self.differ(name, best)),
            tuple(name for name in others if ranks[name] == ranks[best]),  # sums of halves: exact
        )

    def tables_above_baseline(self, name: str) -> int:
        own, baseline = self._signed_scores([name, BASELINE]).T
        return int(np.count_nonzero(own > baseline))

    @property
    def fewest_tables(self) -> int:
        """With fewer, not even a model that is always last could be told from the best.

        The critical difference falls with the root of the number of tables.
        """
        widest_gap = len(self.ranked) - 1
        return math.floor(len(self.scores) * (self.test.critical_difference / widest_gap) ** 2) + 1
