"""Kernels that send rows down a grown tree: to predict, and to prune as C4.5 does."""

import math
from typing import NamedTuple

import numpy as np

from terazi.arrays import MISSING, Array, Bytes, Floats, Ints, Longs
from terazi.kernels import inner, kernel, wide
from terazi.learners.tree.growing import LEAF, MANY_WAY, THRESHOLD

BLANK = -1
SMALLER_TREE_WINS_WITHIN = 0.1


class Branches(NamedTuple):
    """A tree's tests. Node 0 is the root; a node's children are consecutive and come after it.

    A THRESHOLD's first branch takes values up to `threshold`, a MANY_WAY has a branch a level, and
    a SUBSET's first branch takes the levels `members[subset[node, 0]:subset[node, 1]]`.
    """

    test: Bytes
    feature: Ints
    threshold: Floats
    first_child: Ints
    n_children: Ints
    subset: Ints
    members: Ints


class Rows(NamedTuple):
    numbers: Floats
    codes: Ints
    rows: Ints


class Scratch(NamedTuple):
    """Room for a walk: each array has a place a node."""

    nodes: Ints
    weights: Floats
    reached: Ints
    reached_weights: Floats

    @classmethod
    def of_size(cls, size: int) -> "Scratch":
        return cls(
            np.empty(size, np.int32), np.empty(size), np.empty(size, np.int32), np.empty(size)
        )


@inner
def _branch(node: int, row: int, tree: Branches, numbers: Floats, codes: Ints) -> int:
    if tree.test[node] == THRESHOLD:
        value = numbers[tree.feature[node], row]
        return BLANK if math.isnan(value) else int(value > tree.threshold[node])
    code = codes[tree.feature[node] - len(numbers), row]
    if code == MISSING or tree.test[node] == MANY_WAY:
        return int(code)
    low, high = tree.subset[node, 0], tree.subset[node, 1]
    while high - low > 1:
        middle = (low + high) // 2
        low, high = (middle, high) if tree.members[middle] <= code else (low, middle)
    return int(tree.members[low] != code)


@inner
def _walk(root: int, row: int, tree: Branches, sizes: Floats, data: Rows, scratch: Scratch) -> int:
    """List the leaves that a row reaches, with its share in each; give their number."""
    node, weight, waiting, count = wide(root), 1.0, 0, 0
    while True:
        if tree.test[node] == LEAF:
            scratch.reached[count], scratch.reached_weights[count] = node, weight
            count += 1
        else:
            first = wide(tree.first_child[node])
            branch = _branch(node, row, tree, data.numbers, data.codes)
            if branch != BLANK:
                node = first + branch
                continue
            for child in range(first, first + tree.n_children[node]):
                if sizes[child] > 0:
                    scratch.nodes[waiting] = child
                    scratch.weights[waiting] = weight * sizes[child] / sizes[node]
                    waiting += 1
        if not waiting:
            return count
        waiting -= 1
        node, weight = wide(scratch.nodes[waiting]), scratch.weights[waiting]


@kernel
def add_leaf_values(
    tree: Branches, sizes: Floats, values: Floats, data: Rows, scratch: Scratch, out: Floats
) -> None:
    """Add to each row's line of `out` the `values` of the leaves that it reaches."""
    for index in range(len(data.rows)):
        for place in range(_walk(0, wide(data.rows[index]), tree, sizes, data, scratch)):
            leaf, share = scratch.reached[place], scratch.reached_weights[place]
            for label in range(values.shape[1]):
                out[index, label] += share * values[leaf, label]


@kernel
def add_leaf_counts(
    tree: Branches, sizes: Floats, labels: Ints, weights: Floats, data: Rows, scratch: Scratch,
    out: Floats,
) -> None:  # fmt: skip
    """Add each row's weight to its class in the leaves that it reaches."""
    for row in data.rows:
        for place in range(_walk(0, wide(row), tree, sizes, data, scratch)):
            out[scratch.reached[place], labels[row]] += (
                scratch.reached_weights[place] * weights[row]
            )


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
        rate = (at_least_one + 0.5) / size
        spread = z * math.sqrt(rate * (1 - rate) / size + (z / size) ** 2 / 4)
        added = size * (rate + z * z / (2 * size) + spread) / (1 + z * z / size) - at_least_one
    if errors < 1:
        for_none = size * (1 - confidence ** (1 / size))
        added = for_none + errors * (added - for_none)
    return errors + added


