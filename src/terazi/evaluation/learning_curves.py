"""Training and held-out scores as the training part grows."""

from dataclasses import dataclass

from terazi.data.resampling.splits import hold_out
from terazi.evaluation.job import Job
from terazi.evaluation.rounds import predicted, tested, training_sample
from terazi.evaluation.workers import Workers
from terazi.messages.errors import InputError
from terazi.metrics.outcomes import Outcomes
from terazi.models.training import fit_with_policy

SHARES = (0.1, 0.2, 0.4, 0.7, 1.0)


@dataclass(frozen=True)
class CurvePoint:
    rows: int
    train_score: float
    score: float


def learning_curves(job: Job, names: list[str], workers: Workers) -> dict[str, list[CurvePoint]]:
    job = job.lighter("cv:5")
    tasks = [(name, share) for name in names for share in SHARES]
    curves: dict[str, list[CurvePoint]] = {name: [] for name in names}
    for (name, _), point in zip(tasks, workers.run(_point, job, tasks), strict=True):
        curves[name] += [point] if point else []
    return curves


def _point(job: Job, name: str, share: float) -> CurvePoint | None:
    table, splits, context = job.table, job.resampling.splits, job.context_of(name)
    sizes, training, held_out = [], [], []
    for index in range(len(splits)):
        rows, part = splits.train(index), context.part(index)
        if share < 1 and len(fewer := hold_out(table, rows, share, part.random())):
            rows = fewer
        try:
            fitted, policy = fit_with_policy(job.learners[name], table, rows, part)
            training.append(
                predicted(table, training_sample(table, rows, part), fitted, policy, index)
            )
            held_out.append(tested(job, index, fitted, policy))
        except InputError:  # a foreign model may refuse so few rows; the curve starts later
            return None
        sizes.append(len(rows))
    scores = (
        context.metric.value(Outcomes.pooled(each), context.policy) for each in (training, held_out)
    )
    return CurvePoint(round(sum(sizes) / len(sizes)), *scores)
