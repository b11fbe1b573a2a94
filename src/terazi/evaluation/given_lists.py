"""The lists that given columns of scores would draw up within a budget."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from terazi.evaluation.given_verdict import ScoreVerdict, best_first, decisions_verdict
from terazi.evaluation.scorer import PairTest, Score, Scorer
from terazi.evaluation.shortlist import Shortlist
from terazi.metrics.budget import ListSize
from terazi.metrics.outcomes import Outcomes


@dataclass(frozen=True, eq=False)
class GivenLists:
    """`outcomes` are by column, and the `scorer`'s metric is one at the top."""

    size: ListSize
    outcomes: dict[str, Outcomes]
    scorer: Scorer

    @cached_property
    def scores(self) -> list[Score]:
        """Best first."""
        scores = (self.scorer.score(name, each) for name, each in self.outcomes.items())
        return best_first(scores, self.scorer)

    @cached_property
    def tests(self) -> list[PairTest]:
        return self.scorer.tests(self.scores)

    @cached_property
    def verdict(self) -> ScoreVerdict:
        """The baseline gives every row the classes' shares."""
        outcomes = self.scores[0].outcomes
        shares = outcomes.confusion.sum(axis=1) / outcomes.weights.sum()
        alike = np.broadcast_to(shares, outcomes.probabilities.shape)
        baseline = self.scorer.score("", replace(outcomes, probabilities=alike))
        verdict = decisions_verdict(self.scores, self.tests, baseline, self.scorer)
        return replace(verdict, baseline_class=None)

    def shortlist(self, name: str) -> Shortlist:
        return Shortlist.of(name, self.outcomes[name], self.scorer, self.size)
