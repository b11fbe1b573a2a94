"""Over which costs the recommendation holds, since users rarely know theirs exactly."""

from dataclasses import dataclass, replace

import numpy as np

from terazi.evaluation.comparison import Evaluation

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
    scorer, job = evaluation.scorer, evaluation.job
    regrets = scorer.policy.costs - np.diag(scorer.policy.costs)[:, None]
    mistakes = regrets[~np.eye(len(regrets), dtype=bool)]
    if scorer.metric.name != "cost" or scorer.policy.uses_threshold or mistakes.min() <= 0:
        return None
    actual, predicted = np.unravel_index(regrets.argmax(), regrets.shape)
    class_weights = job.table.class_weights(job.table.all_rows)
    margin = scorer.margin / scorer.metric.unit(scorer.policy)
    every = slice(None, None, 1 + len(job.resampling.splits.test_rows) // SAMPLE)
    samples = {name: each.held_out.part(every) for name, each in evaluation.results.items()}

    def holds(factor: float) -> bool:
        rescaled = regrets.copy()
        rescaled[actual, predicted] *= factor
        policy = replace(scorer.policy, costs=rescaled).for_class_weights(class_weights)
        costs = {
            name: scorer.metric.value(
                replace(each, decided=policy.decide(each.probabilities)), policy
            )
            for name, each in samples.items()
        }
        behind = costs[evaluation.verdict.recommended] - min(costs.values())
        return behind <= margin * scorer.metric.unit(policy) + 1e-12

    def reach(step: float) -> float:
        return step ** next((n for n in range(STEPS) if not holds(step ** (n + 1))), STEPS)

    ratio, classes = float(mistakes.max() / mistakes.min()), job.table.schema.classes
    low, high = ratio * reach(1 / STEP), ratio * reach(STEP)
    return CostRange(classes[actual], classes[predicted], ratio, low, high)
