"""Choosing rows when only so many can be acted on. To act is to decide for the positive class."""

import numpy as np

from terazi.compute.arrays import Floats, Longs


def gains_of_acting(costs: Floats, positive: int) -> Floats:
    """What each row saves against its cheapest other decision. `costs` is [row, decision]."""
    return np.asarray(np.delete(costs, positive, axis=1).min(axis=1) - costs[:, positive])


def ranks(priorities: Floats) -> Longs:
    """From 1 for the highest. Of equal rows the earlier comes first."""
    places = np.empty(len(priorities), dtype=np.int64)
    places[np.argsort(-priorities, kind="stable")] = np.arange(1, len(priorities) + 1)
    return places
