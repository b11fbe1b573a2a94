"""Boosting a set of terms in several bags side by side, for as long as the validation rows gain."""

import math
from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from terazi.compute.arrays import Floats, Ints, Longs, offsets, shares, totals
from terazi.learners.additive import kernels
from terazi.learners.additive.axes import BinnedColumns, Members

RATE = 0.06
HIGHEST_RATE = 0.25
MOST_TERMS_AT_FULL_RATE = 50
MOST_CHECKS = 100
PATIENCE = 4
TOLERANCE = 2e-3
"""Times the rate, the share of the intercept's loss that a check must take off to count."""
GREEDY = -1
MOST_ROWS_AT_USUAL_RATE = 5_000
MOST_ROWS_TO_JUDGE_PAIRS = 200_000
CELLS_AT_ONCE = 10**8
"""The odds that one kernel call may update, so that a run can be stopped soon."""


class Bag:
    """One split's rows, the training ones first and then the validation rows, with their odds."""

    def __init__(
        self, train: Ints, validation: Ints, labels: Ints, weights: Floats, n_classes: int
    ) -> None:
        self.rows, self.n_train = np.concatenate([train, validation]), len(train)
        self.labels, self.weights = labels[self.rows].astype(np.uint32), weights[self.rows]
        # A rare class may have all its rows among the validation rows.
        prior = shares(totals(labels[train], weights[train], n_classes) + 0.1)
        first_output = int(n_classes == 2)
        self.intercept = np.log(prior / prior[0] if first_output else prior)[first_output:]
        self.odds = np.tile(np.exp(self.intercept), (len(self.rows), 1))
        self.first_hessian = len(train) * float((prior * (1 - prior))[first_output:].sum())
        right = prior[labels[validation]]
        self.first_loss = float(-weights[validation] @ np.log(right + 1e-15))

    def _probabilities(self, part: slice) -> Floats:
        odds = self.odds[part]
        if odds.shape[1] == 1:
            odds = np.hstack([np.ones_like(odds), odds])
        return np.asarray(odds / odds.sum(axis=1, keepdims=True))

    def validation_probabilities(self) -> Floats:
        return self._probabilities(slice(self.n_train, None))

    def best_pairs(self, columns: BinnedColumns, candidates: Longs, count: int) -> list[Members]:
        """Judged on the training rows alone, so that the validation rows can tell if they help."""
        train = slice(0, self.n_train, 1 + self.n_train // MOST_ROWS_TO_JUDGE_PAIRS)
        bins, weights = columns.bins.take(self.rows[train], axis=1), self.weights[train]
        sizes, ordered, probabilities = columns.sizes, columns.ordered, self._probabilities(train)
        sums, gains = np.empty((sizes.max() + 1, sizes.max() + 1, 2)), np.zeros(len(candidates))
        for label in range(probabilities.shape[1])[-len(self.intercept) :]:
            probability = probabilities[:, label]
            gradients = weights * ((self.labels[train] == label) - probability)
            hessians = weights * probability * (1 - probability)
            kernels.add_pair_gains(
                bins, sizes, ordered, candidates, gradients, hessians, sums, gains
            )
        best = candidates[np.argsort(-gains, kind="stable")[:count]]
        return [tuple(pair) for pair in best.tolist()]


class Booster:
    """Some terms, as they grow in one bag. Steps go to each in turn, and between those to the
    term that has most to gain."""

    def __init__(self, bag: Bag, columns: BinnedColumns, terms: Sequence[Members]) -> None:
        self.bag, self.terms = bag, terms
        sizes, ordered = np.ones((len(terms), 2), np.int64), np.zeros((len(terms), 2), np.int64)
        members = np.array(terms)
        self._cells = columns.cells(members).take(bag.rows, axis=1)
        sizes[:, : members.shape[1]] = columns.sizes[members]
        ordered[:, : members.shape[1]] = columns.ordered[members]
        self._starts = offsets(sizes.prod(axis=1))
        self._layouts = np.column_stack([self._starts[:-1], sizes, ordered])
        most_cells, n_outputs = sizes.prod(axis=1).max(), len(bag.intercept)
        self.effects, self._gains = np.zeros((self._starts[-1], n_outputs)), np.zeros(len(terms))
        self._workspace = (
            np.empty((most_cells, 2, n_outputs)),
            np.empty((most_cells, n_outputs)),
            np.empty((4, sizes.max())),
        )

    def step(self, turns: Longs, rates: Floats, draws: Longs) -> float:
        """Gives the validation rows' summed log loss after these steps."""
        bag, at_once = self.bag, 1 + CELLS_AT_ONCE // self.bag.odds.size
        for first in range(0, len(turns), at_once):
            part = slice(first, first + at_once)
            loss = kernels.boost_terms(
                self._cells,
                self._layouts,
                bag.labels,
                bag.weights,
                bag.n_train,
                bag.first_hessian,
                turns[part],
                rates[part],
                draws[part],
                bag.odds,
                self.effects,
                self._gains,
                *self._workspace,
            )
        return loss

    def effects_by_term(self) -> dict[Members, Floats]:
        tables = (self.effects[start:end] for start, end in pairwise(self._starts.tolist()))
        return dict(zip(self.terms, tables, strict=True))


def _step_all(
    boosters: Sequence[Booster], turns: Longs, rates: Floats, random: np.random.Generator
) -> float:
    draws = random.integers(2**31, size=(len(boosters), len(turns)))
    return sum(each.step(turns, rates, own) for each, own in zip(boosters, draws, strict=True))


def boost(
    boosters: Sequence[Booster], random: np.random.Generator, least_gain: float = 0
) -> dict[Members, Floats]:
    """Each term's effects, as their mean over the bags, where the validation loss was lowest.

    All bags stop together, which is steadier than each by its own few rows. Unless the loss falls
    by the share `least_gain`, there are no terms, and the bags are left as they were.
    """
    bags, n_terms = [each.bag for each in boosters], len(boosters[0].terms)
    visits = int(np.clip(2 * n_terms, 10, 100))
    patience = max(PATIENCE, n_terms // visits + 1)
    # A step costs more with each class and row, so with many they must be longer and fewer.
    size = len(bags[0].intercept) * max(1, len(bags[0].rows) / MOST_ROWS_AT_USUAL_RATE)
    rate = min(RATE * math.sqrt(size), HIGHEST_RATE)
    # Hundreds of columns of noise would overfit within one cycle at the full rate.
    rates = np.tile([rate * min(1, MOST_TERMS_AT_FULL_RATE / n_terms), rate], visits)
    tolerance = TOLERANCE * rate * sum(bag.first_loss for bag in bags)
    # Steps of no length, to learn each term's gain.
    lowest = _step_all(boosters, np.arange(n_terms), np.zeros(n_terms), random)
    needed, last_gain = lowest * (1 - least_gain), -1
    kept_odds, kept_effects = [bag.odds.copy() for bag in bags], []
    for check in range(min(MOST_CHECKS, len(bags[0].rows) // 2 + 1)):
        turns = np.full(2 * visits, GREEDY)
        turns[::2] = (check * visits + np.arange(visits)) % n_terms
        loss = _step_all(boosters, turns, rates, random)
        if loss < lowest - tolerance:
            last_gain = check
        if loss < min(lowest, needed):
            kept_odds = [bag.odds.copy() for bag in bags]
            kept_effects = [each.effects.copy() for each in boosters]
        lowest = min(lowest, loss)
        if check - last_gain >= patience:
            break
    for bag, odds in zip(bags, kept_odds, strict=True):
        bag.odds = odds
    means: dict[Members, Floats] = {}
    for booster, effects in zip(boosters, kept_effects, strict=False):
        booster.effects = effects
        for members, table in booster.effects_by_term().items():
            means[members] = means.get(members, 0) + table / len(boosters)
    return means
