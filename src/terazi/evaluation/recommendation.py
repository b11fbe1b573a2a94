"""The rule that picks one model from a comparison.

Of the models that may be the best, the one with the best probabilities is picked, unless a simpler
one is as good for all practical purposes. If no model is shown to be of use, the baseline is.
"""

import math
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

import numpy as np

from terazi.compute.arrays import Array, Bools, Floats
from terazi.evaluation.confidence_set import ROUNDING, ConfidenceSet
from terazi.evaluation.scorer import PairTest, Score, Scorer
from terazi.evaluation.usefulness import beating_baseline, ranking_above_chance
from terazi.learners.catalog import BASELINE
from terazi.metrics.catalog import METRICS

LOG_LOSS_MARGIN = 0.01
"""The share of the log loss that is too small to matter."""

Basis = Literal["score", "probabilities", "simplicity"]


@dataclass(frozen=True, eq=False)
class Contest:
    """The models that have a score, the simplest first. Arrays follow that order.

    Only `informative` models can be picked. If there are none, the baseline is, which comes first.
    """

    scorer: Scorer
    scores: list[Score]
    log_losses: list[Score]
    confidence_set: ConfidenceSet
    informative: Bools
    has_useful_model: bool

    @classmethod
    def of(
        cls,
        scores: Sequence[Score],
        tests: Sequence[PairTest],
        complexity: Mapping[str, int],
        scorer: Scorer,
    ) -> "Contest":
        useful = beating_baseline(scores, tests, scorer.metric.sign)
        defined = [score for score in scores if not math.isnan(score.value)]
        defined.sort(key=lambda score: (score.name != BASELINE, complexity[score.name], score.name))
        useful = useful or ranking_above_chance(defined, scorer)
        by_log_loss = replace(scorer, metric=METRICS["log_loss"])
        log_losses = [by_log_loss.score(score.name, score.outcomes) for score in defined]
        if not scorer.design.sound:  # nothing can be shown, so the scores alone decide
            no_doubt, everyone = np.zeros((len(defined),) * 2), np.ones(len(defined), dtype=bool)
            only_equals = ConfidenceSet(no_doubt, no_doubt)
            return cls(scorer, defined, log_losses, only_equals, everyone, has_useful_model=True)
        if useful:
            # A tree pruned to one leaf has better probabilities than many a rash but useful model.
            baseline = next(score for score in scores if score.name == BASELINE)
            bar = by_log_loss.score(BASELINE, baseline.outcomes).value * (1 - LOG_LOSS_MARGIN)
            useful |= {each.name for each in log_losses if each.value < bar}
        informative = np.array([score.name in useful for score in defined])
        if defined[0].name != BASELINE and not useful:  # as with precision, it may have no score
            informative = ~informative
        confidence_set = ConfidenceSet.of(defined, tests, scorer)
        return cls(scorer, defined, log_losses, confidence_set, informative, bool(useful))

    def among(self, names: Collection[str]) -> "Contest":
        """Between these models alone, of which one is picked even if none is of use."""
        which = np.array([score.name in names for score in self.scores])
        informative = self.informative[which]
        return Contest(
            self.scorer,
            [score for score in self.scores if score.name in names],
            [score for score in self.log_losses if score.name in names],
            self.confidence_set.among(which),
            informative if informative.any() else ~informative,
            self.has_useful_model,
        )

    @cached_property
    def signed_scores(self) -> Floats:
        return np.array([self.scorer.metric.sign * score.value for score in self.scores])

    @cached_property
    def losses(self) -> Floats:
        return np.array([score.value for score in self.log_losses])

    @cached_property
    def tied(self) -> Bools:
        """The best model, and those that are not shown to be worse."""
        return self.confidence_set.members(self.signed_scores)

    @cached_property
    def winner(self) -> Score:
        return self.scores[int(self.pick(self.signed_scores, self.losses))]

    @property
    def basis(self) -> Basis:
        """What settled the choice of the `winner`."""
        if not self.informative.any():
            return "simplicity" if self.tied[1:].any() else "score"
        candidates = self.candidates(self.signed_scores)
        if np.count_nonzero(candidates) == 1:
            return "score"
        others = candidates & [score is not self.winner for score in self.scores]
        if self.losses[others].min() <= self.losses[self.scores.index(self.winner)] + ROUNDING:
            return "simplicity"
        return "score" if self.scorer.metric.name == "log_loss" else "probabilities"

    def candidates(self, signed_scores: Floats, widening: float = 1.0) -> Bools:
        """The informative models that are tied, and in any case the best informative one."""
        informative = np.where(self.informative, signed_scores, -np.inf)
        best = informative >= informative.max(axis=-1, keepdims=True) - ROUNDING
        tied = self.confidence_set.members(signed_scores, widening)
        return np.asarray(self.informative & (tied | best))

    def pick(self, signed_scores: Floats, losses: Floats, widening: float = 1.0) -> Array:
        """The place of the model that these figures would pick. Models are the last axis.

        `widening` stretches both the tied set and the margin on the score.
        """
        candidates = self.candidates(signed_scores, widening)
        losses = np.where(candidates, losses, np.inf)
        least = losses.min(axis=-1, keepdims=True)
        behind = signed_scores.max(axis=-1, keepdims=True) - signed_scores
        as_good = (behind <= widening * self.scorer.margin + ROUNDING) & (
            losses <= least + LOG_LOSS_MARGIN * np.abs(least) + ROUNDING
        )
        return np.asarray((candidates & (as_good | (losses == least))).argmax(axis=-1))
