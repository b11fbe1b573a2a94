"""Ranking models over several tables."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from terazi.evaluation.verdict import SIGNIFICANCE
from terazi.metrics.catalog import Metric
from terazi.metrics.of_differences import Friedman, friedman_test


@dataclass(frozen=True, eq=False)
class MeanRanks:
    """`scores[table][model]`. Only the `ranked` models take part in the test."""

    metric: Metric
    scores: dict[str, dict[str, float]]
    ranked: list[str]

    @cached_property
    def test(self) -> Friedman:
        table = np.array(
            [[scores[name] for name in self.ranked] for scores in self.scores.values()]
        )
        signed_scores = np.nan_to_num(
            self.metric.sign * table.round(12), nan=-math.inf, neginf=-math.inf
        )
        return friedman_test(signed_scores, alpha=SIGNIFICANCE)

    @cached_property
    def mean_ranks(self) -> dict[str, float]:
        """Best first."""
        pairs = zip(self.ranked, self.test.mean_ranks, strict=True)
        return dict(sorted(pairs, key=lambda pair: pair[1]))

    def differ(self, first: str, second: str) -> bool:
        gap = abs(self.mean_ranks[first] - self.mean_ranks[second])
        return self.test.p < SIGNIFICANCE and gap > self.test.critical_difference

    @property
    def best(self) -> str:
        return next(iter(self.mean_ranks))

    @property
    def tied(self) -> list[str]:
        return [name for name in list(self.mean_ranks)[1:] if not self.differ(name, self.best)]
