"""How much one column says about the class, by the measures that trees split on."""

import math
from dataclasses import dataclass

import numpy as np
import scipy  # its parts load on first use

from terazi.compute.arrays import Floats, Ints, cross_counts, midpoints, shares
from terazi.data.table import Table


def entropy(counts: Floats) -> Floats:
    """In bits, along the last axis."""
    return np.asarray(scipy.special.entr(shares(counts)).sum(axis=-1) / math.log(2))


def gini(counts: Floats) -> Floats:
    return np.asarray(1 - (shares(counts) ** 2).sum(axis=-1))


@dataclass(frozen=True)
class Relevance:
    """Of a split into branches. As in C4.5, blanks dilute the gains and count as one more branch.

    `threshold` is where a numeric column is cut: at its greatest information gain.
    """

    gain: float
    gain_ratio: float
    gini_gain: float
    chi_square: float
    p: float
    threshold: float | None = None

    @classmethod
    def of(cls, counts: Floats, total: float, threshold: float | None = None) -> "Relevance":
        """From the weights [branch, class] of the known rows, and the weight of all rows."""
        counts = counts[counts.sum(axis=1) > 0][:, counts.sum(axis=0) > 0]
        if min(counts.shape) < 2:
            return cls(0.0, 0.0, 0.0, 0.0, 1.0, threshold)
        sizes, classes = counts.sum(axis=1), counts.sum(axis=0)
        gain, gini_gain = (
            max(0.0, float(sizes @ (impurity(classes) - impurity(counts))) / total)
            for impurity in (entropy, gini)
        )
        split_info = float(entropy(np.append(sizes, max(total - sizes.sum(), 0))))
        expected = np.outer(sizes, classes) / sizes.sum()
        chi_square = float(((counts - expected) ** 2 / expected).sum())
        p = float(scipy.special.chdtrc((len(sizes) - 1) * (len(classes) - 1), chi_square))
        return cls(gain, gain / split_info, gini_gain, chi_square, p, threshold)


def counts_by_value(
    values: Floats, labels: Ints, weights: Floats, n_classes: int
) -> tuple[Floats, Floats]:
    """The different known values in order, and the weights [value, class]."""
    known = ~np.isnan(values)
    distinct, codes = np.unique(values[known], return_inverse=True)
    return distinct, cross_counts(codes, labels[known], weights[known], (len(distinct), n_classes))


def best_cut(counts: Floats) -> tuple[int, Floats]:
    """How many ordered values go left for the greatest gain, and the weights [side, class]."""
    left = np.cumsum(counts, axis=0)[:-1]
    right = np.maximum(counts.sum(axis=0) - left, 0)
    left_sizes, right_sizes = left.sum(axis=1), right.sum(axis=1)
    remaining = left_sizes * entropy(left) + right_sizes * entropy(right)
    index = int(np.argmax(remaining <= remaining.min() + 1e-9 * counts.sum()))
    return index + 1, np.array([left[index], right[index]])


def relevance(table: Table, feature: int, rows: Ints, weights: Floats) -> Relevance:
    labels, total = table.labels[rows], float(weights.sum())
    if (nominal := feature - len(table.numbers)) >= 0:
        shape = (table.schema.level_counts[nominal], table.n_classes)
        return Relevance.of(cross_counts(table.codes[nominal, rows], labels, weights, shape), total)
    distinct, counts = counts_by_value(
        table.numbers[feature, rows], labels, weights, table.n_classes
    )
    if len(distinct) < 2:
        return Relevance.of(counts, total)
    index, sides = best_cut(counts)
    return Relevance.of(sides, total, float(midpoints(distinct[index - 1], distinct[index])))
