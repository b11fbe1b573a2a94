"""A comparison: the held-out outcomes of every model, and all that is derived from them."""

import math
from collections import Counter
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal

import numpy as np

from terazi.compute.arrays import Floats
from terazi.evaluation.baseline import without_round_effects
from terazi.evaluation.job import Failure, Job, Rounds
from terazi.evaluation.one_vs_rest import OneVsRest, cheapest_threshold, one_vs_rest_costs
from terazi.evaluation.point_632 import point_632_plus
from terazi.evaluation.recommendation import Contest
from terazi.evaluation.scorer import PairTest, Score, Scorer, adjusted, default_margin
from terazi.evaluation.shortlist import Shortlist
from terazi.evaluation.uncertainty import Design
from terazi.evaluation.verdict import Verdict, reach_verdict, verdict_of_scores
from terazi.learners.catalog import BASELINE, READABLE, STEADY
from terazi.messages.errors import InputError
from terazi.messages.translation import gettext
from terazi.messages.wording import listing, sentences
from terazi.metrics.catalog import METRICS
from terazi.metrics.confusion import Margins, recall
from terazi.metrics.metric import Metric, OfRanking
from terazi.metrics.outcomes import Outcomes
from terazi.metrics.own import OwnMetric

OVERFIT_GAP = 0.05
UNDERFIT_GAP = 0.02
LEAST_FOLD = 0.025
"""The share of the rows that a fold must hold for the rounds' models to differ."""

Fit = Literal["underfit", "fit", "overfit"]


