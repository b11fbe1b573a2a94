"""Average precision: the mean, over a class's rows, of the precision when each is just found."""

import numpy as np

from terazi.compute.arrays import Floats, ratio
from terazi.metrics.outcomes import Outcomes


def weight_from(scores: Floats, others: Floats, weights: Floats) -> Floats:
    """For each score, the weight of the `others` that are at least as high."""
    if not np.ptp(weights):  # sorting values is far quicker than sorting their places
        return np.asarray(weights[0] * (len(others) - np.sort(others).searchsorted(scores)))
    order = np.argsort(others)
    from_the_top = np.append(np.cumsum(weights[order][::-1])[::-1], 0)
    return np.asarray(from_the_top[others[order].searchsorted(scores)])


def average_precision(outcomes: Outcomes, label: int, influence: Floats | None = None) -> float:
    """One class against the rest. Each entry's influence is added to `influence`, if given.

    Rounds are pooled. One round may hold only a row or two of a rare class, and ranking so few at
    random scores far above the class's share. As for the AUC, there is no value unless some one
    fitted model scored rows both in and outside the class.
    """
    positive, weights = outcomes.actual == label, outcomes.weights
    if not _some_round_has_both_sides(outcomes, label):
        return np.nan
    scores = outcomes.scores_for(label)
    own = np.flatnonzero(positive)
    own = own[np.argsort(scores[own])]  # sorted look-ups stay in the processor's cache
    own_scores, own_weights = scores[own], weights[own]
    called = weight_from(own_scores, scores, weights)
    precisions = ratio(weight_from(own_scores, own_scores, own_weights), called, 0)
    value = float(np.average(precisions, weights=own_weights))
    if influence is not None:
        # An entry is among those called for every row of the class that scores no higher.
        shares = ratio(own_weights, called, 0)
        slopes = -weight_from(-scores, -own_scores, shares * precisions)
        slopes[own] += weight_from(-own_scores, -own_scores, shares) + precisions - value
        influence += weights * slopes / own_weights.sum()
    return value


def _some_round_has_both_sides(outcomes: Outcomes, label: int) -> bool:
    positive, counted = outcomes.actual == label, outcomes.weights > 0
    has_the_class = np.zeros(outcomes.rounds[-1] + 1, dtype=bool)
    has_the_class[outcomes.rounds[positive & counted]] = True
    return bool((has_the_class[outcomes.rounds] & counted & ~positive).any())
