"""Choosing members' weights from their held-out probabilities (Caruana and others 2004)."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from terazi.compute.arrays import Floats, Ints, Singles, shares
from terazi.metrics.catalog import LEAST_PROBABILITY
from terazi.metrics.policy import DecisionPolicy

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


def member_weights(
    probabilities: Sequence[Floats],
    actual: Ints,
    row_weights: Floats,
    prices: Floats,
    policy: DecisionPolicy,
) -> Floats:
    """Those whose mean of the members' own `probabilities` is best after the policy's prior."""
    entries = np.arange(len(actual))
    if policy.prior is None:
        likelihoods = np.array([each[entries, actual] for each in probabilities])
        return choose_weights(likelihoods, row_weights, prices)
    scaled = [each * policy.prior_ratios for each in probabilities]
    return choose_weights(
        np.array([each[entries, actual] for each in scaled]),
        policy.weights_in_use(actual, row_weights),
        prices,
        np.array([each.sum(axis=1) for each in scaled]),
    )


def choose_weights(
    likelihoods: Floats, row_weights: Floats, prices: Floats, sums: Floats | None = None
) -> Floats:
    """`likelihoods` is [member, row]: the held-out probability of each row's actual class.

    If the classes' probabilities do not add up to 1, `sums` has what they add up to. A mean of
    members is then scaled to add up to 1.
    """
    every = slice(None, None, -(-len(row_weights) // MOST_ROWS))

    def sampled(values: Floats) -> Singles:
        return np.maximum(values[:, every], LEAST_PROBABILITY).astype(np.float32)

    row_shares = shares(row_weights[every]).astype(np.float32)
    sample = _Sample(sampled(likelihoods), None if sums is None else sampled(sums), row_shares)
    kept = _worth_their_price(sample, prices)
    weights = np.zeros(len(prices))
    weights[kept] = _greedy(sample.of(kept), _head_starts(sample.of(kept)))[1]
    return weights


class _Sample(NamedTuple):
    likelihoods: Singles
    sums: Singles | None
    row_shares: Singles

    def of(self, members: list[int]) -> "_Sample":
        sums = None if self.sums is None else self.sums[members]
        return _Sample(self.likelihoods[members], sums, self.row_shares)


def _worth_their_price(sample: _Sample, prices: Floats) -> list[int]:
    """From the dearest down, a member leaves if the rest lose less without it than its price."""

    def loss(members: list[int]) -> float:
        return _greedy(sample.of(members), np.zeros(len(members)))[0]

    kept = list(range(len(prices)))
    for member in np.argsort(-prices, kind="stable")[: np.count_nonzero(prices)]:
        rest = [each for each in kept if each != member]
        if rest and loss(rest) <= loss(kept) * (1 + prices[member]):
            kept = rest
    return kept


def _head_starts(sample: _Sample) -> Floats:
    likelihoods, sums, row_shares = sample
    row_losses = -np.log(likelihoods if sums is None else likelihoods / sums)
    ranking = np.argsort(row_losses @ row_shares, kind="stable")[:MOST_WITH_HEAD_START]
    excess = row_losses[ranking] - row_losses[ranking[0]]
    behind = excess @ row_shares
    errors = np.sqrt((excess - behind[:, None]) ** 2 @ row_shares**2)
    counts = np.zeros(len(likelihoods))
    counts[ranking[behind <= CLEARLY_BEHIND * errors]] = HEAD_START
    return counts


def _greedy(sample: _Sample, start: Floats) -> tuple[float, Floats]:
    """Add, with replacement, the member that leaves the least log loss. Gives loss and weights."""
    likelihoods, sums, row_shares = sample
    counts, total, loss = start.copy(), start.astype(np.float32) @ likelihoods, math.inf
    for _ in range(STEPS):
        log_sums = (
            math.log(counts.sum() + 1)
            if sums is None
            else np.log(counts.astype(np.float32) @ sums + sums) @ row_shares
        )
        losses = log_sums - np.log(total + likelihoods) @ row_shares
        member = int(losses.argmin())
        counts[member] += 1
        total += likelihoods[member]
        loss = float(losses[member])
    return loss, shares(counts)
