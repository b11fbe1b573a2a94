"""Boosting several bags side by side, until their watched rows stop gaining."""

import math

import numpy as np

from terazi.compute.arrays import Bools, Floats, offsets, totals
from terazi.learners.boosting import rounds
from terazi.learners.boosting.model import Trees
from terazi.learners.boosting.splitter import MODULUS
from terazi.learners.boosting.workspace import Bag, Data, Nodes, Plan, Scratch

ROUNDS_AT_ONCE = 20
MOST_ROUNDS = 3000
LEAST_GAIN = 1e-5
"""A round that takes less off the held-out log loss is not worth its trees."""
PATIENCE = 2.0
"""Rounds without gain before stopping, times the learning rate."""
OVERRUN = 1.2
"""The mean of several bags overfits later than one does, and so may grow for so much longer."""


class Booster:
    """Each of `watched` marks the rows that one bag does not learn from."""

    def __init__(
        self, data: Data, plan: Plan, watched: list[Bools], random: np.random.Generator
    ) -> None:
        self._data, self._plan = data, plan
        logs = np.log(totals(data.labels, data.weights))
        self.intercepts: Floats = logs[1:] - logs[0] if len(logs) == 2 else logs - logs.max()
        self._bags = [self._new_bag(each, int(random.integers(1, MODULUS))) for each in watched]
        self._work = Scratch.for_data(data, plan.leaves, random)
        self._trees: list[list[Trees]] = [[] for _ in watched]
        self._summed_losses = np.empty(0)

    def _new_bag(self, watched: Bools, seed: int) -> Bag:
        training = ~watched | watched.all()  # a single row or group must serve for both
        return Bag(
            training=np.flatnonzero(training).astype(np.uint32),
            watched=np.flatnonzero(watched).astype(np.uint32),
            odds=np.repeat(np.exp(self.intercepts)[:, None], len(watched), axis=1),
            seed=np.array([seed], dtype=np.int64),
        )

    @property
    def losses(self) -> Floats:
        """The log loss of all watched rows after each round; empty if none is watched."""
        weight = sum(float(self._data.weights[bag.watched].sum()) for bag in self._bags)
        return self._summed_losses / weight if weight else np.empty(0)

    def boost(self, n_rounds: int) -> None:
        for done in range(0, n_rounds, ROUNDS_AT_ONCE):
            count = min(ROUNDS_AT_ONCE, n_rounds - done)
            losses = [self._extend(index, count) for index in range(len(self._bags))]
            self._summed_losses = np.append(self._summed_losses, np.sum(losses, axis=0))

    def _extend(self, index: int, n_rounds: int) -> Floats:
        n_trees = n_rounds * len(self.intercepts)
        nodes = Nodes.zeros(n_trees, 2 * self._plan.leaves - 1)
        sizes, losses = np.empty(n_trees, dtype=np.int64), np.empty(n_rounds)
        rounds.boost(self._data, self._plan, self._bags[index], self._work, nodes, sizes, losses)
        used = np.flatnonzero(np.arange(nodes.value.shape[1]) < sizes[:, None])
        self._trees[index].append(Trees(offsets(sizes), nodes.end_to_end(used)))
        return losses

    def boost_until_stalled(self) -> int:
        """Gives the rounds to keep. The bags share one number, which is steadier than one each."""
        patience = math.ceil(PATIENCE / self._plan.learning_rate)
        while True:
            self.boost(ROUNDS_AT_ONCE)
            grown = len(self._summed_losses)
            best = int(np.argmin(self.losses + LEAST_GAIN * np.arange(grown))) + 1
            if grown - best >= patience or grown >= MOST_ROUNDS:
                return best if len(self._bags) == 1 else min(int(OVERRUN * best), grown)

    def bags(self, n_rounds: int) -> list[Trees]:
        """Each bag's trees of its first rounds."""
        return [Trees.joined(each).first(n_rounds * len(self.intercepts)) for each in self._trees]
