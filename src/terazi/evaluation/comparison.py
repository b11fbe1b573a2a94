"""A comparison: the held-out outcomes of every model, and all that is derived from them."""

import math
from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np

from terazi.compute.arrays import Floats
from terazi.evaluation.one_vs_rest import OneVsRest, cheapest_threshold, one_vs_rest_costs
from terazi.evaluation.runner import Failure, Job, Run, refitted, run
from terazi.evaluation.scorer import PairTest, Score, Scorer, point_632_plus
from terazi.evaluation.time_estimate import warn_of_long_work
from terazi.evaluation.uncertainty import Design
from terazi.evaluation.verdict import Verdict, reach_verdict
from terazi.evaluation.workers import Workers
from terazi.learners.catalog import BASELINE
from terazi.messages.errors import InputError
from terazi.messages.wording import listing
from terazi.metrics.catalog import METRICS
from terazi.metrics.confusion import Margins, recall

DEFAULT_MARGIN = 0.01
OVERFIT_GAP = 0.05
UNDERFIT_GAP = 0.02

Fit = Literal["underfit", "fit", "overfit"]


@dataclass(frozen=True, eq=False)
class Evaluation:
    job: Job
    scorer: Scorer
    runs: dict[str, Run]
    failures: dict[str, Failure]

    @cached_property
    def scores(self) -> list[Score]:
        """Best first; of equals, the simpler first."""
        scorer, blended = self.scorer, self.job.resampling.kind == "bootstrap632"
        scores = [
            scorer.score(
                name,
                each.held_out,
                point_632_plus(each.training, each.held_out, scorer.metric, scorer.policy)
                if blended
                else None,
            )
            for name, each in self.runs.items()
        ]

        def rank(score: Score) -> tuple[float, int]:
            behind = math.inf if math.isnan(score.value) else -scorer.metric.sign * score.value
            return round(behind, 12), self.job.learners[score.name].complexity

        return sorted(scores, key=rank)

    @cached_property
    def tests(self) -> list[PairTest]:
        return self.scorer.tests(self.scores)

    @cached_property
    def verdict(self) -> Verdict:
        complexity = {name: learner.complexity for name, learner in self.job.learners.items()}
        return reach_verdict(
            self.scores, self.tests, complexity, self.scorer, self.job.context.seed
        )

    def score_of(self, name: str) -> Score:
        return next(score for score in self.scores if score.name == name)

    def metric_of(self, name: str, metric: str) -> float:
        if metric == self.scorer.metric.name:
            return self.score_of(name).value
        return METRICS[metric].value(self.runs[name].held_out, self.scorer.policy)

    def train_score(self, name: str) -> float:
        return self.scorer.metric.value(self.runs[name].training, self.scorer.policy)

    def confusion(self, name: str) -> Floats:
        """Averaged over repeats, so that it sums to the rows that were tested."""
        return self.runs[name].held_out.confusion / self.scorer.design.repeats

    def fit(self, name: str) -> Fit | None:
        """Underfit: poor even on its training rows. Overfit: clearly better there than held out."""
        sign, unit = self.scorer.metric.sign, self.scorer.metric.unit(self.scorer.policy)
        own = self.score_of(name)
        best = self.scores[0]
        training = sign * self.train_score(name)
        if math.isnan(training + own.value):
            return None
        within_reach = min(
            sign * best.value - UNDERFIT_GAP * unit, *(sign * x for x in best.interval)
        )
        if training < within_reach or training <= sign * self.train_score(BASELINE) + 1e-12:
            return "underfit"
        plausible = max(sign * own.value + OVERFIT_GAP * unit, *(sign * x for x in own.interval))
        return "overfit" if training > plausible else "fit"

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
        two = self.job.table.n_classes == 2
        return (
            cheapest_threshold(**one_vs_rest_costs(self.scorer.policy, self.focus)) if two else None
        )

    def tuning(self, name: str) -> dict[str, float]:
        """Each combination of settings' inner score, averaged over the rounds."""
        trials = self.runs[name].trials
        return {
            key: float(np.mean([each[key] for each in trials]))
            for key in (trials[0] if trials else ())
        }

    def choices(self, name: str) -> dict[str, Counter[object]]:
        """For each setting that was chosen inside the training parts, how often each value won."""
        counts: dict[str, Counter[object]] = {}
        for chosen in self.runs[name].choices:
            for setting, value in chosen.items():
                counts.setdefault(setting, Counter())[value] += 1
        return counts


def evaluate(job: Job, workers: Workers, margin: float | None = None) -> Evaluation:
    warn_of_long_work(refitted(job), job.table, len(job.resampling.splits))
    results = run(job, workers)
    runs = {name: result for name, result in results.items() if isinstance(result, Run)}
    failures = {name: result for name, result in results.items() if isinstance(result, Failure)}
    if failures and runs.keys() <= {BASELINE}:
        first = next(iter(failures.values())).message
        raise InputError(f"{listing(list(failures))} could not be fitted. {first}")
    metric, policy = job.context.metric, job.context.policy
    margin = DEFAULT_MARGIN * metric.unit(policy) if margin is None else margin
    scorer = Scorer(metric, policy, Design.of(job.table, job.resampling.splits), margin)
    evaluation = Evaluation(job, scorer, runs, failures)
    if math.isnan(evaluation.scores[0].value):
        reason = ""
        if metric.name == "auc":
            reason = " It needs two classes among the rows that one round tests."
        raise InputError(
            f"{metric.title} is undefined for every model here.{reason}"
            " Choose another --metric or --resampling."
        )
    return evaluation
