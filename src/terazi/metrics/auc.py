"""The area under the ROC curve, as the share of (positive, negative) pairs ranked rightly."""

import numpy as np

from terazi.compute.arrays import Bools, Floats, cross_counts, ratio
from terazi.metrics.outcomes import Outcomes


def weight_below(scores: Floats, others: Floats, weights: Floats | None) -> Floats:
    """For each score, the weight of the `others` below it, counting those equal to it as half."""
    if weights is None:
        ordered = np.sort(others)
        return (ordered.searchsorted(scores, "left") + ordered.searchsorted(scores, "right")) / 2
    order = np.argsort(others)
    ordered, running = others[order], np.concatenate(([0], np.cumsum(weights[order])))
    below = ordered.searchsorted(scores, "left")
    up_to = ordered.searchsorted(scores, "right")
    return np.asarray((running[below] + running[up_to]) / 2)


def area(scores: Floats, positive: Bools, weights: Floats | None = None) -> float:
    high, low = scores.compress(positive), scores.compress(~positive)
    if weights is None:
        high.sort()  # sorted look-ups stay in the processor's cache
        return float(ratio(weight_below(high, low, None).sum(), len(high) * len(low)))
    right = weights[positive] @ weight_below(high, low, weights[~positive])
    return float(ratio(right, weights[positive].sum() * weights[~positive].sum()))


def placements(scores: Floats, positive: Bools, weights: Floats) -> Floats:
    """For each row, the share of the other class that it is ranked rightly against."""
    result = np.empty(len(scores))
    for side, signed in ((positive, scores), (~positive, -scores)):
        others = weights[~side]
        result[side] = weight_below(signed[side], signed[~side], others) / others.sum()
    return result


def area_by_round(outcomes: Outcomes, label: int, influence: Floats | None = None) -> float:
    """One class against the rest, pairing only rows that one fitted model scored.

    Pairs across rounds would measure how the rounds' models differ: in leave-one-out they give the
    baseline an area of 0. Each entry's influence on the area is added to `influence`, if given.
    """
    positive, weights = outcomes.actual == label, outcomes.weights
    totals = cross_counts(outcomes.rounds, positive, weights, (outcomes.rounds[-1] + 1, 2))
    pairs = totals.prod(axis=1)
    bounds = outcomes.rounds.searchsorted(np.arange(len(pairs) + 1, dtype=outcomes.rounds.dtype))
    parts = {index: slice(bounds[index], bounds[index + 1]) for index in np.flatnonzero(pairs)}
    scores, even = outcomes.scores_for(label), not np.ptp(weights)
    right = sum(
        pairs[index] * area(scores[part], positive[part], None if even else weights[part])
        for index, part in parts.items()
    )
    value = float(ratio(right, pairs.sum()))
    if influence is not None:
        for index, part in parts.items():
            rivals = np.where(positive[part], *totals[index])
            placed = placements(scores[part], positive[part], weights[part])
            influence[part] += weights[part] * rivals * (placed - value) / pairs.sum()
    return value


def delong(positive: Bools, scores: Floats, rival: Floats | None = None) -> tuple[float, float]:
    """The area, less the `rival` scores' if given, and DeLong's standard error of that."""
    sizes, ones = (int(positive.sum()), int((~positive).sum())), np.ones(len(scores))
    if not min(sizes):
        return np.nan, np.nan
    placed = placements(scores, positive, ones)
    if rival is not None:
        placed -= placements(rival, positive, ones)
    if min(sizes) < 2:
        return float(placed[positive].mean()), np.nan
    variance = placed[positive].var(ddof=1) / sizes[0] + placed[~positive].var(ddof=1) / sizes[1]
    return float(placed[positive].mean()), float(np.sqrt(variance))
