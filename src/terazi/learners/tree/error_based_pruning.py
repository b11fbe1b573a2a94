"""Kernels of C4.5's error-based pruning, with subtree raising."""

import math
from typing import NamedTuple

from terazi.compute.arrays import Array, Floats, Ints, Longs
from terazi.compute.kernels import inner, kernel, wide
from terazi.learners.tree.walking import BLANK, Branches, Rows, Scratch, branch_of, walk
from terazi.learners.tree.workspace import LEAF

SMALLER_TREE_WINS_WITHIN = 0.1
NODE, START, END, NEXT_BRANCH, BLANKS = range(5)  # the slots of a step of `Pruning.path`
WAS_LEAF, MADE_LEAF, KEPT, RAISED = range(4)  # what becomes of a node


@inner
def upper_limit(rate: float, size: float, z: float) -> float:
    """The top of Wilson's interval for a rate seen in `size` rows."""
    spread = z * math.sqrt(rate * (1 - rate) / size + (z / size) ** 2 / 4)
    return (rate + z * z / (2 * size) + spread) / (1 + z * z / size)


@inner
def _estimated_errors(counts: Floats, confidence: float, z: float) -> float:
    """A leaf's errors at the upper confidence limit of its error rate."""
    size = right = 0.0
    for count in counts:
        size, right = size + count, max(right, count)
    errors = size - right
    if size <= 0:
        return 0.0
    # The normal approximation fails below one error: interpolate from the exact limit for none.
    at_least_one = max(errors, 1.0)
    if at_least_one + 0.5 >= size:
        added = max(size - at_least_one, 0.0)
    else:
        added = size * upper_limit((at_least_one + 0.5) / size, size, z) - at_least_one
    if errors < 1:
        for_none = size * (1 - confidence ** (1 / size))
        added = for_none + errors * (added - for_none)
    return errors + added


class Pruning(NamedTuple):
    """`path` has a step for each node from the root down to the current one.

    A node's rows are a run of `data.rows`, which are shuffled and reweighted in place. They are
    sorted by branch, and the blanks travel along the run to join each branch in its turn.

    `log` takes a line each time that a node is settled, while it has room. `n_settled` counts on.
    """

    confidence: float
    z: float
    labels: Ints
    weights: Floats
    counts: Floats
    sizes: Floats
    errors: Floats
    added: Floats
    touched: Ints
    is_touched: Array
    shares: Floats
    ends: Longs
    path: Longs
    taken: Ints
    spare_rows: Ints
    spare_weights: Floats
    log: Floats
    n_settled: Longs


@inner
def _recount(node: int, start: int, end: int, data: Rows, pruning: Pruning) -> None:
    for label in range(pruning.counts.shape[1]):
        pruning.counts[node, label] = 0.0
    size = 0.0
    for entry in range(start, end):
        pruning.counts[node, pruning.labels[data.rows[entry]]] += pruning.weights[entry]
        size += pruning.weights[entry]
    pruning.sizes[node] = size


@inner
def _sort(node: int, start: int, end: int, tree: Branches, data: Rows, pruning: Pruning) -> int:
    """Order the rows by branch, and note each child's share. Gives the number of leading blanks."""
    first, width = wide(tree.first_child[node]), wide(tree.n_children[node])
    shares, ends = pruning.shares[first : first + width], pruning.ends[first : first + width]
    rows, weights, taken = data.rows[start:end], pruning.weights[start:end], pruning.taken
    for branch in range(width):
        shares[branch], ends[branch] = 0.0, 0
    known, blanks = 0.0, 0
    for entry in range(len(rows)):
        pruning.spare_rows[entry], pruning.spare_weights[entry] = rows[entry], weights[entry]
        branch = taken[entry] = branch_of(node, wide(rows[entry]), tree, data.numbers, data.codes)
        if branch == BLANK:
            blanks += 1
        else:
            shares[branch] += weights[entry]
            ends[branch] += 1
    for branch in range(width):
        known += shares[branch]
    place, next_blank = start + blanks, start
    for branch in range(width):
        shares[branch] = shares[branch] / known if known else 1 / width
        ends[branch], place = place, place + ends[branch]
    for entry in range(len(rows)):
        if taken[entry] == BLANK:
            place, next_blank = next_blank, next_blank + 1
        else:
            place = ends[taken[entry]]
            ends[taken[entry]] += 1
        data.rows[place] = pruning.spare_rows[entry]
        pruning.weights[place] = pruning.spare_weights[entry]
    return blanks


@inner
def _enter(step: Longs, below: Longs, tree: Branches, pruning: Pruning) -> None:
    """Make `below` the step's next branch, with the blanks at their share."""
    child = tree.first_child[step[NODE]] + step[NEXT_BRANCH]
    start = pruning.ends[child - 1] - step[BLANKS] if step[NEXT_BRANCH] else step[START]
    share = pruning.shares[child]
    below[NODE], below[START], below[NEXT_BRANCH] = child, start, 0
    below[END] = pruning.ends[child] if share else start
    for entry in range(start, start + step[BLANKS] if share else start):
        pruning.weights[entry] *= share
    step[NEXT_BRANCH] += 1


