"""Judging predictions that were made elsewhere."""

import math
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from terazi.compute.arrays import Floats, Ints, totals
from terazi.data.reading.predictions import Predictions
from terazi.evaluation.given_lists import GivenLists
from terazi.evaluation.given_verdict import ScoreVerdict, auc_verdict, best_first, decisions_verdict
from terazi.evaluation.groups import RATES, GroupScores, score_groups
from terazi.evaluation.one_vs_rest import OneVsRest
from terazi.evaluation.scorer import PairTest, Score, Scorer, default_margin
from terazi.evaluation.summaries import total_cost
from terazi.evaluation.uncertainty import CONFIDENCE, Design
from terazi.metrics.at_top import COST_AT_TOP, PRECISION_AT_TOP, metric_at_top
from terazi.metrics.budget import ListSize
from terazi.metrics.catalog import METRICS
from terazi.metrics.metric import Metric
from terazi.metrics.of_scores import roc_auc_interval
from terazi.metrics.outcomes import Outcomes
from terazi.metrics.policy import DecisionPolicy
from terazi.metrics.significance import critical_value


@dataclass(frozen=True, eq=False)
class ScoredPredictions:
    """`metric` ranks the columns that decide a class. Columns of scores are ranked by AUC."""

    given: Predictions
    policy: DecisionPolicy
    metric: Metric
    top: ListSize | None = None

    @property
    def has_costs(self) -> bool:
        return self.metric.in_cost_units or not self.policy.is_zero_one

    def _scorer(self, metric: Metric) -> Scorer:
        design = Design.plain(len(self.given.actual), self.given.copies)
        return Scorer(metric, self.policy, design, default_margin(metric, self.policy))

    def _outcomes(self, decided: Ints, scores: Floats | float = math.nan) -> Outcomes:
        """Only the positive class's column is ever read, so every column may hold its scores."""
        given = self.given
        columns = np.broadcast_to(np.reshape(scores, (-1, 1)), (len(decided), len(given.classes)))
        return Outcomes(
            given.actual, decided, columns, given.weights, given.actual * 0, given.row_amounts
        )

    @cached_property
    def _policy_with_ties(self) -> DecisionPolicy:
        given = self.given
        return self.policy.for_class_weights(
            totals(given.actual, given.weights, len(given.classes))
        )

    def _of_both_classes(self, probabilities: Floats) -> Floats:
        own = probabilities[:, None]
        return np.where(np.arange(2) == self.policy.positive, own, 1 - own)

    @cached_property
    def lists(self) -> GivenLists | None:
        """With a budget. If there are costs too, every column of scores holds probabilities."""
        if self.top is None:
            return None
        by_gain, outcomes = not self.policy.is_zero_one, {}
        for name, scores in self.given.scores.items():
            outcomes[name] = self._outcomes(self.given.actual, scores)
            if by_gain:
                outcomes[name] = replace(
                    outcomes[name], probabilities=self._of_both_classes(scores)
                )
        metric = metric_at_top(COST_AT_TOP if by_gain else PRECISION_AT_TOP, self.top.share)
        return GivenLists(self.top, outcomes, self._scorer(metric))

    @cached_property
    def groups(self) -> GroupScores | None:
        """Those of the verdict's best column, by the verdict's metric."""
        if (subgroups := self.given.subgroups) is None:
            return None
        unknown: tuple[str, ...] = ()
        if self.lists:
            best, scorer = self.lists.scores[0], self.lists.scorer
            if len(self.given.classes) > 2:  # a row that is off the list has no one class
                unknown = ("error_rate",)
        elif self.decisions:
            best, scorer = self.decisions[0], self._scorer(self.metric)
        else:
            best, scorer, unknown = self.areas[0], self._scorer(METRICS["auc"]), RATES
        return score_groups(best.name, best.outcomes, scorer, subgroups).without(*unknown)

    @cached_property
    def costed_probabilities(self) -> dict[str, Ints]:
        """With costs and two classes, the cheapest decisions from each column of probabilities."""
        positive = self.policy.positive
        if not self.has_costs or positive is None or len(self.given.classes) != 2:
            return {}
        decided = {}
        for name, each in self.one_vs_rest(positive).items():
            if each.is_probability and name not in self.given.decided:
                by_class = self._of_both_classes(each.scores)
                decided[name] = self._policy_with_ties.decide(by_class, self.given.row_amounts)
        return decided

    @cached_property
    def decisions(self) -> list[Score]:
        """Of every column that decides a class, best first."""
        scorer, decided = self._scorer(self.metric), self.given.decided | self.costed_probabilities
        scores = (scorer.score(name, self._outcomes(codes)) for name, codes in decided.items())
        return best_first(scores, scorer)

    @cached_property
    def areas(self) -> list[Score]:
        """Of every column of scores, best first."""
        scorer, given = self._scorer(METRICS["auc"]), self.given
        areas = (
            scorer.score(name, self._outcomes(given.actual, scores))
            for name, scores in given.scores.items()
        )
        return best_first((self._with_area_interval(each) for each in areas), scorer)

    def _with_area_interval(self, area: Score) -> Score:
        """DeLong's, or with case weights its form by influences."""
        if not np.ptp(self.given.weights):
            positive = self.given.actual == self.policy.positive
            interval = roc_auc_interval(positive, self.given.scores[area.name], positive=True)
        else:
            half = critical_value(CONFIDENCE) * area.error.size
            interval = max(area.value - half, 0), min(area.value + half, 1)
        return replace(area, interval=interval)

    def interval(self, score: Score, metric: str) -> tuple[float, float]:
        """That of the same decisions under another metric."""
        return self._scorer(METRICS[metric]).score(score.name, score.outcomes).interval

    def one_vs_rest(self, label: int) -> dict[str, OneVsRest]:
        given = self.given
        return {
            name: OneVsRest(each, given.actual == label, given.weights)
            for name, each in given.scores.items()
        }

    def metrics(self, score: Score) -> dict[str, float]:
        names = [name for name, metric in METRICS.items() if not metric.needs_probabilities]
        values = {name: METRICS[name].value(score.outcomes, self.policy) for name in names}
        values[self.metric.name] = self.metric.value(score.outcomes, self.policy)
        return values | {"total_cost": total_cost(score.outcomes, self.policy)}

    @cached_property
    def tests(self) -> dict[Metric, list[PairTest]]:
        """Each family is adjusted by itself."""
        families = {self.metric: self.decisions, METRICS["auc"]: self.areas}
        tests = {metric: self._scorer(metric).tests(scores) for metric, scores in families.items()}
        if self.lists:
            tests[self.lists.scorer.metric] = self.lists.tests
        return tests

    @cached_property
    def decisions_verdict(self) -> ScoreVerdict | None:
        if not self.decisions:
            return None
        tests, scorer = self.tests[self.metric], self._scorer(self.metric)
        return decisions_verdict(self.decisions, tests, self._baseline(scorer), scorer)

    def _baseline(self, scorer: Scorer) -> Score:
        """Always deciding the one class that does best by the metric."""
        policy, metric = self._policy_with_ties, scorer.metric

        def always(label: int) -> Outcomes:
            return self._outcomes(np.full_like(self.given.actual, label))

        losses = [-metric.signed_score(always(each), policy) for each in range(len(policy.costs))]
        label = int(policy.cheapest(np.array(losses)))
        baseline = scorer.score(self.given.classes[label], always(label))
        if math.isnan(baseline.value):  # one answer for all has no MCC, and stands for chance
            chance = metric.no_information(self.decisions[0].outcomes, policy)
            return replace(baseline, value=chance, influence=np.zeros(len(self.given.actual)))
        return baseline

    @cached_property
    def auc_verdict(self) -> ScoreVerdict | None:
        """None without scores, or if the rows are all of one class."""
        if not self.areas or math.isnan(self.areas[0].value):
            return None
        auc = METRICS["auc"]
        return auc_verdict(self.areas, self.tests[auc], self._scorer(auc))

    @property
    def finding_no_positive(self) -> list[str]:
        """The columns that miss every row of the positive class."""
        if self.policy.positive is None:
            return []
        recall = METRICS["recall"]
        return [
            each.name for each in self.decisions if recall.value(each.outcomes, self.policy) == 0
        ]

    @property
    def verdict(self) -> ScoreVerdict | None:
        if self.lists:
            return self.lists.verdict
        return self.decisions_verdict or self.auc_verdict
