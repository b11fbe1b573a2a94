"""Choosing rows when only so many can be acted on. To act is to decide for the positive class."""

from dataclasses import dataclass

import numpy as np

from terazi.compute.arrays import Floats, Longs, ratio, totals

SIGNIFICANT_BITS = 44


@dataclass(frozen=True)
class ListSize:
    """So many `rows` of a table's `total` can be acted on."""

    rows: int
    total: int

    @property
    def share(self) -> float:
        return self.rows / self.total


def gains_of_acting(costs: Floats, positive: int) -> Floats:
    """What each row saves against its cheapest other decision. `costs` is [row, decision]."""
    gains = np.delete(costs, positive, axis=1).min(axis=1) - costs[:, positive]
    # Equal rows must tie, though a matrix product may round them differently.
    digits, exponents = np.frexp(gains)
    kept = np.round(np.ldexp(digits, SIGNIFICANT_BITS))
    return np.asarray(np.ldexp(kept, exponents - SIGNIFICANT_BITS))


def ranks(priorities: Floats) -> Longs:
    """From 1 for the highest. Of equal rows the earlier comes first."""
    places = np.empty(len(priorities), dtype=np.int64)
    places[np.argsort(-priorities, kind="stable")] = np.arange(1, len(priorities) + 1)
    return places


def shares_selected(priorities: Floats, weights: Floats, *list_shares: float) -> list[Floats]:
    """For each list, that takes such a share of the weight, how much of each row is on it.

    Equal rows at its end share the places that are left, as they would on average if drawn by lot.
    """
    tie = np.unique(-priorities, return_inverse=True)[1]
    sizes = totals(tie, weights)
    ahead = np.cumsum(sizes) - sizes
    return [ratio(each * sizes.sum() - ahead, sizes, 0).clip(0, 1)[tie] for each in list_shares]
