"""On unequal classes: how well the recommended model finds the rare one, and what would help."""

from dataclasses import dataclass, replace

import numpy as np

from terazi.evaluation.comparison import Evaluation
from terazi.metrics.catalog import METRICS
from terazi.metrics.outcomes import Outcomes
from terazi.metrics.policy import DecisionPolicy

UNEQUAL = 2 / 3
"""Classes are unequal if the commonest has this share of the rows."""


@dataclass(frozen=True)
class Detection:
    recall: float
    precision: float
    average_precision: float


@dataclass(frozen=True)
class RareClass:
    """`share` is the rare class's, of all rows.

    `cost`, for calling a rare row common, would make the two classes count about equally.
    `with_cost` is from the same held-out probabilities, decided at that cost.
    """

    name: str
    common: str
    share: float
    as_it_is: Detection
    cost: int
    with_cost: Detection


def rare_class(evaluation: Evaluation) -> RareClass | None:
    """None if the classes are about equal, or if the user has said how to decide or to judge."""
    if evaluation.job.context.top is not None or evaluation.job.context.own_metric is not None:
        return None
    table, policy = evaluation.job.table, evaluation.scorer.policy
    weights = policy.class_weights_in_use(table.class_weights(table.all_rows))
    common = int(weights.argmax())
    if not policy.is_zero_one or policy.uses_threshold or weights[common] < UNEQUAL * weights.sum():
        return None
    outcomes = evaluation.results[evaluation.verdict.recommended].held_out
    tested = np.flatnonzero(outcomes.confusion.sum(axis=1)).tolist()
    if not (others := [label for label in tested if label != common]):
        return None
    rare = evaluation.focus if evaluation.focus in others else min(others, key=lambda n: weights[n])
    cost = round(float(f"{weights[common] / weights[rare]:.2g}"))
    costs = policy.costs.copy()
    costs[rare, common] = cost
    dearer = DecisionPolicy(costs, rare).for_class_weights(weights)
    decided_again = replace(outcomes, decided=dearer.decide(outcomes.probabilities))
    return RareClass(
        name=table.schema.classes[rare],
        common=table.schema.classes[common],
        share=float(weights[rare] / weights.sum()),
        as_it_is=_detection(outcomes, replace(policy, positive=rare)),
        cost=cost,
        with_cost=_detection(decided_again, dearer),
    )


def _detection(outcomes: Outcomes, policy: DecisionPolicy) -> Detection:
    names = ("recall", "precision", "average_precision")
    return Detection(*(METRICS[name].value(outcomes, policy) for name in names))
