"""Over which costs the recommendation holds, since users rarely know theirs exactly."""

from dataclasses import dataclass, replace

import numpy as np

from terazi.evaluation.comparison import Evaluation
from terazi.metrics.decision import DecisionRule
from terazi.metrics.outcomes import Stakes

STEP = 2**0.25
STEPS = 20
SAMPLE = 50_000


@dataclass(frozen=True)
class CostRange:
    """Ratios of the dearest mistake's cost to the cheapest's. The search ends 32-fold away."""

    actual: str
    predicted: str
    ratio: float
    low: float
    high: float


def cost_range(evaluation: Evaluation) -> CostRange | None:
    """Rescale the dearest mistake until the recommended model falls behind by over the margin.

    The held-out probabilities are decided afresh at each ratio; no model is fitted again.
    """
    judge, job = evaluation.judge, evaluation.job
    regrets = judge.stakes.costs - np.diag(judge.stakes.costs)[:, None]
    mistakes = regrets[~np.eye(len(regrets), dtype=bool)]
    if judge.metric.name != "cost" or job.aim is not None or mistakes.min() <= 0:
        return None
    actual, predicted = np.unravel_index(regrets.argmax(), regrets.shape)
    commonness = job.table.class_weights(job.table.all_rows)
    margin = judge.margin / judge.metric.unit(judge.stakes)
    every = slice(None, None, 1 + len(job.resampling.splits.test_rows) // SAMPLE)
    samples = {name: run.held_out.part(every) for name, run in evaluation.runs.items()}

    def holds(factor: float) -> bool:
        stakes = Stakes(regrets.copy())
        stakes.costs[actual, predicted] *= factor
        rule = DecisionRule(stakes.costs, commonness)
        costs = {
            name: judge.metric.value(replace(each, decided=rule.decide(each.probabilities)), stakes)
            for name, each in samples.items()
        }
        behind = costs[evaluation.verdict.recommended] - min(costs.values())
        return behind <= margin * judge.metric.unit(stakes) + 1e-12

    def reach(step: float) -> float:
        return step ** next((n for n in range(STEPS) if not holds(step ** (n + 1))), STEPS)

    ratio, classes = float(mistakes.max() / mistakes.min()), job.table.schema.classes
    low, high = ratio * reach(1 / STEP), ratio * reach(STEP)
    return CostRange(classes[actual], classes[predicted], ratio, low, high)
