"""Costs by row, referral and the prior, against loops over every action and every class."""

import math

import numpy as np
import pytest
from numpy.testing import assert_allclose

from terazi.metrics.catalog import METRICS
from terazi.metrics.outcomes import Outcomes
from terazi.metrics.policy import DecisionPolicy
from terazi.metrics.row_costs import RowCosts

ROWS = 60


class Case:
    """Random costs, some negative, of which some are multiples of one of two columns."""

    def __init__(self, seed, size, by_row, refers, has_prior):
        random = np.random.default_rng(seed)
        self.classes = range(size)
        self.numbers = random.uniform(0.5, 3, (size, size)) - 2.5 * np.eye(size) * random.random()
        self.numbers *= np.where(np.eye(size), 0.1, 1)
        self.column = random.integers(-1, 2 if by_row else 0, (size, size))
        self.amounts = random.normal(1, 1, (ROWS, 2))
        self.amounts[random.random((ROWS, 2)) < 0.1] = math.nan
        self.weights = random.uniform(0.5, 2, ROWS)
        self.fee = random.uniform(0.1, 0.4) if refers else None
        self.trained = random.uniform(1, 50, size)
        self.prior = random.dirichlet([2] * size) if has_prior else None
        self.own = random.dirichlet([0.7] * size, ROWS)
        self.actual = random.integers(size, size=ROWS).astype(np.int32)

        costs, row_costs = np.where(self.column < 0, self.numbers, 0), None
        if by_row:
            factors = np.array([self.numbers * (self.column == each) for each in (0, 1)])
            row_costs = RowCosts.of(("a", "b"), factors, self.amounts, self.weights)
            costs += row_costs.at(row_costs.means)
        self.policy = DecisionPolicy(
            costs, referral_cost=self.fee, row_costs=row_costs, prior=self.prior
        ).for_class_weights(self.trained)

    def amount(self, row, column):
        if not math.isnan(own := self.amounts[row, column]):
            return max(own, 0)
        known = [n for n in range(ROWS) if not math.isnan(self.amounts[n, column])]
        total = sum(self.weights[n] * max(self.amounts[n, column], 0) for n in known)
        return total / sum(self.weights[n] for n in known)

    def cost(self, row, actual, action):
        if action == "person":
            return self.fee + self.cost(row, actual, actual)
        column = self.column[actual, action]
        return self.numbers[actual, action] * (1 if column < 0 else self.amount(row, column))

    def probability(self, row, label):
        if self.prior is None:
            return self.own[row, label]
        joint = [self.own[row, n] / self.trained[n] * self.prior[n] for n in self.classes]
        return joint[label] / sum(joint)

    def expected(self, row, action):
        return sum(self.probability(row, n) * self.cost(row, n, action) for n in self.classes)

    def best_class(self, row):
        commonness = self.trained if self.prior is None else self.prior
        return min(self.classes, key=lambda n: (self.expected(row, n), -commonness[n]))

    def best_action(self, row):
        actions = [self.best_class(row), *([] if self.fee is None else ["person"])]
        return min(actions, key=lambda action: self.expected(row, action))


@pytest.mark.parametrize("has_prior", [False, True])
@pytest.mark.parametrize("refers", [False, True])
@pytest.mark.parametrize("by_row", [False, True])
@pytest.mark.parametrize("size", [2, 3, 5])
def test_every_rule_takes_the_cheapest_action_and_pays_for_it(size, by_row, refers, has_prior):
    n_referred = 0
    for seed in range(4):
        case, rows = Case(seed, size, by_row, refers, has_prior), range(ROWS)
        policy, amounts = case.policy, case.amounts
        probabilities = policy.after_prior(case.own)
        assert_allclose(
            probabilities, [[case.probability(r, n) for n in case.classes] for r in rows]
        )
        assert_allclose(policy.before_prior(probabilities), case.own)
        expected = [[case.expected(row, n) for n in case.classes] for row in rows]
        assert_allclose(policy.expected_costs(probabilities, amounts), expected)
        decided = policy.decide(probabilities, amounts)
        assert decided.tolist() == [case.best_class(row) for row in rows]

        actions = [case.best_action(row) for row in rows]
        referred = policy.referred(probabilities, amounts)
        if refers:
            assert referred.tolist() == [action == "person" for action in actions]
            n_referred += referred.sum()
        else:
            assert referred is None
        paid = [case.cost(row, case.actual[row], actions[row]) for row in rows]
        outcomes = Outcomes(case.actual, decided, probabilities, case.weights, decided * 0, amounts)
        assert METRICS["cost"].value(outcomes, policy) == pytest.approx(
            np.average(paid, weights=case.weights)
        )
    assert not refers or 0 < n_referred < 4 * ROWS


@pytest.mark.parametrize("size", [2, 4])
def test_the_costs_that_prune_a_tree_give_the_decisions_after_the_prior(size):
    case = Case(0, size, by_row=False, refers=False, has_prior=True)
    decided = (case.own @ case.policy.costs_before_prior).argmin(axis=1)
    assert decided.tolist() == [case.best_class(row) for row in range(ROWS)]


def test_a_person_who_costs_as_much_as_the_risk_is_not_asked():
    policy = DecisionPolicy(1 - np.eye(2), referral_cost=0.3)
    probabilities = np.array([[0.7, 0.3], [0.69, 0.31], [0.1 + 0.2, 0.7]])
    assert policy.referred(probabilities).tolist() == [False, True, False]


def test_weights_take_the_shares_of_the_prior_among_the_classes_that_are_there():
    policy = DecisionPolicy(1 - np.eye(3), prior=np.array([0.1, 0.3, 0.6]))
    weights = policy.weights_in_use(np.array([0, 0, 1]), np.array([1.0, 3.0, 4.0]))
    assert_allclose(weights, [0.5, 1.5, 6])
