"""Kernels that deal a node's rows out to its branches."""

import numpy as np

from terazi.compute.arrays import Floats
from terazi.compute.kernels import inner, wide
from terazi.learners.tree.histograms import clear, fill, order_levels, tally
from terazi.learners.tree.workspace import (
    BLANK_RANK,
    HIGH,
    LOW,
    MANY_WAY,
    N_MEMBERS,
    RANK_SHIFT,
    ROW_MASK,
    THRESHOLD,
    Columns,
    Nodes,
    Work,
    uniform,
)


@inner
def mark_subset(
    node: int, feature: int, start: int, end: int, width: int,
    columns: Columns, nodes: Nodes, work: Work,
) -> None:  # fmt: skip
    """List the lighter side's levels, so that levels absent from the node join the heavier."""
    bins = columns.bins[columns.slot[feature]]
    count = tally(bins, columns.n_values[feature], start, end, width, work)
    order_levels(count, width, int(work.splits[feature, LOW]), work)
    lead = 0.0
    for index in range(count):
        level = work.order[index]
        side = int(index > work.splits[feature, HIGH])
        work.branch_of_level[level] = side
        for label in range(width):
            lead += (1 - 2 * side) * work.histogram[level * width + label]
    nodes.cut[node, 0] = work.state[N_MEMBERS]
    for index in range(count):
        level = work.levels[index]
        work.branch_of_level[level] ^= lead > 0
        if work.branch_of_level[level] == 0:
            nodes.members[work.state[N_MEMBERS]] = level - 1
            work.state[N_MEMBERS] += 1
    nodes.cut[node, 1] = work.state[N_MEMBERS]
    clear(count, width, work)


@inner
def route(
    test: int, feature: int, start: int, end: int, n_branches: int, columns: Columns, work: Work
) -> None:
    """Fill `work.branch_of`. A blank takes the branch number after the last."""
    slot, low, branch_of = columns.slot[feature], int(work.splits[feature, LOW]), work.branch_of
    if slot < 0:
        for key in work.keys[~slot, start:end]:
            rank = key >> RANK_SHIFT
            branch_of[key & ROW_MASK] = int(rank > low) + int(rank == BLANK_RANK)
        return
    bins = columns.bins[slot]
    for row in work.rows[start:end]:
        level = wide(bins[row])
        if level == 0:
            branch_of[row] = n_branches
        elif test == THRESHOLD:
            branch_of[row] = level - 1 > low
        else:
            branch_of[row] = level - 1 if test == MANY_WAY else work.branch_of_level[level]


@inner
def count_branches(
    node: int,
    first: int,
    n_branches: int,
    start: int,
    end: int,
    width: int,
    counts: Floats,
    work: Work,
) -> int:
    """Give the children the class counts of their known rows; return the number of blank rows.

    The blanks' counts go after the last child's.
    """
    fill(work.branch_of, n_branches + 1, start, end, width, work)
    sizes = work.branch_ends
    for branch in range(n_branches + 1):
        sizes[branch], work.seen[branch >> 5], work.branch_weights[branch] = 0, 0, 0.0
        for label in range(counts.shape[1]):
            counts[first + branch, label] = 0.0
            if counts[node, label] > 0:
                cell = branch * width + work.local_of[label]
                counts[first + branch, label], work.histogram[cell] = work.histogram[cell], 0.0
                work.branch_weights[branch] += counts[first + branch, label]
    if n_branches > 2 or work.branch_weights[n_branches]:  # else `halve` counts as it goes
        for row in work.rows[start:end]:
            sizes[work.branch_of[row]] += 1
    return int(sizes[n_branches])


@inner
def scatter_blanks(start: int, end: int, work: Work) -> None:
    """Send each blank row down one of two branches, drawn in proportion to their weights."""
    share = work.branch_weights[0] / (work.branch_weights[0] + work.branch_weights[1])
    for row in work.rows[start:end]:
        if work.branch_of[row] == 2:
            work.branch_of[row] = uniform(work.state) >= share


@inner
def halve(start: int, end: int, work: Work) -> None:
    """Partition in two, in place and in order. Writing to both sides avoids an unsure jump."""
    branch_of, spare, spare_weights = work.branch_of, work.spare, work.spare_weights
    rows, weights = work.rows[start:end], work.weights[start:end]
    kept = moved = np.uint64(0)
    for entry in range(len(rows)):
        row, weight = rows[entry], weights[entry]
        rows[kept], weights[kept], spare[moved], spare_weights[moved] = row, weight, row, weight
        side = np.uint64(branch_of[row])
        moved += side
        kept += np.uint64(1) - side
    later_rows, later_weights = rows[kept:], weights[kept:]
    for entry in range(len(later_rows)):
        later_rows[entry], later_weights[entry] = spare[entry], spare_weights[entry]
    for column in range(len(work.keys)):
        keys = work.keys[column, start:end]
        kept = moved = np.uint64(0)
        for entry in range(len(keys)):
            key = keys[kept] = spare[moved] = keys[entry]
            side = np.uint64(branch_of[key & ROW_MASK])
            moved += side
            kept += np.uint64(1) - side
        later = keys[kept:]
        for entry in range(len(later)):
            later[entry] = spare[entry]
    work.branch_starts[0], work.branch_starts[2] = start, end
    work.branch_starts[1] = end - len(later_rows)


@inner
def spread(start: int, end: int, n_branches: int, work: Work) -> None:
    """Partition in any number of ways, in order, copying blanks into every branch with rows."""
    spare, places, shares = work.spare, work.branch_ends, work.branch_weights
    for column in range(-1, len(work.keys)):
        for entry in range(end - start):
            if column < 0:
                spare[entry] = work.rows[start + entry]
                work.spare_weights[entry] = work.weights[start + entry]
            else:
                spare[entry] = work.keys[column, start + entry]
        for branch in range(n_branches):
            places[branch] = work.branch_starts[branch]
        for entry in range(end - start):
            taken = wide(work.branch_of[spare[entry] & ROW_MASK])
            blank = taken == n_branches
            for branch in range(0 if blank else taken, n_branches if blank else taken + 1):
                if shares[branch] == 0:
                    continue
                place = places[branch]
                places[branch] += 1
                if column >= 0:
                    work.keys[column, place] = spare[entry]
                else:
                    work.rows[place] = spare[entry]
                    share = shares[branch] if blank else 1.0
                    work.weights[place] = work.spare_weights[entry] * share


@inner
def lay_out(first: int, n_branches: int, start: int, counts: Floats, work: Work) -> int:
    """Share the blanks among the children and place the children's runs; give the last's end."""
    known = 0.0
    for branch in range(n_branches):
        known += work.branch_weights[branch]
    blanks, place = work.branch_ends[n_branches], start
    for branch in range(n_branches):
        work.branch_starts[branch] = place
        work.branch_weights[branch] /= known
        if work.branch_ends[branch]:
            place += work.branch_ends[branch] + blanks
        if blanks:
            for label in range(counts.shape[1]):
                blank_weight = counts[first + n_branches, label]
                counts[first + branch, label] += work.branch_weights[branch] * blank_weight
    work.branch_starts[n_branches] = place
    return place
