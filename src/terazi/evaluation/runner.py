"""Fitting every learner on every split, and keeping what it predicts for the held-out rows."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from terazi.compute.arrays import Floats, Ints
from terazi.data.schemes import Resampling, resample
from terazi.data.splits import hold_out
from terazi.data.table import Table
from terazi.evaluation.workers import Workers
from terazi.learners.contract import Context, Fitted, Learner, Subtracting, outcomes_of
from terazi.messages.errors import InputError, first_line
from terazi.metrics.outcomes import Outcomes
from terazi.metrics.policy import DecisionPolicy
from terazi.models.training import fit_with_policy

MOST_TASKS_A_LEARNER = 100
TRAINING_SAMPLE = 2000


@dataclass(frozen=True, eq=False)
class Job:
    table: Table
    resampling: Resampling
    learners: Mapping[str, Learner]
    context: Context

    def lighter(self, scheme: str) -> "Job":
        """For further measurements: on the splits of `scheme`, unless it has but one split."""
        if len(self.resampling.splits) == 1:
            return self
        return replace(self, resampling=resample(self.table, scheme, self.context.seed))


@dataclass(frozen=True, eq=False)
class Run:
    """One learner's outcomes on held-out and on training rows, and what each round chose."""

    held_out: Outcomes
    training: Outcomes
    choices: list[dict[str, object]]
    trials: list[dict[str, float]]


@dataclass(frozen=True)
class Failure:
    message: str


def run(job: Job, workers: Workers) -> dict[str, Run | Failure]:
    rounds = len(job.resampling.splits)
    step = -(-rounds // MOST_TASKS_A_LEARNER)
    spans = [range(start, min(start + step, rounds)) for start in range(0, rounds, step)]
    # Learners take turns, so that those that hold the GIL run beside those that do not. The slowest
    # go first, so that no core is left waiting for one at the end.
    refits = refitted(job)
    names = sorted(refits, key=lambda name: -refits[name].complexity)
    tasks = [(name, span) for span in spans for name in names]
    tasks += [(name, range(rounds)) for name in job.learners if name not in refits]
    parts: dict[str, list[_Part | Failure]] = {name: [] for name in job.learners}
    for (name, _), part in zip(tasks, workers.run(_attempt, job, tasks), strict=True):
        parts[name].append(part)
    return {name: _gathered(its_parts) for name, its_parts in parts.items()}


@dataclass(frozen=True, eq=False)
class _Part:
    held_out: list[Outcomes]
    training: Outcomes | None
    choices: list[dict[str, object]]
    trials: list[dict[str, float]]


def _gathered(parts: list[_Part | Failure]) -> Run | Failure:
    held_out, choices, trials, training = [], [], [], None
    for part in parts:
        if isinstance(part, Failure):
            return part
        held_out += part.held_out
        choices += part.choices
        trials += part.trials
        training = training or part.training
    assert training is not None
    return Run(Outcomes.pooled(held_out), training, choices, trials)


def _subtracts(job: Job, name: str) -> bool:
    single_rows = job.resampling.kind == "loo" and job.table.groups is None and not job.table.texts
    return (
        single_rows
        and not job.context.policy.uses_threshold
        and isinstance(job.learners[name], Subtracting)
    )


def refitted(job: Job) -> dict[str, Learner]:
    """The learners that are fitted anew in every round."""
    return {name: each for name, each in job.learners.items() if not _subtracts(job, name)}


def _attempt(job: Job, name: str, rounds: range) -> _Part | Failure:
    try:
        return _leave_one_out(job, name) if _subtracts(job, name) else _fit(job, name, rounds)
    except Exception as error:  # a foreign model can raise anything, and must not sink the rest
        return Failure(failure_message(error))


def failure_message(error: Exception) -> str:
    said = first_line(error)
    return said if isinstance(error, InputError) else f"{type(error).__name__}: {said}"


def _fit(job: Job, name: str, rounds: range) -> _Part:
    table, splits, learner = job.table, job.resampling.splits, job.learners[name]
    held_out, choices, trials, training = [], [], [], None
    for index in rounds:
        rows, context = splits.train(index), job.context.part(index)
        fitted, policy = fit_with_policy(learner, table, rows, context)
        held_out.append(predicted(table, splits.test(index), fitted, policy, index))
        threshold = {} if policy.threshold is None else {"threshold": policy.threshold}
        choices.append(fitted.choices() | threshold)
        trials.append(fitted.trials())
        if index == 0:
            if job.resampling.kind == "bootstrap632":  # that rule wants a fit on all rows
                rows = table.all_rows
                fitted, policy = fit_with_policy(learner, table, rows, context)
            training = predicted(table, training_sample(table, rows, context), fitted, policy)
    return _Part(held_out, training, choices, trials)


def _leave_one_out(job: Job, name: str) -> _Part:
    table, splits, learner = job.table, job.resampling.splits, job.learners[name]
    assert isinstance(learner, Subtracting)
    policy = job.context.policy.for_class_weights(splits.training_class_weights(table))
    probabilities: Floats = learner.leave_one_out(table, job.context)
    held_out = outcomes_of(table, table.all_rows, probabilities, policy, splits.rounds)
    return _Part([held_out], _fit(job, name, range(1)).training, [], [])


def predicted(
    table: Table, rows: Ints, fitted: Fitted, policy: DecisionPolicy, round_index: int = 0
) -> Outcomes:
    return outcomes_of(table, rows, fitted.probabilities(table, rows), policy, round_index)


def training_sample(table: Table, rows: Ints, context: Context) -> Ints:
    if len(rows) <= TRAINING_SAMPLE:
        return rows
    sample = hold_out(table, rows, TRAINING_SAMPLE / len(rows), context.random())
    return sample if len(sample) else rows
