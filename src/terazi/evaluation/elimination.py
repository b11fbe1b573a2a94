"""When a race looks at its models, and which of them it then stops."""

import math
from collections.abc import Collection, Iterator

import numpy as np
import scipy  # its parts load on first use

from terazi.evaluation.comparison import Evaluation
from terazi.evaluation.job import Job
from terazi.evaluation.scorer import Score
from terazi.evaluation.stages import Stage
from terazi.learners.catalog import BASELINE, MAINSTAYS, READABLE

LOOKS = (1, 2, 3, 5, 10, 20, 30, 50)
"""After so many stages of rounds."""
RISK = 0.01
"""Of stopping a model that is as good as any, over all the looks and rivals."""
LEAST_TESTED = 200
LEAST_TESTED_OF_OTHER_CLASSES = 30
"""Than the commonest. On fewer rows, a test's far tail cannot be trusted."""
ONE_FIT_SLACK = 0.5
"""Of the margin. One round cannot show how far another fit of the same learner would differ."""
SLOW_SECONDS = 3.0
"""A quicker fit is worth one round on all rows, whatever the samples say."""


def stages_to_look_after(job: Job, stages: list[Stage]) -> list[Stage]:
    """Rounds in time order, of single rows or under the .632+ rule do not foretell the score."""
    if not job.stoppable or job.resampling.flaw:
        return []
    trials = [stage for stage in stages if stage.sample]
    if job.is_in_time_order or job.resampling.kind in ("loo", "bootstrap632"):
        return trials
    spans = stages[len(trials) : -1]
    looks = [stage for number, stage in enumerate(spans, 1) if number in LOOKS]
    return trials + [stage for stage in looks if _has_tested_enough(job, stage.rounds.stop)]


def _has_tested_enough(job: Job, n_rounds: int) -> bool:
    tested = np.unique(job.resampling.splits.first(n_rounds).test_rows)
    of_commonest = np.bincount(job.table.labels[tested]).max()
    enough_of_others = len(tested) - of_commonest >= LEAST_TESTED_OF_OTHER_CLASSES
    return len(tested) >= LEAST_TESTED and bool(enough_of_others)


def clearly_behind(look: Evaluation, n_looks: int, allowed: Collection[str]) -> set[str]:
    """Of the `allowed` models, those that could not be the best, nor the best readable one."""
    return {
        name
        for name, leaders in _pursuits(look, allowed)
        if all(_least_lead(look, leader, name, n_looks) > 0 for leader in leaders)
    }


def beyond_catching_up(
    trial: Evaluation, earlier: Evaluation, whole: Job, n_looks: int
) -> set[str]:
    """Slow models that would still be clearly behind if they went on gaining as they have.

    A gap is taken to shrink with the logarithm of the rows, at its rate since the `earlier` trial.
    """
    size, earlier_size = (each.job.trial_rows or whole.table.n_rows for each in (trial, earlier))
    steps_left = math.log(whole.table.n_rows / size) / math.log(size / earlier_size)
    slow = {
        name
        for name in whole.stoppable
        if (learner := whole.learners[name]).kind not in MAINSTAYS
        and learner.seconds(whole.table) > SLOW_SECONDS
    }

    def is_out_of_reach(leader: str, name: str) -> bool:
        if not earlier.results.keys() >= {leader, name}:
            return False
        gained = max(_lead(earlier, leader, name) - _lead(trial, leader, name), 0)
        return _least_lead(trial, leader, name, n_looks) > gained * steps_left

    return {
        name
        for name, leaders in _pursuits(trial, slow)
        if all(is_out_of_reach(leader, name) for leader in leaders)
    }


def _pursuits(look: Evaluation, allowed: Collection[str]) -> Iterator[tuple[str, set[str]]]:
    """Each model that may be stopped, and the leaders that it must be behind for that.

    The best probabilities always run on: where no score beats the baseline's, they decide.
    """
    scores = [each for each in look.scores if each.name != BASELINE and not math.isnan(each.value)]
    if not scores:
        return
    surest = min(scores, key=lambda each: look.metric_of(each.name, "log_loss"))
    readable = [each for each in scores if look.job.learners[each.name].kind in READABLE]
    for score in scores:
        leaders: list[Score] = [scores[0], *(readable[:1] if score in readable else [])]
        if score.name in allowed and score not in (surest, *leaders):
            yield score.name, {leader.name for leader in leaders}


def _lead(look: Evaluation, leader: str, name: str) -> float:
    return look.scorer.metric.sign * (look.score_of(leader).value - look.score_of(name).value)


def _least_lead(look: Evaluation, leader: str, name: str, n_looks: int) -> float:
    """The lower end of the lead's interval, by the test that the verdict itself uses."""
    (test,) = look.scorer.tests([look.score_of(leader), look.score_of(name)])
    n_rivals = len(look.job.stoppable)
    seen, needed = (-scipy.special.ndtri(p) for p in (test.p / 2, RISK / (n_looks * n_rivals)))
    if not seen > 0:
        return -math.inf
    slack = ONE_FIT_SLACK * look.scorer.margin if len(look.job.resampling.splits) == 1 else 0
    return float(_lead(look, leader, name) * (1 - needed / seen) - slack)