@dataclass(frozen=True, eq=False)
class Evaluation:
    """`results` are of the models that the verdict is between, all on the same rounds.

    `planned_rounds` exceeds the job's rounds if the run was cut short. Each model that a race
    `stopped` has the evaluation in which it was found to be behind.
    """

    job: Job
    scorer: Scorer
    results: dict[str, Rounds]
    failures: dict[str, Failure]
    planned_rounds: int
    stopped: dict[str, "Evaluation"] = field(default_factory=dict)

    @classmethod
    def of(
        cls,
        job: Job,
        results: dict[str, Rounds],
        failures: dict[str, Failure],
        margin: float | None,
        planned_rounds: int,
    ) -> "Evaluation":
        """Refuses results from which no verdict can come."""
        if failures and (results.keys() <= {BASELINE} or BASELINE not in results):
            problem = gettext("{models} could not be fitted.").format(models=listing([*failures]))
            raise InputError(sentences(problem, next(iter(failures.values())).message))
        metric, policy = job.context.metric, job.context.policy
        margin = default_margin(metric, policy) if margin is None else margin
        unsteady = {name for name, learner in job.learners.items() if learner.kind not in STEADY}
        alike_in_rounds = frozenset(unsteady if _rounds_nearly_equal(job) else ())
        design = replace(Design.of(job.table, job.resampling.splits), sound=not job.resampling.flaw)
        scorer = Scorer(metric, policy, design, margin, alike_in_rounds)
        results = results | {BASELINE: without_round_effects(job, results[BASELINE])}
        if isinstance(metric, OwnMetric):
            _require_values(metric, results)
        evaluation = cls(job, scorer, results, failures, planned_rounds)
        if math.isnan(evaluation.scores[0].value):
            _refuse_undefined(metric)
        return evaluation

    @property
    def unfinished(self) -> list[str]:
        """The learners that a stop left without a single round."""
        accounted_for = {*self.results, *self.failures, *self.stopped}
        return [name for name in self.job.learners if name not in accounted_for]

    @property
    def is_complete(self) -> bool:
        has_all_rounds = len(self.job.resampling.splits) == self.planned_rounds
        return has_all_rounds and not self.job.trial_rows and not self.unfinished

    @property
    def stops(self) -> dict["Evaluation", list[str]]:
        """Each evaluation at which models were stopped, with those models, the best first."""
        return {
            look: [score.name for score in look.scores if self.stopped.get(score.name) is look]
            for look in self.stopped.values()
        }

    def holding(self, name: str) -> "Evaluation":
        """The evaluation that has a model's figures."""
        return self.stopped.get(name, self)

    @cached_property
    def ranking(self) -> list[str]:
        """With the stopped models, whose scores on other rounds cannot put them first."""
        best, *others = self.scores
        others += [look.score_of(name) for name, look in self.stopped.items()]
        return [best.name, *(score.name for score in sorted(others, key=self._rank))]

    def _training(self, name: str) -> Outcomes:
        training = self.results[name].training
        assert training is not None, "every result has the first round"
        return training

    @cached_property
    def scores(self) -> list[Score]:
        """Best first; of equals, the simpler first, and then by name."""
        scorer, blended = self.scorer, self.job.resampling.kind == "bootstrap632"
        scores = [
            scorer.score(
                name,
                each.held_out,
                point_632_plus(self._training(name), each.held_out, scorer.metric, scorer.policy)
                if blended
                else None,
            )
            for name, each in self.results.items()
        ]
        return sorted(scores, key=self._rank)

    def _rank(self, score: Score) -> tuple[float, int, str]:
        behind = math.inf if math.isnan(score.value) else -self.scorer.metric.sign * score.value
        return round(behind, 12), self.job.learners[score.name].complexity, score.name

    @cached_property
    def all_tests(self) -> list[PairTest]:
        """A pair with a stopped model is tested on the rounds that both had when it stopped."""
        tests = self.scorer.tests(self.scores)
        for look, names in self.stops.items():
            tests += [test for test in look.all_tests if test.a in names or test.b in names]
        return adjusted(tests)

    @cached_property
    def tests(self) -> list[PairTest]:
        """Between the models of the verdict."""
        return [test for test in self.all_tests if self.stopped.keys().isdisjoint((test.a, test.b))]

    @cached_property
    def contest(self) -> Contest:
        complexity = {name: learner.complexity for name, learner in self.job.learners.items()}
        return Contest.of(self.scores, self.tests, complexity, self.scorer)

    @cached_property
    def verdict(self) -> Verdict:
        job = self.job
        readable = {name for name, learner in job.learners.items() if learner.kind in READABLE}
        if job.resampling.flaw:
            return verdict_of_scores(self.scores, self.contest, readable, job.resampling.flaw)
        given_test = job.resampling.kind == "test"
        n_rows = len(job.resampling.splits.test_rows) if given_test else job.table.n_rows
        return reach_verdict(
            self.scores, self.tests, self.contest, readable, n_rows, job.context.seed
        )

    def score_of(self, name: str) -> Score:
        return next(score for score in self.scores if score.name == name)

    def metric_of(self, name: str, metric: str) -> float:
        if metric == self.scorer.metric.name:
            return self.score_of(name).value
        if (name, metric) not in self._known_metrics:
            value = METRICS[metric].value(self.results[name].held_out, self.scorer.policy)
            self._known_metrics[name, metric] = value
        return self._known_metrics[name, metric]

    @cached_property
    def _known_metrics(self) -> dict[tuple[str, str], float]:
        return {}

    def round_scores(self, name: str) -> Floats:
        return self.scorer.metric.by_round(self.results[name].held_out, self.scorer.policy)

    def shortlist(self, name: str) -> Shortlist | None:
        """None without a budget."""
        if (size := self.job.context.top) is None:
            return None
        return Shortlist.of(name, self.results[name].held_out, self.scorer, size)

    def train_score(self, name: str) -> float:
        return self.scorer.metric.value(self._training(name), self.scorer.policy)

    def confusion(self, name: str) -> Floats:
        """Averaged over repeats, so that it sums to the rows that were tested."""
        return self.results[name].held_out.confusion / self.scorer.design.repeats

    def fit(self, name: str) -> Fit | None:
        """Underfit: poor even on its training rows. Overfit: clearly better there than held out."""
        sign, unit = self.scorer.metric.sign, self.scorer.metric.unit(self.scorer.policy)
        own = self.score_of(name)
        best = self.scores[0]
        training = sign * self.train_score(name)
        if math.isnan(training + own.value) or not self.scorer.compares_parts:
            return None
        within_reach = min(
            sign * best.value - UNDERFIT_GAP * unit, *(sign * x for x in best.interval)
        )
        if training < within_reach or training <= sign * self.train_score(BASELINE) + 1e-12:
            return "underfit"
        return "overfit" if self.is_better_in_training(name) else "fit"

    def is_better_in_training(self, name: str) -> bool:
        """By more than a small gap, and than its held-out score's interval allows."""
        sign, unit = self.scorer.metric.sign, self.scorer.metric.unit(self.scorer.policy)
        own = self.score_of(name)
        plausible = max(sign * own.value + OVERFIT_GAP * unit, *(sign * x for x in own.interval))
        return sign * self.train_score(name) > plausible

    @cached_property
    def focus(self) -> int:
        """The class that curves are about: the positive one, or else the one missed most."""
        if self.scorer.policy.positive is not None:
            return self.scorer.policy.positive
        return int(np.nanargmin(recall(Margins.of(self.confusion(self.verdict.recommended)))))

    def one_vs_rest(self, label: int) -> dict[str, OneVsRest]:
        """Without the baseline, whose pooled probabilities would rank only the rounds."""
        found = {each.name: each.outcomes for each in self.scores if each.name != BASELINE}
        return {
            name: OneVsRest(its.probabilities[:, label], its.actual == label, its.weights)
            for name, its in found.items()
        }

    def threshold(self, name: str) -> float | None:
        """With two classes, the positive one's probability from which a model decides for it."""
        if chosen := self.choices(name).get("threshold"):
            return float(np.median(np.array(list(chosen.elements()), dtype=float)))
        two = self.job.table.n_classes == 2 and self.scorer.policy.row_costs is None
        return (
            cheapest_threshold(**one_vs_rest_costs(self.scorer.policy, self.focus)) if two else None
        )

    def tuning(self, name: str) -> dict[str, float]:
        """Each combination of settings' inner score, averaged over the rounds."""
        trials = self.results[name].trials
        return {
            key: float(np.mean([each[key] for each in trials]))
            for key in (trials[0] if trials else ())
        }

    def members(self, name: str) -> dict[str, float]:
        """An ensemble's weights, the heaviest first. If each round chose its own, their mean."""
        by_round = self.results[name].member_weights
        mean: dict[str, float] = {}
        for weights in by_round:
            for member, weight in weights.items():
                mean[member] = mean.get(member, 0) + weight / len(by_round)
        return dict(sorted(mean.items(), key=lambda pair: -pair[1]))

    def choices(self, name: str) -> dict[str, Counter[object]]:
        """For each setting that was chosen inside the training parts, how often each value won."""
        counts: dict[str, Counter[object]] = {}
        for chosen in self.results[name].choices:
            for setting, value in chosen.items():
                counts.setdefault(setting, Counter())[value] += 1
        return counts


def _rounds_nearly_equal(job: Job) -> bool:
    """As under leave-one-out, or with so many folds that it comes to the same."""
    splits = job.resampling.splits
    return len(splits) > 1 and len(splits.test_rows) / len(splits) < LEAST_FOLD * job.table.n_rows


def _require_values(metric: OwnMetric, results: dict[str, Rounds]) -> None:
    for name, rounds in results.items():
        try:
            metric.require_value(rounds.held_out)
        except InputError as error:
            where = gettext("The held-out predictions of {model} could not be scored.")
            raise InputError(sentences(where.format(model=name), error.args[0])) from error


def _refuse_undefined(metric: Metric) -> None:
    problem = gettext("{metric} is undefined for every model here.").format(metric=metric.title)
    reason = gettext("It needs two classes among the rows that one round tests.")
    remedy = gettext("Choose another --metric or --resampling.")
    raise InputError(sentences(problem, reason if isinstance(metric, OfRanking) else "", remedy))
