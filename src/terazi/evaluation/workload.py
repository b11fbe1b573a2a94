"""Fitting the default line-up to a table's size and shape, so that it finishes on any table.

Costs are each learner's own estimate from the shape. No clock is read.
"""

from collections.abc import Collection, Iterable
from dataclasses import replace

from terazi.data.resampling.schemes import Resampling, default_repeats, resample
from terazi.data.table import Table
from terazi.evaluation.job import Job
from terazi.learners.catalog import BASELINE, ENSEMBLE, MAINSTAYS
from terazi.learners.contract import Learner
from terazi.learners.wrappers.sampling import OnSample

LONG_TABLE_ROWS = 20_000
FEWEST_FOLDS = 5
"""With fewer, the spread between rounds is so poorly known that every interval widens."""
MOST_REPEATED_ROWS = 2500
"""Repeats only steady a score, and past so many tested rows it is steady enough to choose by."""
SECONDS_OF_ALL_ROUNDS = 60.0

SECONDS_OF_ANY_FIT = 8.0
SECONDS_A_VALUE = 1e-6
"""What a fit may take for each cell that it reads and each probability that it gives."""
MAINSTAY_ALLOWANCE = 8.0
MOST_MEGABYTES = 1000
LEAST_SAMPLE = 10_000
LEAST_ROWS_A_CLASS = 20


def affordable_resampling(table: Table, learners: Iterable[Learner], seed: int) -> Resampling:
    """The usual scheme, with fewer rounds on a large table."""
    if table.n_rows >= LONG_TABLE_ROWS:
        return resample(table, f"cv:{FEWEST_FOLDS}", seed)
    fitted = (each for each in learners if each.kind != ENSEMBLE)
    rounds = SECONDS_OF_ALL_ROUNDS / sum(each.seconds(table) for each in fitted)
    worthwhile = max(MOST_REPEATED_ROWS // table.n_rows, 1)
    repeats = min(default_repeats(table), worthwhile, int(rounds // 10))
    return resample(table, f"cv:10x{repeats}" if repeats else f"cv:{FEWEST_FOLDS}", seed)


def raced(job: Job, in_full: Collection[str] = ()) -> Job:
    """Its models may be stopped, given a sample, or left out, but for those to run `in_full`."""
    learners: dict[str, Learner] = {}
    left_out = dict(job.left_out)
    for name, learner in job.learners.items():
        if name in in_full or learner.kind in (BASELINE, ENSEMBLE):
            learners[name] = learner
        elif (affordable := _within_allowance(learner, job.table)) is None:
            left_out[name] = "too-costly"
        else:
            learners[name] = affordable
    stoppable = frozenset(learners) - {BASELINE, *in_full}
    return replace(job, learners=learners, left_out=left_out, stoppable=stoppable)


def least_sample(table: Table) -> int:
    """Fewer rows would say too little of how a model does on all of them."""
    return LEAST_ROWS_A_CLASS * table.n_classes


def _within_allowance(learner: Learner, table: Table) -> Learner | None:
    """As it is, or on the largest sample that it has time and memory for, or not at all."""
    n_values = table.n_cells + table.n_rows * table.n_classes
    allowance = SECONDS_OF_ANY_FIT + SECONDS_A_VALUE * n_values
    if learner.kind in MAINSTAYS:
        allowance *= MAINSTAY_ALLOWANCE

    def fits(candidate: Learner) -> bool:
        return (
            candidate.seconds(table) <= allowance and candidate.megabytes(table) <= MOST_MEGABYTES
        )

    if fits(learner):
        return learner
    size, affordable = LEAST_SAMPLE, None
    while size < table.n_rows and fits(sampled := OnSample(learner, size)):
        affordable = sampled if size >= least_sample(table) else None
        size *= 2
    return affordable