@inner
def _leave(node: int, below: Longs, tree: Branches, data: Rows, pruning: Pruning) -> None:
    """Move the blanks to the end of a branch's rows, and give them their weights back."""
    rows, weights, place = data.rows, pruning.weights, below[END]
    for entry in range(below[END] - 1, below[START] - 1, -1):
        row, weight = rows[entry], weights[entry]
        if branch_of(node, wide(row), tree, data.numbers, data.codes) == BLANK:
            place -= 1
            rows[entry], weights[entry] = rows[place], weights[place]
            rows[place], weights[place] = row, weight / pruning.shares[below[NODE]]


@inner
def _errors_if_raised(
    step: Longs, child: int, tree: Branches, data: Rows, pruning: Pruning, scratch: Scratch
) -> float:
    """The child's estimated errors if its siblings' rows went down it too."""
    node, count = step[NODE], 0
    for entry in range(step[START], step[END]):
        row, weight = wide(data.rows[entry]), pruning.weights[entry]
        taken = branch_of(node, row, tree, data.numbers, data.codes)
        if taken == child - tree.first_child[node]:
            continue
        weight *= 1 - pruning.shares[child] if taken == BLANK else 1.0
        for place in range(walk(child, row, tree, pruning.sizes, data, scratch)):
            leaf = scratch.reached[place]
            pruning.added[leaf, pruning.labels[row]] += weight * scratch.reached_weights[place]
            if not pruning.is_touched[leaf]:
                pruning.is_touched[leaf], pruning.touched[count] = True, leaf
                count += 1
    errors = pruning.errors[child]
    for leaf in pruning.touched[:count]:
        added = pruning.added[leaf]
        for label in range(len(added)):
            added[label] += pruning.counts[leaf, label]
        errors += _estimated_errors(added, pruning.confidence, pruning.z) - pruning.errors[leaf]
        for label in range(len(added)):
            added[label] = 0.0
        pruning.is_touched[leaf] = False
    return float(errors)


@inner
def _log(
    node: int, outcome: int, largest: int, as_leaf: float, as_tree: float, as_branch: float,
    pruning: Pruning,
) -> None:  # fmt: skip
    """The line has the fields of `trace.Settlement`."""
    if pruning.n_settled[0] < len(pruning.log):
        line, right = pruning.log[pruning.n_settled[0]], 0.0
        for count in pruning.counts[node]:
            right = max(right, count)
        line[0], line[1], line[2] = node, outcome, largest
        line[3], line[4] = pruning.sizes[node], pruning.sizes[node] - right
        line[5], line[6], line[7] = as_leaf, as_tree, as_branch
    pruning.n_settled[0] += 1


@inner
def _settle(step: Longs, tree: Branches, data: Rows, pruning: Pruning, scratch: Scratch) -> bool:
    """Keep the node, make it a leaf, or raise its largest branch; say if it was raised."""
    node = step[NODE]
    as_leaf = _estimated_errors(pruning.counts[node], pruning.confidence, pruning.z)
    pruning.errors[node] = as_leaf
    if tree.test[node] == LEAF:
        _log(node, wide(WAS_LEAF), node, as_leaf, as_leaf, as_leaf, pruning)
        return False
    as_tree, largest = 0.0, wide(tree.first_child[node])
    for child in range(largest, largest + tree.n_children[node]):
        as_tree += pruning.errors[child]
        if pruning.sizes[child] >= pruning.sizes[largest]:
            largest = child
    as_branch = as_leaf
    if tree.test[largest] != LEAF:
        as_branch = _errors_if_raised(step, largest, tree, data, pruning, scratch)
    outcome = wide(RAISED)
    if as_leaf <= min(as_tree, as_branch) + SMALLER_TREE_WINS_WITHIN:
        outcome = MADE_LEAF
    elif as_branch > as_tree + SMALLER_TREE_WINS_WITHIN:
        outcome = KEPT
    _log(node, outcome, largest, as_leaf, as_tree, as_branch, pruning)
    if outcome == MADE_LEAF:
        tree.test[node], tree.n_children[node] = LEAF, 0
        return False
    if outcome == KEPT:
        pruning.errors[node] = as_tree
        return False
    tree.test[node], tree.feature[node] = tree.test[largest], tree.feature[largest]
    tree.threshold[node] = tree.threshold[largest]
    tree.subset[node, 0], tree.subset[node, 1] = tree.subset[largest, 0], tree.subset[largest, 1]
    tree.n_children[node] = tree.n_children[largest]
    tree.first_child[node] = tree.first_child[largest]
    return True


@kernel
def prune_pessimistically(tree: Branches, data: Rows, pruning: Pruning, scratch: Scratch) -> None:
    """Settle each node after its children. A raised branch is pruned again with its new rows."""
    path, depth = pruning.path, 0
    path[0, NODE] = path[0, START] = path[0, NEXT_BRANCH] = 0
    path[0, END] = len(data.rows)
    while depth >= 0:
        step, below = path[depth], path[depth + 1]
        node = step[NODE]
        if step[NEXT_BRANCH] == 0:
            _recount(node, step[START], step[END], data, pruning)
            if tree.n_children[node]:
                step[BLANKS] = _sort(node, step[START], step[END], tree, data, pruning)
        elif step[BLANKS]:
            _leave(node, below, tree, data, pruning)
        if step[NEXT_BRANCH] < tree.n_children[node]:
            _enter(step, below, tree, pruning)
            depth += 1
        elif _settle(step, tree, data, pruning, scratch):
            step[NEXT_BRANCH] = 0
        else:
            depth -= 1
