"""Growing a tree: ranking the columns, and giving the kernels their memory."""

from dataclasses import dataclass

import numpy as np

from terazi.arrays import Array, Floats, Ints, Longs, midpoints, offsets, totals
from terazi.data.table import Table
from terazi.learners.tree import growing
from terazi.learners.tree.growing import Columns, Nodes, Plan, Work
from terazi.learners.tree.walking import Branches

MOST_HISTOGRAM_VALUES = 255


@dataclass(frozen=True, eq=False)
class Ranked:
    """A table's columns by rank, shared by all splits.

    Numeric column c's different values are `values[starts[c]:starts[c + 1]]`, in order.
    """

    bins: Array
    keys: Longs
    slot: Longs
    values: Floats
    starts: Longs
    labels: Array
    x_log_x: Floats


def rank_columns(table: Table) -> Ranked:
    rows, n_numeric = np.arange(table.n_rows), len(table.numbers)
    tags = table.labels.astype(np.int64) << growing.ROW_BITS | rows
    # Untouched lines of these cost no memory.
    bins = np.empty((n_numeric + len(table.codes), table.n_rows), dtype=np.uint16)
    keys = np.empty((n_numeric, table.n_rows), dtype=np.int64)
    bins[: len(table.codes)] = table.codes + 1
    n_bins, n_keys, slot, values = len(table.codes), 0, [], []
    for numbers in table.numbers:
        ordered = np.sort(numbers)
        known = ordered[: ordered.searchsorted(np.nan)]
        is_new = np.concatenate(([True], known[1:] != known[:-1]))[: len(known)]
        values.append(known[is_new])
        if len(values[-1]) <= MOST_HISTOGRAM_VALUES:
            growing.bin_numbers(numbers, values[-1], bins[n_bins])
            slot.append(n_bins)
            n_bins += 1
        else:
            ranks = np.full(table.n_rows, growing.BLANK_RANK)
            ranks[: len(known)] = np.cumsum(is_new) - 1
            keys[n_keys] = ranks << growing.RANK_SHIFT | tags[np.argsort(numbers)]
            if len(values[-1]) < table.n_rows:
                keys[n_keys].sort()  # equal values in order of row, whatever else the table holds
            slot.append(~n_keys)
            n_keys += 1
    return Ranked(
        bins[:n_bins],
        keys[:n_keys],
        np.array([*slot, *range(len(table.codes))], dtype=np.int64),
        np.concatenate([np.empty(0), *values]),
        offsets([len(each) for each in values]),
        table.labels.astype(np.uint16),
        np.append(0, (rows + 1) * np.log2(rows + 1)),
    )


def grow(table: Table, rows: Ints, weights: Floats, plan: Plan) -> tuple[Branches, Floats]:
    """The unpruned tree, and the class weights of each of its nodes."""
    return Grower(table, rows, plan, float(weights.sum())).grow(rows, weights)


class Grower:
    """Grows any number of trees on samples of `rows`, in the same working memory."""

    def __init__(self, table: Table, rows: Ints, plan: Plan, weight: float = 0) -> None:
        self._table, self._plan, self._ranked = table, plan, table.derived(rank_columns)
        self._columns = _columns(table, self._ranked, rows, weight, plan.quinlan)
        self._work = _work(self._ranked, self._columns, len(rows), table.n_classes)
        self._nodes = _nodes(len(rows) // 2 + 2 * len(self._work.branch_starts), table.n_classes)

    def grow(self, rows: Ints, weights: Floats | None, seed: int = 0) -> tuple[Branches, Floats]:
        work, nodes, ranked = self._work, self._nodes, self._ranked
        weight_of = totals(rows, weights, self._table.n_rows)
        growing.plant(ranked.keys, weight_of, self._columns.labels, seed, nodes, work)
        while (need := growing.grow_nodes(self._columns, self._plan, nodes, work)) != growing.DONE:
            if need == growing.NEEDS_NODES:
                nodes = self._nodes = Nodes(*(_longer(array, 2 * len(array)) for array in nodes))
            else:
                work = self._work = _with_more_rows(work)
        size = work.state[growing.N_NODES]
        test, feature, cut = (
            nodes.test[:size].copy(),
            nodes.feature[:size].copy(),
            nodes.cut[:size].copy(),
        )
        at, threshold = np.flatnonzero(test == growing.THRESHOLD), np.zeros(size)
        threshold[at] = midpoints(*ranked.values[ranked.starts[feature[at]] + cut[at].T])
        cut[test != growing.SUBSET] = 0
        for index in np.unique(feature[at]) if self._plan.quinlan else ():
            # C4.5 moves each threshold down to the largest training value not above it.
            ordered, own = np.sort(self._table.numbers[index, rows]), at[feature[at] == index]
            threshold[own] = ordered[ordered.searchsorted(threshold[own], "right") - 1]
        members = nodes.members[: work.state[growing.N_MEMBERS]].copy()
        first_child, n_children = nodes.first_child[:size].copy(), nodes.n_children[:size].copy()
        return Branches(
            test, feature, threshold, first_child, n_children, cut, members
        ), nodes.counts[:size].copy()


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
                np.fmax.reduce(numbers) - np.fmin.reduce(numbers) > 1000 * growing.GRAIN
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
    return [
        int(
            (values.searchsorted(values + 2 * growing.GRAIN, "right") - np.arange(len(values))).max(
                initial=1
            )
        )
        - 1
        for values in np.split(ranked.values, ranked.starts[1:-1])[: len(table.numbers)]
    ]


def _work(ranked: Ranked, columns: Columns, n_rows: int, n_classes: int) -> Work:
    n_features, room = len(columns.slot), n_rows + 1
    n_levels = int(columns.n_values[columns.slot >= 0].max(initial=2)) + 2
    return Work(
        state=np.zeros(5, dtype=np.int64),
        rows=np.empty(room, dtype=np.uint32),
        weights=np.empty(room),
        keys=np.empty((len(ranked.keys), room), dtype=np.int64),
        spare=np.empty(room, dtype=np.int64),
        spare_weights=np.empty(room),
        local=np.empty(room, dtype=np.uint16),
        cells=np.empty(room, dtype=np.uint32),
        weight_of=np.empty(len(ranked.labels)),
        branch_of=np.empty(len(ranked.labels), dtype=np.uint16),
        histogram=np.zeros(growing.COPIES * n_levels * n_classes),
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
        splits=np.zeros((n_features, 4)),
        x_log_x=ranked.x_log_x,
    )


def _with_more_rows(work: Work) -> Work:
    """Blanks are copied into several branches, so the waiting nodes can outgrow the table."""
    room = len(work.rows) * 3 // 2 + 1
    keys = np.empty((len(work.keys), room), dtype=np.int64)
    keys[:, : len(work.rows)] = work.keys
    return work._replace(
        keys=keys, rows=_longer(work.rows, room), weights=_longer(work.weights, room)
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
