"""What a model decides at each step of a threshold, and by its own rule. No row survives in it."""

from dataclasses import dataclass, field, replace
from typing import Literal

import numpy as np

from terazi.compute.arrays import Floats, Ints, cross_counts, totals
from terazi.evaluation.comparison import Evaluation
from terazi.evaluation.given_predictions import ScoredPredictions
from terazi.evaluation.one_vs_rest import STEPS, OneVsRest, cheapest_threshold, one_vs_rest_costs
from terazi.metrics.catalog import METRICS
from terazi.metrics.outcomes import Outcomes
from terazi.metrics.policy import DecisionPolicy

_USUAL_COST_RATIOS = np.r_[
    1.5, 2.5, 2:21, 25, 30:101:10, 150, 250, 200:1001:100, 2000, 5000, 10_000, 100_000
]
_FOR_RATIOS = 1 / (1 + _USUAL_COST_RATIOS)
THRESHOLDS = np.unique(np.r_[np.arange(STEPS + 1) / STEPS, _FOR_RATIOS, 1 - _FOR_RATIOS].round(12))
"""Even steps, and the thresholds of the costs that people type, which crowd at both ends."""

CELLS = {"tp": (1, 1), "fn": (1, 0), "fp": (0, 1), "tn": (0, 0)}
"""Each cell of a two-class matrix: whether its rows are positive, and whether called so."""
_COST_NAMES = {"tp": "hit", "fn": "miss", "fp": "false_alarm", "tn": "rejection"}

RuleKind = Literal["threshold", "costs", "by_round", "by_row", "undecided"]
"""A set threshold; that of the costs; one for each round; no threshold; or no rule in use."""


@dataclass(frozen=True, eq=False)
class Rule:
    """The decisions that were made. `matrix` is [is positive, is called positive].

    Where no one threshold gives them, `threshold` is the median or that of the mean costs.
    `cost` is the mean, and `costs` each cell's part of it. Without decisions there are neither.
    """

    kind: RuleKind
    threshold: float
    matrix: Floats
    cost: float | None = None
    costs: dict[str, float] = field(default_factory=dict)

    @classmethod
    def of(
        cls,
        kind: RuleKind,
        threshold: float,
        outcomes: Outcomes,
        policy: DecisionPolicy,
        label: int,
        repeats: float = 1,
    ) -> "Rule":
        is_label = np.arange(outcomes.n_classes) == label
        sides = np.array([~is_label, is_label])
        matrix = sides @ (outcomes.confusion / repeats) @ sides.T
        incurred = policy.incurred_costs(outcomes) * outcomes.weights / outcomes.weights.sum()
        parts = cross_counts(outcomes.actual == label, outcomes.decided == label, incurred, (2, 2))
        costs = {cell: float(parts[place]) for cell, place in CELLS.items()}
        return cls(kind, threshold, matrix, METRICS["cost"].value(outcomes, policy), costs)


@dataclass(frozen=True, eq=False)
class ThresholdSteps:
    """`steps` are the places in THRESHOLDS that some row reaches last, and the arrays' last axis.

    `weights` has a line for the rest and one for the class. `costs` has the cells whose rows do
    not all cost the same: what a step's rows add to the mean cost if they fall in that cell.
    """

    rule: Rule
    steps: Ints
    weights: Floats
    costs: dict[str, Floats]

    @classmethod
    def of_model(cls, evaluation: Evaluation, name: str, label: int) -> "ThresholdSteps":
        """The rule's matrix is averaged over the repeats, and the steps' weights are not."""
        policy, outcomes = evaluation.scorer.policy, evaluation.results[name].held_out
        threshold = evaluation.threshold(name)
        kind: RuleKind = "threshold" if policy.uses_threshold else "costs"
        if threshold is None:
            kind, threshold = "by_row", _threshold_of_costs(policy, label)
        elif len(evaluation.choices(name).get("threshold", ())) > 1:
            kind = "by_round"
        rule = Rule.of(kind, threshold, outcomes, policy, label, evaluation.scorer.design.repeats)
        rows = OneVsRest(outcomes.scores_for(label), outcomes.actual == label, outcomes.weights)
        return cls._of(rule, rows, _uneven_costs(outcomes, policy, label))

    @classmethod
    def of_column(cls, scoring: ScoredPredictions, name: str, label: int) -> "ThresholdSteps":
        """A column of probabilities that decides nothing starts where the costs would cut it."""
        policy, rows = scoring.policy, scoring.one_vs_rest(label)[name]
        threshold = _threshold_of_costs(policy, label)
        outcomes = next((each.outcomes for each in scoring.decisions if each.name == name), None)
        if outcomes is None:
            called = rows.steps(np.array([-np.inf, threshold]))
            matrix = cross_counts(rows.positive, called, rows.weights, (2, 2))
            return cls._of(Rule("undecided", threshold, matrix), rows, {})
        by_costs = name in scoring.costed_probabilities and policy.row_costs is None
        rule = Rule.of("costs" if by_costs else "by_row", threshold, outcomes, policy, label)
        uneven = _uneven_costs(outcomes, policy, label) if outcomes.n_classes == 2 else {}
        return cls._of(rule, rows, uneven)

    @classmethod
    def _of(cls, rule: Rule, rows: OneVsRest, row_costs: dict[str, Floats]) -> "ThresholdSteps":
        steps, count = rows.steps(THRESHOLDS), len(THRESHOLDS)
        weights = cross_counts(rows.positive, steps, rows.weights, (2, count))
        used = np.flatnonzero(weights.any(axis=0)).astype(np.int32)
        costs = {
            cell: totals(steps, each * rows.weights, count)[used] / weights.sum()
            for cell, each in row_costs.items()
        }
        return cls(rule, used, weights[:, used], costs)


def cell_costs(policy: DecisionPolicy, label: int) -> dict[str, float]:
    """What a row costs in each cell; where rows differ, the mean."""
    costs = one_vs_rest_costs(policy, label)
    return {cell: costs[name] for cell, name in _COST_NAMES.items()}


def _threshold_of_costs(policy: DecisionPolicy, label: int) -> float:
    threshold = cheapest_threshold(**one_vs_rest_costs(policy, label))
    return 0.5 if threshold is None else threshold


def _uneven_costs(outcomes: Outcomes, policy: DecisionPolicy, label: int) -> dict[str, Floats]:
    """Each row's cost in the cells where rows differ, and 0 for the rows of the other side."""
    decisions = _decided_without(outcomes, policy, label), np.full_like(outcomes.decided, label)
    incurred = [policy.incurred_costs(replace(outcomes, decided=each)) for each in decisions]
    usual, uneven = cell_costs(policy, label), {}
    for cell, (is_positive, is_called) in CELLS.items():
        belongs = (outcomes.actual == label) == is_positive
        if (incurred[is_called][belongs] != usual[cell]).any():
            uneven[cell] = incurred[is_called] * belongs
    return uneven


def _decided_without(outcomes: Outcomes, policy: DecisionPolicy, label: int) -> Ints:
    """The class that each row gets if it is not called positive: the cheapest of the others."""
    if outcomes.n_classes == 2:
        return np.full_like(outcomes.decided, 1 - label)
    decided, is_called = outcomes.decided.copy(), outcomes.decided == label
    called = outcomes.part(is_called)
    expected = policy.expected_costs(called.probabilities, called.amounts)
    expected[:, label] = np.inf
    decided[is_called] = policy.cheapest(expected)
    return decided
