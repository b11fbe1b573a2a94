"""One model's held-out score with its interval, and the test between two such scores."""

import math
from dataclasses import dataclass, replace
from itertools import combinations

import numpy as np

from terazi.compute.arrays import Floats, ratio, totals
from terazi.evaluation.uncertainty import Design, InfluenceSums, StandardError
from terazi.learners.catalog import BASELINE
from terazi.metrics import significance
from terazi.metrics.auc import delong
from terazi.metrics.metric import Metric
from terazi.metrics.outcomes import Outcomes
from terazi.metrics.policy import DecisionPolicy

DEFAULT_MARGIN = 0.01
UNSEEN_VARIANCE = 2.5
"""How many times the variance that the rounds show. Simulation with trees sets this."""


@dataclass(frozen=True, eq=False)
class Score:
    name: str
    outcomes: Outcomes
    value: float
    influence: Floats
    error: StandardError
    interval: tuple[float, float]


@dataclass(frozen=True)
class PairTest:
    """`difference` is a's score less b's. `p_adjusted` allows for the number of pairs.

    `p_negligible` is the probability that the true difference is within the margin.
    """

    a: str
    b: str
    method: str
    difference: float
    p: float
    p_adjusted: float
    p_negligible: float


@dataclass(frozen=True, eq=False)
class Scorer:
    """Scores outcomes by one metric. Differences within `margin` are too small to matter.

    The `alike_in_rounds` models, such as trees under leave-one-out, might have come out quite
    differently, but came out the same in every round. Their scores vary more than the rounds show.
    """

    metric: Metric
    policy: DecisionPolicy
    design: Design
    margin: float
    alike_in_rounds: frozenset[str] = frozenset()

    @property
    def compares_parts(self) -> bool:
        """Whether a score can be judged against one on other rows, such as the training rows."""
        return self.design.sound and not self.metric.is_total

    def score(self, name: str, outcomes: Outcomes, value: float | None = None) -> Score:
        value = self.metric.value(outcomes, self.policy) if value is None else value
        influence = self.metric.influence_in_units(outcomes, self.policy, self.design.units)
        if self.policy.prior is not None:
            influence = _within_classes(influence, outcomes)
        error = self._error(self.design.sums(influence), name)
        if self.policy.prior is not None and not self.metric.needs_probabilities:
            error = replace(error, size=math.hypot(error.size, self._one_more_mistake(outcomes)))
        if self.metric.rests_on_rarest_class:
            sizes = np.bincount(outcomes.actual, self.design.copies)
            error = replace(error, rows=error.rows * sizes[sizes > 0].min() / sizes.sum())
        if not self.metric.has_known_range:
            # With no range to go by, a flawless score gets the width that Wilson's would have.
            doubt = 2 * self.metric.unit(self.policy) / self.design.n_units
            error = replace(error, size=math.hypot(error.size, doubt))
        interval = error.interval(value, self.metric.bounds(self.policy))
        return Score(name, outcomes, value, influence, error, interval)

    def tests(self, scores: list[Score]) -> list[PairTest]:
        """Every pair, since the best model was picked after looking at them all."""
        if not self.design.sound:
            return []
        sums = {score: self.design.sums(score.influence) for score in scores}
        return adjusted([self._test(a, b, sums[a] - sums[b]) for a, b in combinations(scores, 2)])

    def _error(self, sums: InfluenceSums, *names: str) -> StandardError:
        error = self.design.error(sums, self.metric.rows_a_term)
        df, rows = min(error.df, self.metric.most_df), error.rows * self.metric.share_of_rows
        error = replace(error, df=df, rows=rows)
        if self.alike_in_rounds.isdisjoint(names):
            return error
        return replace(error, size=error.size * math.sqrt(UNSEEN_VARIANCE))

    def _one_more_mistake(self, outcomes: Outcomes) -> float:
        """In the class whose rows weigh most. With no mistake yet, that class shows no spread."""
        actual, weights = outcomes.actual, outcomes.weights
        heaviest = ratio(totals(actual, weights), totals(actual, None), 0).max()
        return float(self.metric.unit(self.policy) * heaviest * self.design.repeats / weights.sum())

    def _test(self, a: Score, b: Score, sums: InfluenceSums) -> PairTest:
        difference = a.value - b.value if not math.isclose(a.value, b.value, abs_tol=1e-12) else 0.0
        error = self._error(sums, a.name, b.name)
        # The variance about no difference, as in McNemar's test, so that few rows prove little.
        size = math.sqrt(error.size**2 + difference**2 / error.rows)
        method, p = self._exact_test(a.outcomes, b.outcomes) or (
            "paired_t" if len(self.design.round_shares) == 1 else "corrected_t",
            significance.two_sided_p(difference, size, error.df),
        )
        # Even models that never disagreed might on the next row.
        doubt = max(size, self.metric.unit(self.policy) / error.rows)
        negligible = significance.probability_within(self.margin, difference, doubt, error.df)
        return PairTest(a.name, b.name, method, difference, p, p, negligible)

    def _exact_test(self, a: Outcomes, b: Outcomes) -> tuple[str, float] | None:
        copies = self.design.copies
        if not self.design.is_plain_test or (copies is None and np.ptp(a.weights)):
            return None
        if self.metric.name in ("accuracy", "error_rate"):
            lead = (a.decided == a.actual).astype(int) - (b.decided == b.actual)
            only_b, _, only_a = np.bincount(lead + 1, copies, minlength=3)
            return "mcnemar", significance.mcnemar(int(only_a), int(only_b))
        if self.metric.name == "auc" and (label := self.policy.positive) is not None:
            scores = [each.probabilities[:, label] for each in (a, b)]
            difference, error = delong(a.actual == label, *scores)
            return "delong", significance.two_sided_p(difference, error)
        return None


def default_margin(metric: Metric, policy: DecisionPolicy) -> float:
    return DEFAULT_MARGIN * metric.unit(policy)


def adjusted(tests: list[PairTest]) -> list[PairTest]:
    """Whether anything beats the baseline is a question of its own, and is adjusted by itself."""
    tests = list(tests)
    for with_baseline in (True, False):
        family = [i for i, t in enumerate(tests) if (BASELINE in (t.a, t.b)) == with_baseline]
        for index, p in zip(family, significance.holm([tests[i].p for i in family]), strict=True):
            tests[index] = replace(tests[index], p_adjusted=p)
    return tests


def _within_classes(influence: Floats, outcomes: Outcomes) -> Floats:
    """A prior fixes the classes' shares, so one more row of a class makes its others count less."""
    actual, weights = outcomes.actual, outcomes.weights
    by_class = ratio(totals(actual, influence), totals(actual, weights), 0)
    return np.asarray(influence - weights * by_class[actual])
