"""The kernels that grow every kind of tree, node after node."""

import numpy as np

from terazi.compute.arrays import Array, Floats
from terazi.compute.kernels import inner, kernel, wide
from terazi.learners.tree.impurity import ENTROPY, GINI, WHOLE_ENTROPY
from terazi.learners.tree.partitioning import (
    count_branches,
    halve,
    lay_out,
    mark_subset,
    route,
    scatter_blanks,
    spread,
)
from terazi.learners.tree.splitter import choose
from terazi.learners.tree.workspace import (
    CHI_SQUARE,
    CONSTANT,
    DONE,
    HIGH,
    LOW,
    MANY_WAY,
    N_MEMBERS,
    N_NODES,
    N_TREES,
    N_WAITING,
    NEEDS_NODES,
    NEEDS_ROWS,
    PAUSED,
    RANDOM,
    ROW_MASK,
    SLACK,
    SUBSET,
    THRESHOLD,
    Columns,
    Nodes,
    Plan,
    Samples,
    Work,
)


@inner
def _plant(samples: Samples, labels: Array, nodes: Nodes, work: Work) -> None:
    """Begin the next tree: the rows that have weight are its root's, the one waiting node."""
    state = work.state
    tree, root = state[N_TREES], state[N_NODES]
    weight_of = samples.weights[tree]
    samples.roots[tree], samples.first_members[tree] = root, state[N_MEMBERS]
    for label in range(nodes.counts.shape[1]):
        nodes.counts[root, label] = 0.0
    size = 0
    for row in range(len(weight_of)):
        work.rows[size], work.weights[size] = row, weight_of[row]
        work.branch_of[row], work.weight_of[row] = weight_of[row] > 0, weight_of[row]
        size += int(weight_of[row] > 0)
    for entry in range(size):
        nodes.counts[root, labels[work.rows[entry]]] += work.weights[entry]
    for column in range(len(samples.keys)):
        place = 0
        for key in samples.keys[column]:
            work.keys[column, place] = key
            place += wide(work.branch_of[key & ROW_MASK])
    nodes.waiting[0, 1] = nodes.waiting[0, 3] = nodes.waiting[0, 4] = 0
    nodes.waiting[0, 0], nodes.waiting[0, 2] = root, size
    state[RANDOM] = samples.seeds[tree] % 2147483646 + 1
    state[N_TREES], state[N_NODES], state[N_WAITING] = tree + 1, root + 1, 1


@inner
def _is_significant(first: int, n_branches: int, counts: Floats, plan: Plan, work: Work) -> bool:
    """Pearson's chi-square test of branch against class, on the rows that are not blank."""
    total, statistic, n_rows, n_columns = 0.0, 0.0, 0, 0
    for branch in range(n_branches):
        total += work.branch_weights[branch]
        n_rows += work.branch_weights[branch] > 0
    for label in range(counts.shape[1]):
        in_class = 0.0
        for branch in range(n_branches):
            in_class += counts[first + branch, label]
        n_columns += in_class > 0
        for branch in range(n_branches):
            expected = in_class * work.branch_weights[branch] / total
            if expected > 0:
                statistic += (counts[first + branch, label] - expected) ** 2 / expected
    work.notes[CHI_SQUARE] = statistic
    return bool(statistic > plan.chi_square_limits[(n_rows - 1) * (n_columns - 1)])


@inner
def _focus(node: int, counts: Floats, work: Work) -> tuple[int, float]:
    """Number the classes that occur in the node from 0; give how many, and the node's weight."""
    width, total = 0, 0.0
    for label in range(counts.shape[1]):
        if counts[node, label] > 0:
            work.local_of[label], work.totals[width] = width, counts[node, label]
            total += counts[node, label]
            width += 1
    return width, total


