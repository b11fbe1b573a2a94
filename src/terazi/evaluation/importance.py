"""Permutation importance: what a model's held-out score loses when one column is shuffled."""

from dataclasses import dataclass

import numpy as np

from terazi.compute.arrays import Floats, Ints
from terazi.data.table import Table
from terazi.evaluation.job import Job
from terazi.evaluation.rounds import predicted, training_sample
from terazi.evaluation.workers import Workers
from terazi.learners.contract import Context, Fitted
from terazi.metrics.policy import DecisionPolicy
from terazi.models.training import fit_with_policy

SHUFFLES = 5


@dataclass(frozen=True)
class Importance:
    """`spread` is the standard deviation over the shuffles."""

    column: str
    loss: float
    spread: float


def losses(
    fitted: Fitted, policy: DecisionPolicy, table: Table, context: Context, shuffles: int = SHUFFLES
) -> Floats:
    """[column of `schema.used`, shuffle], on a capped sample of the table's rows."""
    table = table.take(training_sample(table, table.all_rows, context))
    random, columns = context.random(), table.by_name()

    def signed_score(changed: Table) -> float:
        outcomes = predicted(changed, table.all_rows, fitted, policy)
        return context.metric.sign * context.metric.value(outcomes, context.policy)

    orders = [random.permutation(table.all_rows) for _ in range(shuffles)]
    intact = signed_score(table)

    def loss(name: str, order: Ints) -> float:
        shuffled = columns | {name: columns[name].take(order)}
        return intact - signed_score(table.rebuilt(table.schema, shuffled))

    return np.array([[loss(each.name, order) for order in orders] for each in table.schema.used])


def ranked(table: Table, by_column: Floats) -> list[Importance]:
    pairs = zip(table.schema.used, by_column, strict=True)
    return sorted(
        (
            Importance(each.name, float(shuffles.mean()), float(shuffles.std()))
            for each, shuffles in pairs
        ),
        key=lambda each: -each.loss,
    )


def across_folds(job: Job, name: str, workers: Workers, scheme: str = "cv:5") -> list[Importance]:
    job = job.lighter(scheme)
    tasks = [(name, index) for index in range(len(job.resampling.splits))]
    done = [each for each in workers.run(_of_fold, job, tasks) if each is not None]
    return ranked(job.table, np.hstack(done)) if done else []


def _of_fold(job: Job, name: str, index: int) -> Floats:
    splits, context = job.resampling.splits, job.context_of(name).part(index)
    fitted, policy = fit_with_policy(job.learners[name], job.table, splits.train(index), context)
    return losses(
        fitted, policy, job.table.take(splits.test(index)), context, max(2, SHUFFLES // len(splits))
    )
