"""Scores of a confusion matrix. An undefined score is NaN, never 0."""

from typing import NamedTuple

import numpy as np

from terazi.compute.arrays import Floats, ratio


class Margins(NamedTuple):
    """All that these scores need of a matrix. Classes are the last axis of each array."""

    hits: Floats
    actual: Floats
    decided: Floats

    @classmethod
    def of(cls, confusion: Floats) -> "Margins":
        hits = np.diagonal(confusion, axis1=-2, axis2=-1)
        return cls(hits, confusion.sum(axis=-1), confusion.sum(axis=-2))

    @property
    def total(self) -> Floats:
        return np.asarray(self.actual.sum(axis=-1))

    @property
    def others(self) -> Floats:
        """For each class, the weight of the other classes."""
        return self.total[..., None] - self.actual

    @property
    def false_negatives(self) -> Floats:
        return self.actual - self.hits

    @property
    def false_positives(self) -> Floats:
        return self.decided - self.hits

    @property
    def true_negatives(self) -> Floats:
        return self.others - self.false_positives


def precision(margins: Margins) -> Floats:
    return ratio(margins.hits, margins.decided)


def recall(margins: Margins) -> Floats:
    return ratio(margins.hits, margins.actual)


def specificity(margins: Margins) -> Floats:
    return ratio(margins.true_negatives, margins.others)


def f_beta(margins: Margins, beta: float = 1.0) -> Floats:
    """In this form it is defined even where precision is not."""
    return ratio((1 + beta**2) * margins.hits, beta**2 * margins.actual + margins.decided)


def mean_of_defined(per_class: Floats, weights: Floats | float = 1.0) -> Floats:
    counted = np.where(np.isnan(per_class), 0.0, weights)
    return ratio((np.nan_to_num(per_class) * counted).sum(axis=-1), counted.sum(axis=-1))


def accuracy(margins: Margins) -> Floats:
    return ratio(margins.hits.sum(axis=-1), margins.total)


def balanced_accuracy(margins: Margins) -> Floats:
    return mean_of_defined(recall(margins))


def g_mean(margins: Margins) -> Floats:
    recalls = recall(margins)
    logs = np.log(np.where(recalls == 0, 1, recalls))
    return np.where((recalls == 0).any(axis=-1), 0.0, np.exp(mean_of_defined(logs)))


def _beyond_chance(margins: Margins) -> Floats:
    chance = (margins.actual * margins.decided).sum(axis=-1)
    return np.asarray(margins.hits.sum(axis=-1) * margins.total - chance)


def _mismatch(first: Floats, second: Floats) -> Floats:
    """The weight of pairs of unlike classes, summed so that one class alone gives exactly 0."""
    return np.asarray((first * (second.sum(axis=-1, keepdims=True) - second)).sum(axis=-1))


def kappa(margins: Margins) -> Floats:
    return ratio(_beyond_chance(margins), _mismatch(margins.actual, margins.decided))


def mcc(margins: Margins) -> Floats:
    spread = _mismatch(margins.actual, margins.actual) * _mismatch(margins.decided, margins.decided)
    return ratio(_beyond_chance(margins), np.sqrt(spread))
