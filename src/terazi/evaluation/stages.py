"""The stages of a run. Every model that is still in it does one stage before the next.

A long table's first stages are trials: the models learn from ever larger samples, and are tested on
the same further rows. Then come the rounds of the resampling.
"""

from dataclasses import dataclass, replace

import numpy as np

from terazi.compute.arrays import Ints
from terazi.data.resampling.schemes import Resampling
from terazi.data.resampling.splits import Splits, hold_out
from terazi.evaluation.job import Job
from terazi.evaluation.workload import least_sample
from terazi.learners.catalog import ENSEMBLE
from terazi.learners.contract import Learner
from terazi.learners.wrappers.sampling import OnSample
from terazi.messages.translation import gettext

MOST_STAGES_OF_ROUNDS = 100
TRIAL_SIZES = (5_000, 20_000, 80_000)
LEAST_GROWTH = 2.5
"""A trial on more than this part of a round's training rows would save too little."""
TRIAL_TEST_SHARE = 0.25
MOST_TRIAL_TEST_ROWS = 20_000


@dataclass(frozen=True)
class Stage:
    """Some consecutive `rounds`, or the one round of a trial on `sample` training rows."""

    rounds: range
    sample: int | None = None


def stages_of(job: Job) -> list[Stage]:
    count = len(job.resampling.splits)
    step = -(-count // MOST_STAGES_OF_ROUNDS)
    spans = [Stage(range(start, min(start + step, count))) for start in range(0, count, step)]
    return [*_trials(job), *spans]


def _trials(job: Job) -> list[Stage]:
    """None, or at least two, since one alone would not show who gains from more rows.

    A trial splits rows in its own way, so a user's own rounds have none.
    """
    if not job.stoppable or job.resampling.is_given:
        return []
    most = len(_largest_training_part(job)) / LEAST_GROWTH
    sizes = [size for size in TRIAL_SIZES if least_sample(job.table) <= size <= most]
    if len(sizes) < 2 or not len(_trial_split(job).test_rows):
        return []
    return [Stage(range(1), size) for size in sizes]


def job_at(job: Job, stage: Stage) -> Job:
    if stage.sample is None:
        return job
    split, size = _trial_split(job), stage.sample
    description = gettext(
        "The models were trained on a sample of {trained:,} rows, and tested on {tested:,} others."
    ).format(trained=size, tested=len(split.test_rows))
    learners: dict[str, Learner] = {
        name: each if each.kind == ENSEMBLE else OnSample(each, size)
        for name, each in job.learners.items()
    }
    resampling = Resampling("trial", job.resampling.spec, description, split)
    return replace(job, resampling=resampling, learners=learners, trial_rows=size)


def _largest_training_part(job: Job) -> Ints:
    """In time order the last round's is the largest, and otherwise all are alike."""
    splits = job.resampling.splits
    return splits.train(len(splits) - 1)


def _trial_split(job: Job) -> Splits:
    """Within a training part, so that a test table has no say in who goes on."""
    table, rows = job.table, np.unique(_largest_training_part(job))
    share = min(TRIAL_TEST_SHARE, MOST_TRIAL_TEST_ROWS / len(rows))
    if table.times is None:
        return Splits.of(rows, [hold_out(table, rows, share, job.context.random())])
    times = table.times[rows]
    return Splits.of(rows, [rows[times > np.quantile(times, 1 - share)]])
