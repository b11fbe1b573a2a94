"""Choosing members' weights from their held-out probabilities (Caruana and others 2004)."""

import math

import numpy as np

from terazi.compute.arrays import Floats, Singles, shares
from terazi.metrics.catalog import LEAST_PROBABILITY

MOST_ROWS = 20_000
STEPS = 16
# Few rows cannot tell good members apart, and a greedy choice would follow their noise. So those
# that are not clearly behind the best start with some steps each.
HEAD_START = 8
MOST_WITH_HEAD_START = 4
CLEARLY_BEHIND = 4.0
"""In standard errors of the difference in log loss."""

FREE_TERMS = 100_000
PRICE_OF_A_TERM = 2e-8
"""As a share of the log loss: a member of 500,000 nodes or weights must take 1% off it."""


def price_of(n_terms: int) -> float:
    return PRICE_OF_A_TERM * n_terms if n_terms > FREE_TERMS else 0.0


def choose_weights(likelihoods: Floats, row_weights: Floats, prices: Floats) -> Floats:
    """`likelihoods` is [member, row]: the held-out probability of each row's actual class."""
    every = slice(None, None, -(-len(row_weights) // MOST_ROWS))
    sample = np.maximum(likelihoods[:, every], LEAST_PROBABILITY).astype(np.float32)
    row_shares = shares(row_weights[every]).astype(np.float32)
    kept = _worth_their_price(sample, row_shares, prices)
    weights = np.zeros(len(prices))
    weights[kept] = _greedy(sample[kept], row_shares, _head_starts(sample[kept], row_shares))[1]
    return weights


def _worth_their_price(likelihoods: Singles, row_shares: Singles, prices: Floats) -> list[int]:
    """From the dearest down, a member leaves if the rest lose less without it than its price."""

    def loss(members: list[int]) -> float:
        return _greedy(likelihoods[members], row_shares, np.zeros(len(members)))[0]

    kept = list(range(len(prices)))
    for member in np.argsort(-prices, kind="stable")[: np.count_nonzero(prices)]:
        rest = [each for each in kept if each != member]
        if rest and loss(rest) <= loss(kept) * (1 + prices[member]):
            kept = rest
    return kept


def _head_starts(likelihoods: Singles, row_shares: Singles) -> Floats:
    row_losses = -np.log(likelihoods)
    ranking = np.argsort(row_losses @ row_shares, kind="stable")[:MOST_WITH_HEAD_START]
    excess = row_losses[ranking] - row_losses[ranking[0]]
    behind = excess @ row_shares
    errors = np.sqrt((excess - behind[:, None]) ** 2 @ row_shares**2)
    counts = np.zeros(len(likelihoods))
    counts[ranking[behind <= CLEARLY_BEHIND * errors]] = HEAD_START
    return counts


def _greedy(likelihoods: Singles, row_shares: Singles, start: Floats) -> tuple[float, Floats]:
    """Add, with replacement, the member that leaves the least log loss. Gives loss and weights."""
    counts, total, loss = start.copy(), start.astype(np.float32) @ likelihoods, math.inf
    for _ in range(STEPS):
        losses = math.log(counts.sum() + 1) - np.log(total + likelihoods) @ row_shares
        member = int(losses.argmin())
        counts[member] += 1
        total += likelihoods[member]
        loss = float(losses[member])
    return loss, shares(counts)
