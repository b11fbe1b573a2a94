"""Cutting a grown tree back."""

from copy import deepcopy
from statistics import NormalDist

import numpy as np

from terazi.arrays import Floats, Ints, offsets
from terazi.data.table import Table
from terazi.learners.tree import sweeps, walking
from terazi.learners.tree.growing import LEAF, SUBSET
from terazi.learners.tree.walking import Branches, Rows, Scratch

Grown = tuple[Branches, Floats]


def collapse(tree: Branches, counts: Floats) -> Grown:
    """Drop the subtrees that make no fewer training errors than their roots."""
    return cut_back(tree, counts, counts.sum(axis=1) - counts.max(axis=1), slack=1e-3)


def cut_back(tree: Branches, counts: Floats, losses: Floats, slack: float) -> Grown:
    """The smallest subtree whose leaves' `losses` have the least sum."""
    n_children = tree.n_children.copy()
    sweeps.cut_back(tree.first_child, n_children, losses.copy(), slack)
    return _compact(tree._replace(n_children=n_children), counts)


def pessimistic(tree: Branches, table: Table, rows: Ints, confidence: float) -> Grown:
    """Quinlan's error-based pruning, with subtree raising."""
    size = len(tree.test)
    tree = deepcopy(tree)
    state = walking.Pruning(
        confidence=float(confidence),
        z=NormalDist().inv_cdf(1 - confidence),
        labels=table.labels,
        weights=table.weights[rows],
        counts=np.zeros((size, table.n_classes)),
        sizes=np.zeros(size),
        errors=np.zeros(size),
        added=np.zeros((size, table.n_classes)),
        touched=np.empty(size, dtype=np.int32),
        is_touched=np.zeros(size, dtype=bool),
        shares=np.zeros(size),
        path=np.zeros((size + 1, 3), dtype=np.int64),
    )
    data = Rows(table.numbers, table.codes, rows.copy())
    walking.prune_pessimistically(tree, data, state, Scratch.of_size(size))
    return _compact(tree, state.counts)


def _compact(tree: Branches, counts: Floats) -> Grown:
    """Without the nodes that were cut off, and with nothing left of a new leaf's test."""
    order = np.empty(len(counts), dtype=np.int32)
    kept = order[: sweeps.reachable(tree.first_child, tree.n_children, order)]
    n_children = tree.n_children[kept]
    splits = n_children > 0
    test = np.where(splits, tree.test[kept], LEAF)
    spans = tree.subset[kept] * (test == SUBSET)[:, None]
    lengths = spans[:, 1] - spans[:, 0]
    starts = offsets(lengths)
    members = tree.members[np.repeat(spans[:, 0] - starts[:-1], lengths) + np.arange(starts[-1])]
    compact = Branches(
        test.astype(np.int8),
        tree.feature[kept] * splits,
        tree.threshold[kept] * splits,
        ((offsets(n_children)[:-1] + 1) * splits).astype(np.int32),
        n_children,
        np.column_stack((starts[:-1], starts[1:])).astype(np.int32),
        members,
    )
    return compact, counts[kept]
