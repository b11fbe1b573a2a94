"""The levels that keep a place of their own where a column has too many."""

import numpy as np

from terazi.compute.arrays import MISSING, Ints, Longs


def commonest_levels(codes: Ints, most: int) -> Longs:
    """Of those that occur, the commonest first, and then by code."""
    counts = np.bincount(codes - MISSING)[1:]
    return np.argsort(-counts, kind="stable")[: min(most, np.count_nonzero(counts))]
