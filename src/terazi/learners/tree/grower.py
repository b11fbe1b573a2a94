"""Growing a tree: ranking the columns, and giving the kernels their memory."""

from dataclasses import dataclass

import numpy as np

from terazi.arrays import Array, Floats, Ints, Longs, midpoints, totals
from terazi.data.table import Table
from terazi.learners.tree import growing
from terazi.learners.tree.growing import Columns, Nodes, Plan, Work
from terazi.learners.tree.walking import Branches

MOST_HISTOGRAM_VALUES = 255


@dataclass(frozen=True, eq=False)
class Ranked:
    """A table's columns by rank, shared by all splits: only a rank's order is ever used."""

    bins: Array
    keys: Longs
    slot: Longs
    values: list[Floats]
    x_log_x: Floats


def rank_columns(table: Table) -> Ranked:
    rows = np.arange(table.n_rows)
    tags = np.maximum(table.labels, 0).astype(np.int64) << growing.ROW_BITS | rows
    bins: list[Array] = []
    keys: list[Array] = []
    slot, values = [], []
    for numbers in table.numbers:
        ordered = np.sort(numbers)
        known = ordered[: ordered.searchsorted(np.nan)]
        is_new = np.concatenate(([True], known[1:] != known[:-1]))[: len(known)]
        values.append(known[is_new])
        if len(values[-1]) <= MOST_HISTOGRAM_VALUES:
            slot.append(len(bins))
            bins.append(np.empty(table.n_rows, dtype=np.uint16))
            growing.bin_numbers(numbers, values[-1], bins[-1])
        else:
            ranks = np.full(table.n_rows, growing.BLANK_RANK)
            ranks[: len(known)] = np.cumsum(is_new) - 1
            key = ranks << growing.RANK_SHIFT | tags[np.argsort(numbers)]
            slot.append(~len(keys))
            keys.append(key if is_new.sum() == table.n_rows else np.sort(key))
    slot += range(len(bins), len(bins) + len(table.codes))
    return Ranked(
        np.array([*bins, *(table.codes + 1)], dtype=np.uint16).reshape(-1, table.n_rows),
        np.array(keys, dtype=np.int64).reshape(-1, table.n_rows),
        np.array(slot, dtype=np.int64),
        values,
        np.append(0, (rows + 1) * np.log2(rows + 1)),
    )


def grow(table: Table, rows: Ints, plan: Plan, seed: int = 0) -> tuple[Branches, Floats]:
    """The unpruned tree, and the class weights of each of its nodes."""
    ranked = table.derived(rank_columns)
    weight_of = totals(rows, table.weights[rows], table.n_rows)
    columns = _columns(table, ranked, weight_of, plan)
    work = _work(ranked, columns, weight_of, table.n_classes, seed)
    nodes = _nodes(len(rows) // 2 + 2 * len(work.branch_starts), table.n_classes)
    nodes.counts[0] = table.class_weights(rows)
    work = work._replace(waiting=_longer(work.waiting, len(nodes.counts)))
    while (need := growing.grow_nodes(columns, plan, nodes, work)) != growing.DONE:
        if need == growing.NEEDS_NODES:
            nodes = Nodes(*(_longer(array, 2 * len(array)) for array in nodes))
            work = work._replace(waiting=_longer(work.waiting, len(nodes.counts)))
        else:
            room = len(work.rows) * 3 // 2 + 1
            keys = np.empty((len(work.keys), room), dtype=np.int64)
            keys[:, : len(work.rows)] = work.keys
            longer = {name: _longer(getattr(work, name), room) for name in ("rows", "weights")}
            work = work._replace(keys=keys, **longer)
    size = work.state[growing.N_NODES]
    test, feature, cut = nodes.test[:size], nodes.feature[:size], nodes.cut[:size]
    threshold = np.zeros(size)
    for index, values in enumerate(ranked.values):
        at = np.flatnonzero((test == growing.THRESHOLD) & (feature == index))
        if len(at):
            training = table.numbers[index, rows] if plan.quinlan else None
            threshold[at] = _thresholds(values[cut[at, 0]], values[cut[at, 1]], training)
    cut[test != growing.SUBSET] = 0
    members = nodes.members[: work.state[growing.N_MEMBERS]].copy()
    first_child, n_children = nodes.first_child[:size], nodes.n_children[:size]
    branches = Branches(test, feature, threshold, first_child, n_children, cut, members)
    return branches, nodes.counts[:size]


def _thresholds(low: Floats, high: Floats, training: Floats | None) -> Floats:
    """Midpoints, or as in C4.5 the largest `training` value that is not above the midpoint."""
    middle = midpoints(low, high)
    if training is None:
        return middle
    ordered = np.sort(training)
    return ordered[ordered.searchsorted(middle, "right") - 1]


def _columns(table: Table, ranked: Ranked, weight_of: Floats, plan: Plan) -> Columns:
    levels = np.array(table.schema.level_counts, dtype=np.int64)
    n_values = np.append([len(values) for values in ranked.values], levels).astype(np.int64)
    # C4.5 keeps columns with nearly a level a row out of the average gain, unless all are so.
    crowded = np.append(np.zeros(len(table.numbers), bool), levels >= 0.3 * weight_of.sum())
    crowded &= plan.quinlan and not crowded.all()
    labels = table.labels.astype(np.uint16)
    return Columns(ranked.bins, ranked.slot, n_values, len(table.numbers), labels, crowded)


def _work(ranked: Ranked, columns: Columns, weight_of: Floats, n_classes: int, seed: int) -> Work:
    present = weight_of > 0
    rows = np.flatnonzero(present).astype(np.uint32)
    keys = np.empty((len(ranked.keys), len(rows)), dtype=np.int64)
    growing.select_keys(ranked.keys, present, keys)
    n_features = len(columns.slot)
    n_levels = int(columns.n_values[columns.slot >= 0].max(initial=2)) + 2
    return Work(
        state=np.array([1, int(n_features > 0), 0, seed % 2147483646 + 1]),
        waiting=np.array([[0, 0, len(rows), 0]]),
        rows=rows,
        weights=weight_of[rows],
        keys=keys,
        spare=np.empty(len(rows), dtype=np.int64),
        spare_weights=np.empty(len(rows)),
        local=np.empty(len(rows), dtype=np.uint16),
        weight_of=np.empty(len(weight_of)),
        branch_of=np.empty(len(weight_of), dtype=np.uint16),
        histogram=np.zeros(n_levels * n_classes),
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


def _nodes(size: int, n_classes: int) -> Nodes:
    return Nodes(
        test=np.zeros(size, dtype=np.int8),
        feature=np.zeros(size, dtype=np.int32),
        first_child=np.zeros(size, dtype=np.int32),
        n_children=np.zeros(size, dtype=np.int32),
        cut=np.zeros((size, 2), dtype=np.int32),
        counts=np.empty((size, n_classes)),
        members=np.zeros(size, dtype=np.int32),
    )


def _longer(array: Array, length: int) -> Array:
    longer = np.zeros((length, *array.shape[1:]), dtype=array.dtype)
    longer[: len(array)] = array
    return longer
