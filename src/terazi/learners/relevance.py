"""How much one column says about the class, by the measures that trees split on."""

import math
from dataclasses import dataclass

import numpy as np
import scipy  # its parts load on first use

from terazi.compute.arrays import Floats, Ints, cross_counts, midpoints, ratio, shares, totals
from terazi.data.table import Table
from terazi.learners.sweeps import Sweep, sweeps
from terazi.metrics.policy import FEW_CLASSES

LEAST_COLUMNS_TOGETHER = 100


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
    if counts.shape[1] > FEW_CLASSES:
        remaining = _running_bits(counts)[:-1] + _running_bits(counts[::-1])[-2::-1]
        size = 1 + int(np.argmax(remaining <= remaining.min() + 1e-9 * counts.sum()))
        return size, np.array([counts[:size].sum(axis=0), counts[size:].sum(axis=0)])
    left = np.cumsum(counts, axis=0)[:-1]
    right = np.maximum(counts.sum(axis=0) - left, 0)
    left_sizes, right_sizes = left.sum(axis=1), right.sum(axis=1)
    remaining = left_sizes * entropy(left) + right_sizes * entropy(right)
    index = int(np.argmax(remaining <= remaining.min() + 1e-9 * counts.sum()))
    return index + 1, np.array([left[index], right[index]])


def _running_bits(counts: Floats) -> Floats:
    """Weight times entropy of the values up to each, from the few cells that are not 0."""

    def bits(weights: Floats) -> Floats:
        return np.asarray(weights * np.log2(np.where(weights > 0, weights, 1)))

    values, labels = np.nonzero(counts > 0)
    by_class = np.argsort(labels, kind="stable")
    values, labels = values[by_class], labels[by_class]
    added = counts[values, labels]
    before = np.cumsum(added) - added
    before -= before[labels.searchsorted(labels)]  # each class starts from 0
    rises = totals(values, bits(before + added) - bits(before), len(counts))
    return np.asarray(bits(totals(values, added, len(counts)).cumsum()) - rises.cumsum())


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


def relevances(table: Table) -> list[Relevance]:
    """Of every feature, on all rows. Many short numeric columns are measured together."""
    found: list[Relevance] = []
    if len(table.numbers) > max(table.n_rows / 4, LEAST_COLUMNS_TOGETHER):
        for sweep in sweeps(table.numbers, table.n_classes):
            found += _at_best_cuts(sweep, table)
    rows, rest = table.all_rows, range(len(found), len(table.schema.features))
    return found + [relevance(table, feature, rows, table.weights) for feature in rest]


def _at_best_cuts(sweep: Sweep, table: Table) -> list[Relevance]:
    """`best_cut` and `Relevance.of`, for all the columns of a sweep."""
    left = sweep.running_weights(table.labels, table.weights, table.n_classes)
    right, is_cut = left[:, :, -1:] - left, sweep.is_cut
    remaining = np.where(is_cut, _summed_entropy(left) + _summed_entropy(right), np.inf)
    known, total = left[:, :, -1].sum(axis=0), float(table.weights.sum())
    places = np.argmax(remaining <= (remaining.min(axis=1) + 1e-9 * known)[:, None], axis=1)
    columns = np.flatnonzero(is_cut.any(axis=1))
    places, known = places[columns], known[columns]
    counts = np.stack([left[:, columns, places].T, right[:, columns, places].T], axis=1)
    sizes, classes = counts.sum(axis=2), counts.sum(axis=1)
    gain, gini_gain = (
        np.maximum((sizes * (impurity(classes)[:, None] - impurity(counts))).sum(axis=1) / total, 0)
        for impurity in (entropy, gini)
    )
    split_info = entropy(np.column_stack([sizes, np.maximum(total - known, 0)]))
    expected = sizes[:, :, None] * classes[:, None, :] / known[:, None, None]
    chi_square = ratio((counts - expected) ** 2, expected, 0).sum(axis=(1, 2))
    freedom = np.count_nonzero(classes, axis=1) - 1
    p = np.where(freedom > 0, scipy.special.chdtrc(freedom, chi_square), 1)
    thresholds = midpoints(sweep.values[columns, places], sweep.values[columns, places + 1])
    figures = [gain, ratio(gain, split_info, 0), gini_gain, chi_square, p, thresholds]
    found = [Relevance(0.0, 0.0, 0.0, 0.0, 1.0)] * len(is_cut)
    for column, own in zip(columns, np.column_stack(figures).tolist(), strict=True):
        found[column] = Relevance(*own)
    return found


def _summed_entropy(counts: Floats) -> Floats:
    """The entropy along the first axis, times the weight there."""
    entr = scipy.special.entr
    return np.asarray((entr(counts).sum(axis=0) - entr(counts.sum(axis=0))) / math.log(2))
