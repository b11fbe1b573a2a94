"""Boosting several bags side by side, until their validation rows stop gaining."""

import math

import numpy as np

from terazi.compute.arrays import Bools, Floats, totals
from terazi.learners.boosting import rounds
from terazi.learners.boosting.model import Trees
from terazi.learners.boosting.splitter import MODULUS
from terazi.learners.boosting.workspace import Bag, Data, Nodes, Plan, Scratch

ROUNDS_AT_ONCE = 100
CELLS_AT_ONCE = 10**8
"""The cells that the trees of one kernel call may see, so that a run can be stopped soon."""
MOST_ROUNDS = 3000
MOST_NODES = 6_000_000
"""Of 64 bytes each. Only hundreds of classes reach so many."""
LEAST_GAIN = 1e-5
"""A round that takes less off the held-out log loss is not worth its trees."""
PATIENCE = 2.0
"""Rounds without gain before stopping, times the learning rate."""
OVERRUN = 1.2
"""The mean of several bags overfits later than one does, and so may grow for so much longer."""


class Booster:
    """Each of `validation` marks the rows that one bag does not learn from."""

    def __init__(
        self, data: Data, plan: Plan, validation: list[Bools], random: np.random.Generator
    ) -> None:
        self._data, self._plan = data, plan
        logs = np.log(totals(data.labels, data.weights))
        self.intercepts: Floats = logs[1:] - logs[0] if len(logs) == 2 else logs - logs.max()
        self._bags = [self._new_bag(each, int(random.integers(1, MODULUS))) for each in validation]
        self._work = Scratch.for_data(data, plan.leaves, random)
        self._trees: list[list[Trees]] = [[] for _ in validation]
        self._summed_losses = np.empty(0)

    def _new_bag(self, validation: Bools, seed: int) -> Bag:
        training = ~validation | validation.all()  # a single row or group must serve for both
        return Bag(
            training=np.flatnonzero(training).astype(np.uint32),
            validation=np.flatnonzero(validation).astype(np.uint32),
            weights=self._data.weights * training,
            odds=np.repeat(np.exp(self.intercepts)[:, None], len(validation), axis=1),
            seed=np.array([seed], dtype=np.int64),
        )

    @property
    def losses(self) -> Floats:
        """The log loss of all validation rows after each round; empty if there are none."""
        weight = sum(float(self._data.weights[bag.validation].sum()) for bag in self._bags)
        return self._summed_losses / weight if weight else np.empty(0)

    def boost(self, n_rounds: int) -> None:
        for done in range(0, n_rounds, ROUNDS_AT_ONCE):
            count = min(ROUNDS_AT_ONCE, n_rounds - done)
            losses = [self._extend(index, count) for index in range(len(self._bags))]
            self._summed_losses = np.append(self._summed_losses, np.sum(losses, axis=0))

    def _extend(self, index: int, n_rounds: int) -> Floats:
        n_trees = n_rounds * len(self.intercepts)
        nodes = Nodes.zeros(n_trees * (2 * self._plan.leaves - 1))
        starts, losses = np.zeros(n_trees + 1, dtype=np.int64), np.empty(n_rounds)
        given = self._data, self._plan, self._bags[index], self._work, nodes, starts, losses
        # A histogram's bins cost as much as rows do, and so does the rest of a row's work.
        cells = (len(self._data.labels) + 256 * self._plan.leaves) * (self._plan.n_features + 16)
        at_once = 1 + CELLS_AT_ONCE // cells
        for first in range(0, n_trees, at_once):
            rounds.boost(first, min(first + at_once, n_trees), *given)
        self._trees[index].append(Trees(starts, nodes.first(starts[-1])))
        return losses

    def boost_until_stalled(self) -> int:
        """Gives the rounds to keep. The bags share one number, which is steadier than one each."""
        patience = math.ceil(PATIENCE / self._plan.learning_rate)
        nodes_a_round = len(self._bags) * len(self.intercepts) * (2 * self._plan.leaves - 1)
        most_rounds = min(MOST_ROUNDS, 1 + MOST_NODES // nodes_a_round)
        grown, best = 0, 1
        while grown < (end := min(best + patience, most_rounds)):
            self.boost(end - grown)
            grown = end
            best = int(np.argmin(self.losses + LEAST_GAIN * np.arange(grown))) + 1
        return best if len(self._bags) == 1 else min(int(OVERRUN * best), grown)

    def bags(self, n_rounds: int) -> list[Trees]:
        """Each bag's trees of its first rounds."""
        return [Trees.joined(each).first(n_rounds * len(self.intercepts)) for each in self._trees]
