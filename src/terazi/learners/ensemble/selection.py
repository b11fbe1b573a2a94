"""Choosing members' weights from their held-out probabilities (Caruana and others 2004)."""

import math

import numpy as np

from terazi.compute.arrays import Floats, Singles, shares
from terazi.metrics.catalog import LEAST_PROBABILITY

STEPS = 25
STAND_INS = 2
MOST_ROWS = 20_000
PRICE_OF_A_MEMBER = 2e-4
PRICE_OF_A_TERM = 2e-8
"""Prices are shares of the log loss: a member of 500,000 terms must take 1% off it."""


def price_of(n_terms: int) -> float:
    return PRICE_OF_A_MEMBER + PRICE_OF_A_TERM * n_terms


def choose_weights(likelihoods: Floats, row_weights: Floats, prices: Floats) -> Floats:
    """`likelihoods` is [member, row]: the held-out probability of each row's actual class.

    Members leave one by one, for as long as the rest do without one for less than its price.
    """
    every = slice(None, None, -(-len(row_weights) // MOST_ROWS))
    likelihoods32 = np.maximum(likelihoods[:, every], LEAST_PROBABILITY).astype(np.float32)
    row_shares = shares(row_weights[every]).astype(np.float32)

    def chosen_from(members: list[int]) -> tuple[float, Floats]:
        weights = np.zeros(len(prices))
        loss, weights[members] = _greedy(likelihoods32[members], row_shares)
        return math.log(max(loss, 1e-9)) + float(prices[weights > 0].sum()), weights

    cost, weights = chosen_from(list(range(len(prices))))
    # The best models alone stay on offer, since they may stand in for a large member.
    best_alone = np.argsort(-np.log(likelihoods32) @ row_shares, kind="stable")[:STAND_INS]
    offered = np.union1d(np.flatnonzero(weights), best_alone).tolist()
    while len(offered) > 1 and (paying := np.flatnonzero(weights * prices).tolist()):
        without = {out: chosen_from([each for each in offered if each != out]) for out in paying}
        leaving = min(without, key=lambda out: without[out][0])
        if without[leaving][0] >= cost:
            break
        cost, weights = without[leaving]
        offered.remove(leaving)
    return weights


def _greedy(likelihoods: Singles, row_shares: Singles) -> tuple[float, Floats]:
    """Add, with replacement, the member that lowers the log loss most. Keep the best mix."""
    counts, total = np.zeros(len(likelihoods)), np.zeros_like(row_shares)
    best = (math.inf, counts)
    for step in range(1, STEPS + 1):
        losses = -np.log((total + likelihoods) / np.float32(step)) @ row_shares
        member = int(losses.argmin())
        counts[member] += 1
        total += likelihoods[member]
        if losses[member] < best[0] * (1 - 1e-6):
            best = (float(losses[member]), counts / step)
    return best
