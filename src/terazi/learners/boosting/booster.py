"""Boosting several bags side by side, until their watched rows stop gaining."""

from dataclasses import dataclass, field

import numpy as np

from terazi.compute.arrays import Floats, Longs, Octets, offsets, totals
from terazi.learners.boosting import rounds
from terazi.learners.boosting.model import Trees
from terazi.learners.boosting.workspace import Bag, Data, Nodes, Plan, Scratch

ROUNDS_AT_ONCE = 20
LEAST_GAIN = 1e-5
"""A smaller fall in the held-out log loss is not worth further trees."""


def boosting_data(
    bins: Octets, sizes: Longs, n_numeric: int, labels: Longs, weights: Floats
) -> Data:
    """`labels` count only the classes that are present."""
    by_row = np.ascontiguousarray(bins.T)
    return Data(by_row, bins, offsets(sizes), n_numeric, labels.astype(np.int32), weights)


def prior_scores(data: Data, n_classes: int) -> Floats:
    logs: Floats = np.log(totals(data.labels, data.weights, n_classes))
    return logs[1:] - logs[0] if n_classes == 2 else logs - logs.max()


@dataclass(eq=False)
class Sequence:
    """One bag's trees so far, and the summed log loss of its watched rows after each round."""

    plan: Plan
    bag: Bag
    parts: list[Trees] = field(default_factory=list)
    losses: list[float] = field(default_factory=list)

    @classmethod
    def start(
        cls, plan: Plan, training: Longs, watched: Longs, intercepts: Floats, n_rows: int, seed: int
    ) -> "Sequence":
        odds = np.repeat(np.exp(intercepts)[:, None], n_rows, axis=1)
        rows = (each.astype(np.uint32) for each in (training, watched))
        return cls(plan, Bag(*rows, odds, np.array([seed], dtype=np.int64)))  # type: ignore[call-arg, arg-type]

    def extend(self, count: int, data: Data, work: Scratch) -> None:
        n_trees = count * len(self.bag.odds)
        nodes = Nodes.zeros(n_trees, 2 * self.plan.leaves - 1)
        sizes, losses = np.empty(n_trees, dtype=np.int64), np.empty(count)
        rounds.boost(data, self.plan, self.bag, work, nodes, sizes, losses)
        used = np.arange(nodes.value.shape[1]) < sizes[:, None]
        self.parts.append(Trees(offsets(sizes), nodes.take(used)))
        self.losses += losses.tolist()

    def trees(self, n_rounds: int) -> Trees:
        return Trees.joined(self.parts).first(n_rounds * len(self.bag.odds))


def boost_for(count: int, sequences: list[Sequence], data: Data, work: Scratch) -> None:
    for sequence in sequences:
        for done in range(0, count, ROUNDS_AT_ONCE):
            sequence.extend(min(ROUNDS_AT_ONCE, count - done), data, work)


def held_out_losses(sequences: list[Sequence], data: Data) -> Floats:
    """By round, over all bags' watched rows."""
    weight = sum(data.weights[each.bag.watched].sum() for each in sequences)
    return np.sum([each.losses for each in sequences], axis=0) / weight if weight else np.empty(0)


def boost_until_stalled(
    patience: int, most: int, sequences: list[Sequence], data: Data, work: Scratch
) -> int:
    """The best number of rounds. The bags share it, which is steadier than each having its own."""
    while True:
        boost_for(ROUNDS_AT_ONCE, sequences, data, work)
        losses = held_out_losses(sequences, data)
        best = int(np.argmin(losses + LEAST_GAIN * np.arange(len(losses)))) + 1
        if len(losses) - best >= patience or len(losses) >= most:
            return best
