"""Statistics by their slow definitions, sharing no code with the product."""

import numpy as np


def wilson(share, n, critical):
    """The two p at which (share - p)² = critical² p (1 - p) / n."""
    k = critical**2 / n
    return tuple(sorted(np.roots([1 + k, -2 * share - k, share**2]).real))


def holm(p_values):
    """The least level at which each hypothesis, and every one with a smaller p, is rejected."""
    ordered = sorted(p_values)
    levels = [(p, p * (len(ordered) - place)) for place, p in enumerate(ordered)]
    return [min(1, max(level for other, level in levels if other <= p)) for p in p_values]


def pair_wins(positive, scores):
    """[positive row, negative row]: 1 if the pair is ranked rightly, and a half if it ties."""
    return (np.sign(scores[positive][:, None] - scores[~positive]) + 1) / 2


def delong_error(wins):
    """Of the mean of `pair_wins`, or of a difference of two such matrices."""
    return np.sqrt(sum(np.var(side, ddof=1) / len(side) for side in (wins.mean(0), wins.mean(1))))
