"""Permutation importance: what a model's held-out score loses when one column is shuffled."""

from dataclasses import dataclass

import numpy as np

from terazi.compute.arrays import Floats, Ints
from terazi.data.table import Table
from terazi.evaluation.job import Job
from terazi.evaluation.rounds import predicted, training_sample
from terazi.evaluation.workers import Workers
from terazi.learners.contract import Context, Fitted
from terazi.learners.relevance import relevances
from terazi.metrics.policy import DecisionPolicy
from terazi.models.training import fit_with_policy

SHUFFLES = 5
MOST_COLUMNS_ALL_SHUFFLED = 1000
COLUMNS_OF_WIDE_TABLE = 30


@dataclass(frozen=True)
class Importance:
    """`spread` is the standard deviation over the shuffles."""

    column: str
    loss: float
    spread: float


def columns_to_shuffle(table: Table) -> list[str]:
    """All, unless there are so many that only the most telling are worth a prediction each."""
    schema = table.schema
    if len(schema.used) <= MOST_COLUMNS_ALL_SHUFFLED:
        return [column.name for column in schema.used]
    order = np.argsort([-each.gain for each in relevances(table)], kind="stable")
    telling = (schema.features[feature] for feature in order[:COLUMNS_OF_WIDE_TABLE])
    return [column.name for column in (*telling, *schema.texts[:COLUMNS_OF_WIDE_TABLE])]


def losses(
    fitted: Fitted,
    policy: DecisionPolicy,
    table: Table,
    names: list[str],
    context: Context,
    shuffles: int = SHUFFLES,
) -> Floats:
    """[column of `names`, shuffle], on a capped sample of the table's rows."""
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

    return np.array([[loss(name, order) for order in orders] for name in names])


def ranked(names: list[str], by_column: Floats) -> list[Importance]:
    pairs = zip(names, by_column, strict=True)
    return sorted(
        (
            Importance(name, float(shuffles.mean()), float(shuffles.std()))
            for name, shuffles in pairs
        ),
        key=lambda each: -each.loss,
    )


def across_folds(job: Job, name: str, workers: Workers, scheme: str = "cv:5") -> list[Importance]:
    job = job.lighter(scheme)
    names = job.table.derived(columns_to_shuffle)
    tasks = [(name, index) for index in range(len(job.resampling.splits))]
    done = [each for each in workers.run(_of_fold, job, tasks) if each is not None]
    return ranked(names, np.hstack(done)) if done else []


def _of_fold(job: Job, name: str, index: int) -> Floats:
    splits, context = job.resampling.splits, job.context_of(name).part(index)
    fitted, policy = fit_with_policy(job.learners[name], job.table, splits.train(index), context)
    tested, names = job.table.take(splits.test(index)), job.table.derived(columns_to_shuffle)
    return losses(fitted, policy, tested, names, context, max(2, SHUFFLES // len(splits)))
