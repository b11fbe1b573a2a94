"""Judging predictions that were made elsewhere."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from terazi.compute.arrays import Floats, Ints
from terazi.data.predictions import Predictions
from terazi.evaluation.comparison import DEFAULT_MARGIN
from terazi.evaluation.one_vs_rest import OneVsRest
from terazi.evaluation.scorer import PairTest, Score, Scorer
from terazi.evaluation.uncertainty import CONFIDENCE, Design
from terazi.metrics.catalog import METRICS
from terazi.metrics.of_scores import roc_auc_interval
from terazi.metrics.outcomes import Outcomes
from terazi.metrics.policy import DecisionPolicy
from terazi.metrics.significance import critical_value


@dataclass(frozen=True, eq=False)
class ScoredPredictions:
    given: Predictions
    policy: DecisionPolicy

    def _judge(self, metric: str) -> Scorer:
        return Scorer(
            METRICS[metric], self.policy, Design.plain(len(self.given.actual)), DEFAULT_MARGIN
        )

    def _outcomes(self, decided: Ints, scores: Floats) -> Outcomes:
        """Only the positive class's column is ever read, so every column may hold its scores."""
        given = self.given
        columns = np.broadcast_to(scores[:, None], (len(scores), len(given.classes)))
        return Outcomes(given.actual, decided, columns, given.weights, given.actual * 0)

    @cached_property
    def accuracies(self) -> list[Score]:
        scorer = self._judge("accuracy")
        unknown = np.full(len(self.given.actual), np.nan)
        decided = self.given.decided.items()
        return [scorer.score(name, self._outcomes(codes, unknown)) for name, codes in decided]

    @cached_property
    def areas(self) -> list[Score]:
        scorer, scores = self._judge("auc"), self.given.scores.items()
        return [
            scorer.score(name, self._outcomes(self.given.actual, each)) for name, each in scores
        ]

    def area_interval(self, area: Score) -> tuple[float, float]:
        """DeLong's, or with case weights its form by influences."""
        if not np.ptp(self.given.weights):
            positive = self.given.actual == self.policy.positive
            return roc_auc_interval(positive, self.given.scores[area.name], positive=True)
        half = critical_value(CONFIDENCE) * area.error.size
        return max(area.value - half, 0), min(area.value + half, 1)

    def one_vs_rest(self, label: int) -> dict[str, OneVsRest]:
        given = self.given
        return {
            name: OneVsRest(each, given.actual == label, given.weights)
            for name, each in given.scores.items()
        }

    def metrics(self, score: Score) -> dict[str, float]:
        names = [name for name, metric in METRICS.items() if not metric.needs_probabilities]
        values = {name: METRICS[name].value(score.outcomes, self.policy) for name in names}
        return values | {"total_cost": float((score.outcomes.confusion * self.policy.costs).sum())}

    @cached_property
    def tests(self) -> list[PairTest]:
        return self._judge("accuracy").tests(self.accuracies) + self._judge("auc").tests(self.areas)
