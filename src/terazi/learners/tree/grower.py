"""Growing a tree: giving the kernels their memory, and reading the result."""

import numpy as np

from terazi.compute.arrays import Array, Floats, Ints, midpoints, totals
from terazi.data.table import Table
from terazi.learners.tree import node_expansion, walking, workspace
from terazi.learners.tree.histograms import COPIES
from terazi.learners.tree.ranked_columns import Ranked, rank_columns
from terazi.learners.tree.walking import Branches
from terazi.learners.tree.workspace import Columns, Nodes, Plan, Samples, Work

CELLS_AT_ONCE = 5 * 10**7
"""So that a call of the kernel ends within about a second, and a run can be stopped."""


def grow(table: Table, rows: Ints, weights: Floats, plan: Plan) -> tuple[Branches, Floats]:
    """The unpruned tree, and the class weights of each of its nodes."""
    sample = totals(rows, weights, table.n_rows)[None]
    return Grower(table, rows, plan, float(weights.sum())).grow(sample, [0])[0]


class Grower:
    """Grows any number of trees on samples of `rows`, in the same working memory."""

    def __init__(self, table: Table, rows: Ints, plan: Plan, weight: float = 0) -> None:
        self._table, self._plan, self._ranked = table, plan, table.derived(rank_columns)
        self._rows = rows
        self._columns = _columns(table, self._ranked, rows, weight, plan.quinlan)
        self._work = _work(self._ranked, self._columns, len(rows), table.n_classes)
        self._nodes = _nodes(len(rows) // 2 + 2 * len(self._work.branch_starts), table.n_classes)

    @property
    def work(self) -> Work:
        """Its `splits` and `notes` are those of the last node whose columns were searched."""
        return self._work

    @property
    def crowded(self) -> Array:
        return self._columns.crowded

    def grow(self, weights: Floats, seeds: list[int]) -> list[tuple[Branches, Floats]]:
        """A tree for each line of `weights`, which is [sample, row of the table]."""
        work, nodes = self._work, self._nodes
        roots, first_members = np.empty((2, len(seeds) + 1), dtype=np.int64)
        samples = Samples(weights, np.array(seeds), self._ranked.keys, roots, first_members)
        work.state[:] = 0
        while (
            need := node_expansion.grow_nodes(
                self._columns, self._plan, samples, nodes, work, CELLS_AT_ONCE
            )
        ) != workspace.DONE:
            if need == workspace.NEEDS_NODES:
                nodes = self._nodes = Nodes(*(_longer(array, 2 * len(array)) for array in nodes))
            elif need == workspace.NEEDS_ROWS:
                work = self._work = _with_more_rows(work)
        roots[-1], first_members[-1] = work.state[[workspace.N_NODES, workspace.N_MEMBERS]]
        branches, counts = self._branches(roots[-1]), nodes.counts[: roots[-1]].copy()
        trees = walking.separated(branches, roots, first_members)
        return list(zip(trees, np.split(counts, roots[1:-1]), strict=True))

    def _branches(self, size: int) -> Branches:
        """The grown tests, copied out of the working memory, with thresholds in place of ranks."""
        nodes, ranked = self._nodes, self._ranked
        test, feature = nodes.test[:size].copy(), nodes.feature[:size].copy()
        cut = nodes.cut[:size].copy()
        first_child = nodes.first_child[:size].copy()
        n_children = nodes.n_children[:size].copy()
        at, threshold = np.flatnonzero(test == workspace.THRESHOLD), np.zeros(size)
        threshold[at] = midpoints(*ranked.values[ranked.starts[feature[at]] + cut[at].T])
        cut[test != workspace.SUBSET] = 0
        for index in np.unique(feature[at]) if self._plan.quinlan else ():
            # C4.5 moves each threshold down to the largest training value not above it.
            ordered = np.sort(self._table.numbers[index, self._rows])
            own = at[feature[at] == index]
            threshold[own] = ordered[ordered.searchsorted(threshold[own], "right") - 1]
        members = nodes.members[: self._work.state[workspace.N_MEMBERS]].copy()
        return Branches(test, feature, threshold, first_child, n_children, cut, members)


def _columns(table: Table, ranked: Ranked, rows: Ints, weight: float, quinlan: bool) -> Columns:
    levels = np.array(table.schema.level_counts, dtype=np.int64)
    # C4.5 keeps columns with nearly a level a row out of the average gain, unless all are so.
    crowded = np.append(np.zeros(len(table.numbers), bool), levels >= 0.3 * weight)
    crowded &= quinlan and not crowded.all()
    crowding = np.zeros(len(crowded), dtype=np.int64)
    if quinlan:
        crowding[: len(table.numbers)] = table.derived(_most_values_within_grain)
        for index in np.flatnonzero(crowding):
            numbers = table.numbers[index, rows]
            crowding[index] *= (
                np.fmax.reduce(numbers) - np.fmin.reduce(numbers) > 1000 * workspace.GRAIN
            )
    n_values = np.append(np.diff(ranked.starts), levels)
    return Columns(
        ranked.bins,
        ranked.slot,
        n_values,
        len(table.numbers),
        ranked.labels,
        crowded,
        ranked.values,
        ranked.starts,
        crowding,
    )


def _most_values_within_grain(table: Table) -> list[int]:
    ranked = table.derived(rank_columns)
    bounds = []
    for values in np.split(ranked.values, ranked.starts[1:-1])[: len(table.numbers)]:
        reach = values.searchsorted(values + 2 * workspace.GRAIN, "right") - np.arange(len(values))
        bounds.append(int(reach.max(initial=1)) - 1)
    return bounds


def _work(ranked: Ranked, columns: Columns, n_rows: int, n_classes: int) -> Work:
    n_features, capacity = len(columns.slot), n_rows + 1
    n_levels = int(columns.n_values[columns.slot >= 0].max(initial=2)) + 2
    return Work(
        state=np.zeros(6, dtype=np.int64),
        rows=np.empty(capacity, dtype=np.uint32),
        weights=np.empty(capacity),
        keys=np.empty((len(ranked.keys), capacity), dtype=np.int64),
        spare=np.empty(capacity, dtype=np.int64),
        spare_weights=np.empty(capacity),
        local=np.empty(capacity, dtype=np.uint16),
        weight_of=np.empty(len(ranked.labels)),
        branch_of=np.empty(len(ranked.labels), dtype=np.uint16),
        histogram=np.zeros(COPIES * n_levels * n_classes),
        seen=np.zeros(n_levels // 32 + 1, dtype=np.int64),
        levels=np.zeros(n_levels, dtype=np.int64),
        order=np.zeros(n_levels, dtype=np.int64),
        order_keys=np.empty(n_levels),
        branch_of_level=np.empty(n_levels, dtype=np.int64),
        branch_weights=np.empty(n_levels),
        branch_starts=np.empty(n_levels, dtype=np.int64),
        branch_ends=np.empty(n_levels, dtype=np.int64),
        local_of=np.zeros(n_classes, dtype=np.int64),
        totals=np.empty(n_classes),
        known=np.empty(n_classes),
        left=np.empty(n_classes),
        terms=np.empty(2 * n_classes),
        candidates=np.arange(n_features),
        splits=np.zeros((n_features, 7)),
        notes=np.zeros(2),
        x_log_x=ranked.x_log_x,
    )


def _with_more_rows(work: Work) -> Work:
    """Blanks are copied into several branches, so the waiting nodes can outgrow the table."""
    capacity = len(work.rows) * 3 // 2 + 1
    keys = np.empty((len(work.keys), capacity), dtype=np.int64)
    keys[:, : len(work.rows)] = work.keys
    return work._replace(
        keys=keys, rows=_longer(work.rows, capacity), weights=_longer(work.weights, capacity)
    )


def _nodes(size: int, n_classes: int) -> Nodes:
    return Nodes(
        test=np.empty(size, dtype=np.int8),
        feature=np.empty(size, dtype=np.int32),
        first_child=np.empty(size, dtype=np.int32),
        n_children=np.empty(size, dtype=np.int32),
        cut=np.empty((size, 2), dtype=np.int32),
        counts=np.empty((size, n_classes)),
        members=np.empty(size, dtype=np.int32),
        waiting=np.empty((size, 5), dtype=np.int64),
    )


def _longer(array: Array, length: int) -> Array:
    longer = np.empty((length, *array.shape[1:]), dtype=array.dtype)
    longer[: len(array)] = array
    return longer