class Pruning(NamedTuple):
    """`path` holds (node, end of its rows, next branch) from the root down to the current node.

    Every node's rows are the front of `data.rows`, which are shuffled and reweighted in place.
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
    path: Longs


@inner
def _recount(node: int, end: int, tree: Branches, data: Rows, pruning: Pruning) -> None:
    """The node's class weights, and the share of its known rows that each child takes."""
    first, width = tree.first_child[node], tree.n_children[node]
    for label in range(pruning.counts.shape[1]):
        pruning.counts[node, label] = 0.0
    for child in range(first, first + width):
        pruning.shares[child] = 0.0
    size = known = 0.0
    for entry in range(end):
        row, weight = wide(data.rows[entry]), pruning.weights[entry]
        pruning.counts[node, pruning.labels[row]] += weight
        size += weight
        branch = _branch(node, row, tree, data.numbers, data.codes) if width else BLANK
        if branch != BLANK:
            pruning.shares[first + branch] += weight
            known += weight
    pruning.sizes[node] = size
    for child in range(first, first + width):
        pruning.shares[child] = pruning.shares[child] / known if known else 1 / width


@inner
def _enter(node: int, branch: int, end: int, tree: Branches, data: Rows, pruning: Pruning) -> int:
    """Move a branch's rows to the front, with the blanks at their share; give their number."""
    rows, weights, share = (
        data.rows,
        pruning.weights,
        pruning.shares[tree.first_child[node] + branch],
    )
    count = 0
    for entry in range(end if share else 0):
        row, weight = rows[entry], weights[entry]
        taken = _branch(node, wide(row), tree, data.numbers, data.codes)
        if taken in (branch, BLANK):
            rows[entry], weights[entry] = rows[count], weights[count]
            rows[count], weights[count] = row, weight * share if taken == BLANK else weight
            count += 1
    return count


@inner
def _leave(node: int, branch: int, end: int, tree: Branches, data: Rows, pruning: Pruning) -> None:
    """Give the blanks among a branch's rows their weights back."""
    for entry in range(end):
        if _branch(node, wide(data.rows[entry]), tree, data.numbers, data.codes) == BLANK:
            pruning.weights[entry] /= pruning.shares[tree.first_child[node] + branch]


@inner
def _errors_if_raised(
    node: int, child: int, end: int, tree: Branches, data: Rows, pruning: Pruning, scratch: Scratch
) -> float:
    """The child's estimated errors if its siblings' rows went down it too."""
    count = 0
    for entry in range(end):
        row, weight = wide(data.rows[entry]), pruning.weights[entry]
        taken = _branch(node, row, tree, data.numbers, data.codes)
        if taken == child - tree.first_child[node]:
            continue
        weight *= 1 - pruning.shares[child] if taken == BLANK else 1.0
        for place in range(_walk(child, row, tree, pruning.sizes, data, scratch)):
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
def _settle(
    node: int, end: int, tree: Branches, data: Rows, pruning: Pruning, scratch: Scratch
) -> bool:
    """Keep the node, make it a leaf, or raise its largest branch; say if it was raised."""
    as_leaf = _estimated_errors(pruning.counts[node], pruning.confidence, pruning.z)
    pruning.errors[node] = as_leaf
    if tree.test[node] == LEAF:
        return False
    as_tree, largest = 0.0, wide(tree.first_child[node])
    for child in range(largest, largest + tree.n_children[node]):
        as_tree += pruning.errors[child]
        if pruning.sizes[child] >= pruning.sizes[largest]:
            largest = child
    as_branch = as_leaf
    if tree.test[largest] != LEAF:
        as_branch = _errors_if_raised(node, largest, end, tree, data, pruning, scratch)
    if as_leaf <= min(as_tree, as_branch) + SMALLER_TREE_WINS_WITHIN:
        tree.test[node], tree.n_children[node] = LEAF, 0
        return False
    if as_branch > as_tree + SMALLER_TREE_WINS_WITHIN:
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
    path = pruning.path
    depth = path[0, 0] = path[0, 2] = 0
    path[0, 1] = len(data.rows)
    while depth >= 0:
        node, end, branch = path[depth, 0], path[depth, 1], path[depth, 2]
        if branch == 0:
            _recount(node, end, tree, data, pruning)
        else:
            _leave(node, branch - 1, path[depth + 1, 1], tree, data, pruning)
        if branch < tree.n_children[node]:
            path[depth, 2] += 1
            depth += 1
            path[depth, 0], path[depth, 2] = tree.first_child[node] + branch, 0
            path[depth, 1] = _enter(node, branch, end, tree, data, pruning)
        elif _settle(node, end, tree, data, pruning, scratch):
            path[depth, 2] = 0
        else:
            depth -= 1
