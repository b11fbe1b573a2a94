"""Fitting one learner on some splits, and keeping what it predicts for the held-out rows."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from terazi.compute.arrays import Ints
from terazi.data.resampling.splits import hold_out
from terazi.data.table import Table
from terazi.evaluation.job import Failure, Job, Rounds
from terazi.evaluation.stages import Stage, job_at
from terazi.learners.contract import Context, Fitted, Subtracting, outcomes_of
from terazi.learners.ensemble.mixture import Mixture
from terazi.learners.wrappers.sampling import OnSample
from terazi.messages.errors import InputError, first_line
from terazi.messages.translation import gettext
from terazi.metrics.outcomes import Outcomes
from terazi.metrics.policy import DecisionPolicy
from terazi.models.training import fit_with_policy

TRAINING_SAMPLE = 2000


def subtracts(job: Job, name: str) -> bool:
    """Whether the learner gives every round of leave-one-out from a single fit."""
    single_rows = job.resampling.kind == "loo" and job.table.groups is None and not job.table.texts
    by_costs = not job.context.policy.uses_threshold
    if not (single_rows and by_costs and isinstance(job.learners[name], Subtracting)):
        return False
    # A user's splitter may leave the rows out in any order.
    return not job.resampling.is_given or bool((np.diff(job.resampling.splits.test_rows) > 0).all())


class Task(NamedTuple):
    """`members` are those that are left to an ensemble that is fitted in its own right."""

    name: str
    stage: Stage
    members: tuple[str, ...]


def attempt(job: Job, name: str, stage: Stage, members: tuple[str, ...]) -> Rounds | Failure:
    """A learner that refuses the table does not sink the rest. Any other error is a bug of ours."""
    job, rounds = job_at(job, stage), stage.rounds
    if isinstance(mixture := job.learners[name], Mixture) and members:
        job = replace(job, learners={name: mixture.among(members)})
    try:
        return _leave_one_out(job, name) if subtracts(job, name) else _fit(job, name, rounds)
    except InputError as error:
        return Failure(first_line(error))
    except MemoryError:
        return Failure(gettext("It needs more memory than there is."))


def _fit(job: Job, name: str, rounds: range) -> Rounds:
    table, splits, learner = job.table, job.resampling.splits, job.learners[name]
    held_out, choices, trials, member_weights, training = [], [], [], [], None
    for index in rounds:
        rows, context = splits.train(index), job.context_of(name).part(index)
        fitted, policy = fit_with_policy(learner, table, rows, context)
        held_out.append(tested(job, index, fitted, policy))
        threshold = {} if policy.threshold is None else {"threshold": policy.threshold}
        choices.append(fitted.choices() | threshold)
        trials.append(fitted.trials())
        member_weights.append(fitted.member_weights())
        if index == 0:
            if job.resampling.kind == "bootstrap632":  # that rule wants a fit on all rows
                rows = table.all_rows
                fitted, policy = fit_with_policy(learner, table, rows, context)
            if isinstance(learner, OnSample):
                rows = learner.sample(table, rows, context)
            sample = training_sample(table, rows, job.context.part(index))  # the same for all
            training = predicted(table, sample, fitted, policy)
    return Rounds(
        Outcomes.pooled(held_out), training, choices, trials, member_weights, fitted.n_terms
    )


def _leave_one_out(job: Job, name: str) -> Rounds:
    table, splits, learner = job.table, job.resampling.splits, job.learners[name]
    assert isinstance(learner, Subtracting)
    policy = job.context.policy.for_class_weights(splits.training_class_weights(table))
    probabilities = learner.leave_one_out(table, job.context_of(name))
    held_out = outcomes_of(table, table.all_rows, probabilities, policy, splits.rounds)
    return replace(_fit(job, name, range(1)), held_out=held_out, choices=[], trials=[])


def tested(job: Job, index: int, fitted: Fitted, policy: DecisionPolicy) -> Outcomes:
    """One round's held-out rows, to be pooled with those of the others."""
    rows = job.resampling.splits.test(index)
    outcomes = predicted(job.table, rows, fitted, policy, index)
    return replace(outcomes, weights=job.scoring_weights[rows])


def predicted(
    table: Table, rows: Ints, fitted: Fitted, policy: DecisionPolicy, round_index: int = 0
) -> Outcomes:
    return outcomes_of(table, rows, fitted.probabilities(table, rows), policy, round_index)


def training_sample(table: Table, rows: Ints, context: Context) -> Ints:
    if len(rows) <= TRAINING_SAMPLE:
        return rows
    sample = hold_out(table, rows, TRAINING_SAMPLE / len(rows), context.random())
    return sample if len(sample) else rows
