"""Cutting a grown tree back. Given a `record`, each way of pruning adds its decisions to it."""

from copy import deepcopy
from statistics import NormalDist

import numpy as np

from terazi.compute.arrays import Floats, Ints, offsets, shares
from terazi.data.table import Table
from terazi.learners.tree import error_based_pruning, sweeps, walking
from terazi.learners.tree.trace import CutBack, ErrorBased, Prunings, Settlement
from terazi.learners.tree.walking import Branches, Rows, Scratch
from terazi.learners.tree.workspace import LEAF, SUBSET
from terazi.metrics.policy import DecisionPolicy, times_costs

Grown = tuple[Branches, Floats]


def collapse(grown: Grown, record: Prunings | None = None) -> Grown:
    """Drop the subtrees that make no fewer training errors than their roots."""
    tree, counts = grown
    errors = counts.sum(axis=1) - counts.max(axis=1)
    return _applied(cut_back("collapse", tree, counts, errors, slack=1e-3), record)


def cut_back(
    kind: str, tree: Branches, counts: Floats, losses: Floats, slack: float, price: float = 0
) -> CutBack:
    """The smallest subtree whose leaves' `losses` have the least sum."""
    n_children, achieved = tree.n_children.copy(), losses.copy()
    sweeps.cut_back(tree.first_child, n_children, achieved, slack)
    return CutBack(kind, tree, counts, losses, achieved, n_children, price)


def _applied(cut: CutBack, record: Prunings | None) -> Grown:
    if record is not None:
        record.append(cut)
    return _compact(cut.tree._replace(n_children=cut.n_children), cut.counts)


def pessimistic(
    tree: Branches,
    table: Table,
    rows: Ints,
    weights: Floats,
    confidence: float,
    record: Prunings | None = None,
) -> Grown:
    """Quinlan's error-based pruning, with subtree raising."""
    pruned, state = _settled(tree, table, rows, weights, confidence, log_lines=0)
    if record is not None:
        # A raised branch is settled again, so only a first run can tell how long the log is.
        pruned, state = _settled(tree, table, rows, weights, confidence, state.n_settled[0])
        log = [Settlement(*map(int, line[:3]), *line[3:]) for line in state.log.tolist()]
        record.append(ErrorBased(tree, state.confidence, state.z, log))
    return _compact(pruned, state.counts)


def _settled(
    tree: Branches, table: Table, rows: Ints, weights: Floats, confidence: float, log_lines: int
) -> tuple[Branches, error_based_pruning.Pruning]:
    size = len(tree.test)
    tree = deepcopy(tree)
    state = error_based_pruning.Pruning(
        confidence=float(confidence),
        z=NormalDist().inv_cdf(1 - confidence),
        labels=table.labels,
        weights=weights.copy(),
        counts=np.zeros((size, table.n_classes)),
        sizes=np.zeros(size),
        errors=np.zeros(size),
        added=np.zeros((size, table.n_classes)),
        touched=np.empty(size, dtype=np.int32),
        is_touched=np.zeros(size, dtype=bool),
        shares=np.zeros(size),
        ends=np.empty(size, dtype=np.int64),
        path=np.zeros((size + 1, 5), dtype=np.int64),
        taken=np.empty(len(rows), dtype=np.int32),
        spare_rows=np.empty(len(rows), dtype=np.int32),
        spare_weights=np.empty(len(rows)),
        log=np.empty((log_lines, len(Settlement._fields))),
        n_settled=np.zeros(1, dtype=np.int64),
    )
    data = Rows(table.numbers, table.codes, rows.copy())
    error_based_pruning.prune_pessimistically(tree, data, state, Scratch.of_size(size))
    return tree, state


def recount(grown: Grown, table: Table, rows: Ints) -> Floats:
    """The class weights of `rows` in each node. Blanks follow the shares in `counts`."""
    tree, counts = grown
    recounted, data = np.zeros_like(counts), Rows(table.numbers, table.codes, rows)
    scratch = Scratch.of_size(len(counts))
    walking.add_leaf_counts(
        tree, counts.sum(axis=1), table.labels, table.weights, data, scratch, recounted
    )
    sweeps.add_up(tree.first_child, tree.n_children, recounted)
    return recounted


def reduced_error(
    grown: Grown, table: Table, rows: Ints, costs: Floats, record: Prunings | None = None
) -> Grown:
    """Cut wherever that costs no more on `rows`, which the tree was not grown on."""
    tree, counts = grown
    losses = _losses_on(tree, counts, table, rows, costs)
    return _applied(cut_back("reduced_error", tree, counts, losses, slack=1e-9), record)


def cost_complexity(
    grown: Grown, costs: Floats, alpha: float, record: Prunings | None = None
) -> Grown:
    """The subtree with the least training cost a row plus `alpha` for each leaf."""
    tree, counts = grown
    losses, price = _penalised(counts, costs, alpha), alpha * counts[0].sum()
    return _applied(cut_back("cost_complexity", tree, counts, losses, 1e-9, price), record)


def held_out_losses(
    grown: Grown, table: Table, rows: Ints, costs: Floats, alphas: Floats
) -> Floats:
    """What `rows` cost under cost-complexity pruning of each strength."""
    tree, counts = grown
    losses = _losses_on(tree, counts, table, rows, costs)
    order = np.empty(len(counts), np.int32)
    by_alpha = []
    for alpha in alphas:
        n_children = tree.n_children.copy()
        sweeps.cut_back(tree.first_child, n_children, _penalised(counts, costs, alpha), 1e-9)
        kept = order[: sweeps.reachable(tree.first_child, n_children, order)]
        by_alpha.append(losses[kept[n_children[kept] == 0]].sum())
    return np.array(by_alpha)


def _penalised(counts: Floats, costs: Floats, alpha: float) -> Floats:
    return np.asarray(
        times_costs(counts, costs).min(axis=1) + alpha * counts[0].sum() * counts.any(axis=1)
    )


def _losses_on(tree: Branches, counts: Floats, table: Table, rows: Ints, costs: Floats) -> Floats:
    """What `rows` would cost at each node, were it a leaf."""
    probabilities = np.tile(shares(counts[0]), (len(counts), 1))
    sweeps.shrink(tree.first_child, tree.n_children, counts, 0.0, probabilities)
    decisions = DecisionPolicy(costs).for_class_weights(counts[0]).decide(probabilities)
    return np.asarray((recount((tree, counts), table, rows) * costs.T[decisions]).sum(axis=1))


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
