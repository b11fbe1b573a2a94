"""Over which costs the recommendation holds, since users rarely know theirs exactly."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from terazi.compute.arrays import Floats
from terazi.evaluation.comparison import Evaluation
from terazi.evaluation.confidence_set import ConfidenceSet
from terazi.evaluation.recommendation import Contest
from terazi.learners.catalog import FITTED_TO_COSTS

STEP = 2**0.25
STEPS = 20
MANY_ENTRIES, STRIDE_FOR_MANY = 200_000, 4
"""With so many held-out rows scores move smoothly with the costs, and each step is dear."""
WIDENINGS = (0.8, 1.25)
"""The pick must survive these, since scores waver between the costs that are tried."""
IN_THE_RUNNING = 0.05
"""Other costs may bring a refitted model this share of the log loss nearer."""


@dataclass(frozen=True)
class CostRange:
    """Ratios of the dearest mistake's cost to the cheapest's. The search ends 32-fold away."""

    actual: str
    predicted: str
    ratio: float
    low: float
    high: float


def cost_range(evaluation: Evaluation) -> CostRange | None:
    """Rescale the dearest mistake until the verdict's rule may pick another model.

    The held-out probabilities are decided afresh at each ratio, and no model is fitted again. So
    the range is the given ratio alone if other costs would refit a model that is in the running.
    """
    scorer, recommended = evaluation.scorer, evaluation.verdict.recommended
    regrets = scorer.policy.costs - np.diag(scorer.policy.costs)[:, None]
    mistakes = regrets[~np.eye(len(regrets), dtype=bool)]
    if scorer.metric.name != "cost" or scorer.policy.uses_threshold or mistakes.min() <= 0:
        return None
    if not scorer.design.sound:
        return None
    if scorer.policy.row_costs is not None:  # no one ratio holds for all rows
        return None
    actual, predicted = np.unravel_index(regrets.argmax(), regrets.shape)

    def holds(factor: float) -> bool:
        rescaled = regrets.copy()
        rescaled[actual, predicted] *= factor
        contest = _contest_at(evaluation, rescaled)
        picks = (contest.pick(contest.signed_scores, contest.losses, each) for each in WIDENINGS)
        return all(contest.scores[int(pick)].name == recommended for pick in picks)

    def reach(step: float) -> float:
        stride = STRIDE_FOR_MANY if len(scorer.design.units) >= MANY_ENTRIES else 1
        return step ** steps_that_hold(lambda n: holds(step**n), stride)

    low = high = ratio = float(mistakes.max() / mistakes.min())
    if _carries_over(evaluation) and holds(1):
        low, high = ratio * reach(1 / STEP), ratio * reach(STEP)
    classes = evaluation.job.table.schema.classes
    return CostRange(classes[actual], classes[predicted], ratio, low, high)


def steps_that_hold(holds: Callable[[int], bool], stride: int) -> int:
    """The last step before one that fails, found by strides and then by single steps."""
    failed = next((n for n in range(stride, STEPS + 1, stride) if not holds(n)), None)
    if failed is None:
        return STEPS
    return next((n for n in range(failed - stride + 1, failed) if not holds(n)), failed) - 1


def _carries_over(evaluation: Evaluation) -> bool:
    """Whether the models in the running would have the same probabilities at other costs."""
    contest = evaluation.contest
    reach = evaluation.metric_of(contest.winner.name, "log_loss") * (1 + IN_THE_RUNNING)
    return contest.has_useful_model and not any(
        _follows_costs(evaluation, each.name) for each in contest.log_losses if each.value <= reach
    )


def _follows_costs(evaluation: Evaluation, name: str) -> bool:
    learners = evaluation.job.learners
    if learners[name].kind in FITTED_TO_COSTS or evaluation.tuning(name):
        return True
    return any(
        _follows_costs(evaluation, member) if member in learners else member in FITTED_TO_COSTS
        for member in evaluation.members(name)
    )


def _contest_at(evaluation: Evaluation, costs: Floats) -> Contest:
    scorer, table, contest = evaluation.scorer, evaluation.job.table, evaluation.contest
    policy = replace(scorer.policy, costs=costs).for_class_weights(
        table.class_weights(table.all_rows)
    )
    margin = scorer.margin * scorer.metric.unit(policy) / scorer.metric.unit(scorer.policy)
    scorer = replace(scorer, policy=policy, margin=margin)
    scores = [
        scorer.score(
            each.name, replace(each.outcomes, decided=policy.decide(each.outcomes.probabilities))
        )
        for each in contest.scores
    ]
    confidence_set = ConfidenceSet.of(scores, scorer.tests(scores), scorer)
    return replace(contest, scorer=scorer, scores=scores, confidence_set=confidence_set)