@inner
def _gather(start: int, end: int, labels: Array, sampled: bool, work: Work) -> tuple[bool, bool]:
    """Lay out what each column needs of the rows; say if any weight is not 1, or not whole."""
    rows, weights = work.rows[start:end], work.weights[start:end]
    for entry in range(len(rows)):
        work.local[entry] = work.local_of[labels[rows[entry]]]
    if sampled:  # a forest's weights count draws, and with no blank shared they stay as planted
        return True, False
    weighted = fractional = False
    for entry in range(len(rows)):
        weighted |= weights[entry] != 1.0
        fractional |= weights[entry] != np.floor(weights[entry])
    if weighted and len(work.keys):
        for entry in range(len(rows)):
            work.weight_of[rows[entry]] = weights[entry]
    return weighted, fractional


@kernel
def grow_nodes(
    columns: Columns, plan: Plan, samples: Samples, nodes: Nodes, work: Work, most_cells: int
) -> int:
    """Grow a tree on each sample. If it stops short it says why, and can be called again."""
    state, counts = work.state, nodes.counts
    widest, cells = len(work.branch_starts), 0
    while state[N_WAITING] or state[N_TREES] < len(samples.seeds):
        first = state[N_NODES]
        if first + widest > len(counts) or state[N_MEMBERS] + widest > len(nodes.members):
            return NEEDS_NODES
        if cells > most_cells:
            return PAUSED
        if not state[N_WAITING]:
            _plant(samples, columns.labels, nodes, work)
            continue
        top = state[N_WAITING] - 1
        node, start = nodes.waiting[top, 0], nodes.waiting[top, 1]
        end, depth = nodes.waiting[top, 2], nodes.waiting[top, 3]
        cells += (end - start) * (plan.tried + len(work.keys))
        state[N_WAITING] = top
        nodes.test[node] = nodes.feature[node] = 0
        nodes.first_child[node] = nodes.n_children[node] = 0
        nodes.cut[node, 0] = nodes.cut[node, 1] = 0
        width, total = _focus(node, counts, work)
        if width < 2 or depth >= plan.max_depth or total < plan.min_split * (1 - SLACK):
            continue
        weighted, fractional = _gather(start, end, columns.labels, plan.scatter_blanks, work)
        tabled = not fractional and total < len(work.x_log_x)
        measure = GINI if plan.gini else WHOLE_ENTROPY if tabled else ENTROPY
        state[CONSTANT] = nodes.waiting[top, 4]
        feature = choose(start, end, width, total, weighted, measure, columns, plan, work)
        if feature < 0:
            continue

        test, n_branches = THRESHOLD, 2
        if feature < columns.n_numeric:
            nodes.cut[node, 0] = work.splits[feature, LOW]
            nodes.cut[node, 1] = work.splits[feature, HIGH]
        elif plan.subsets:
            test = SUBSET
            mark_subset(node, feature, start, end, width, columns, nodes, work)
        else:
            test, n_branches = MANY_WAY, columns.n_values[feature]
        route(test, feature, start, end, n_branches, columns, work)
        blanks = count_branches(node, first, n_branches, start, end, width, counts, work)
        if len(plan.chi_square_limits) and not _is_significant(
            first, n_branches, counts, plan, work
        ):
            continue
        if blanks and plan.scatter_blanks:
            scatter_blanks(start, end, work)
            blanks = count_branches(node, first, n_branches, start, end, width, counts, work)
        if n_branches == 2 and not blanks:
            halve(start, end, work)
        elif lay_out(first, n_branches, start, counts, work) <= len(work.rows):
            spread(start, end, n_branches, work)
        else:
            state[N_WAITING] = top + 1
            return NEEDS_ROWS

        nodes.test[node], nodes.feature[node] = test, feature
        nodes.first_child[node], nodes.n_children[node] = first, n_branches
        state[N_NODES] = first + n_branches
        for branch in range(n_branches):
            top = state[N_WAITING]
            nodes.waiting[top, 0], nodes.waiting[top, 3] = first + branch, depth + 1
            nodes.waiting[top, 1] = work.branch_starts[branch]
            nodes.waiting[top, 2] = work.branch_starts[branch + 1]
            nodes.waiting[top, 4], state[N_WAITING] = state[CONSTANT], top + 1
    return DONE
