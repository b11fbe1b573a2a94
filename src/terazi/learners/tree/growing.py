"""The tree grower's kernels, shared by every kind of tree.

A node's rows are a run of `work.rows`, and the runs of waiting nodes form a stack. A row that is
blank in a tested column is copied into every branch with a share of its weight.

A column with few values is searched through a histogram of the node. One with many keeps its
rows sorted, as 64-bit keys that are partitioned along with the rows.

Impurities are scaled by weight: w·entropy in bits, or w·Gini. Both are `_impurity(w, sum of
_term(class weight))`, so moving one row across a threshold changes one term on each side.
"""

import math
from typing import NamedTuple

import numpy as np

from terazi.arrays import Array, Floats, Ints, Longs
from terazi.kernels import inner, kernel, wide
from terazi.learners.lanes import lowest_bit

ROW_BITS, LABEL_BITS = 26, 10
RANK_SHIFT = ROW_BITS + LABEL_BITS
ROW_MASK, LABEL_MASK = (1 << ROW_BITS) - 1, (1 << LABEL_BITS) - 1
BLANK_RANK = (1 << ROW_BITS) - 1

LEAF, THRESHOLD, MANY_WAY, SUBSET = range(4)
DONE, NEEDS_ROWS, NEEDS_NODES = range(3)
GINI, ENTROPY, WHOLE_ENTROPY = range(3)  # whole weights have their terms in a table
N_NODES, N_WAITING, N_MEMBERS, RANDOM, CONSTANT = range(5)  # the slots of `work.state`
GAIN, SPLIT_INFO, LOW, HIGH = range(4)  # the slots of a column's best split

SLACK = 1e-9
GRAIN = 1.000001e-5
"""C4.5 charges a numeric column for its candidate cuts, but not for gaps as small as this."""

COPIES = 4
_LOG2_E = math.log2(math.e)
_MANTISSAS = 1 + np.arange(1024) / 1024
_LOG_TABLE = np.column_stack((np.log2(_MANTISSAS), 2.0**-52 / _MANTISSAS))


class Columns(NamedTuple):
    """`bins[slot[feature]]` holds 1 + each row's level or rank, and 0 for a blank.

    A negative slot means that the feature is `work.keys[~slot]` instead. A numeric
    feature's values by rank begin at `starts[feature]`, and those more than `crowding[feature]`
    ranks apart are sure to be more than GRAIN apart.
    """

    bins: Array
    slot: Longs
    n_values: Longs
    n_numeric: int
    labels: Array
    crowded: Array
    values: Floats
    starts: Longs
    crowding: Longs


class Plan(NamedTuple):
    """`quinlan` turns on C4.5's rules for numeric columns; `tried` is the columns a node sees."""

    gini: bool
    ratio: bool
    quinlan: bool
    subsets: bool
    scatter_blanks: bool
    min_leaf: float
    min_split: float
    min_gain: float
    max_depth: int
    tried: int
    chi_square_limits: Floats


class Nodes(NamedTuple):
    """A node's children are consecutive. `cut` holds the ranks on each side of a threshold, or
    the start and end in `members` of the levels that take a subset's first branch. A `waiting` node
    is (node, start, end, depth, a bit for each feature that is known to be constant in it).
    """

    test: Array
    feature: Ints
    first_child: Ints
    n_children: Ints
    cut: Ints
    counts: Floats
    members: Ints
    waiting: Longs


class Work(NamedTuple):
    state: Longs
    rows: Array
    weights: Floats
    keys: Longs
    spare: Longs
    spare_weights: Floats
    local: Array
    cells: Array
    weight_of: Floats
    branch_of: Array
    histogram: Floats
    seen: Longs
    levels: Longs
    order: Longs
    order_keys: Floats
    branch_of_level: Longs
    branch_weights: Floats
    branch_starts: Longs
    branch_ends: Longs
    local_of: Longs
    totals: Floats
    known: Floats
    left: Floats
    terms: Floats
    candidates: Longs
    splits: Floats
    x_log_x: Floats


@kernel
def bin_numbers(numbers: Floats, values: Floats, bins: Array) -> None:
    """1 + each number's place among the sorted `values`, or 0 for NaN."""
    for row in range(len(numbers)):
        value, place = numbers[row], 0
        for other in range(len(values)):  # counting is vectorised, and so beats bisection
            place += int(values[other] <= value)
        bins[row] = place


@kernel
def plant(
    keys: Longs, weight_of: Floats, labels: Array, seed: int, nodes: Nodes, work: Work
) -> None:
    """Make the rows that have weight the root's, and the root the one waiting node."""
    for label in range(nodes.counts.shape[1]):
        nodes.counts[0, label] = 0.0
    size = 0
    for row in range(len(weight_of)):
        work.rows[size], work.weights[size] = row, weight_of[row]
        work.branch_of[row] = weight_of[row] > 0
        size += int(weight_of[row] > 0)
    for entry in range(size):
        nodes.counts[0, labels[work.rows[entry]]] += work.weights[entry]
    for column in range(len(keys)):
        place = 0
        for key in keys[column]:
            work.keys[column, place] = key
            place += wide(work.branch_of[key & ROW_MASK])
    nodes.waiting[0, 0] = nodes.waiting[0, 1] = nodes.waiting[0, 3] = work.state[N_MEMBERS] = 0
    nodes.waiting[0, 4] = 0
    nodes.waiting[0, 2], work.state[RANDOM] = size, seed % 2147483646 + 1
    work.state[N_NODES] = work.state[N_WAITING] = 1


@inner
def _x_log_x(weight: float) -> float:
    """From the number's exponent, a table and a cubic: right to 1e-13, and quicker than a call."""
    bits = wide(np.float64(max(weight, 1e-300)).view(np.int64))
    step = bits >> 42 & 1023
    rest = float(bits & (1 << 42) - 1) * _LOG_TABLE[step, 1]
    mantissa = _LOG_TABLE[step, 0] + rest * (_LOG2_E + rest * (rest * (_LOG2_E / 3) - _LOG2_E / 2))
    return float(max(weight, 0.0) * ((bits >> 52) - 1023 + mantissa))


@inner
def _term(weight: float, measure: int, table: Floats) -> float:
    if measure == GINI:
        return weight * weight
    return (
        float(table[np.uint32(wide(weight + 0.5))])
        if measure == WHOLE_ENTROPY
        else _x_log_x(weight)
    )


@inner
def _impurity(weight: float, terms: float, measure: int, table: Floats) -> float:
    return weight - terms / weight if measure == GINI else _term(weight, measure, table) - terms


@inner
def _random(state: Longs) -> float:
    """Park and Miller's generator: its products fit 64 bits, compiled or not."""
    state[RANDOM] = state[RANDOM] * 48271 % 2147483647
    return float(state[RANDOM] / 2147483647)


@inner
def _fill(bins: Array, n_levels: int, start: int, end: int, width: int, work: Work) -> None:
    """Add the node's rows to the histogram, and mark their levels in `work.seen`."""
    histogram, seen, local, cell_of = work.histogram, work.seen, work.local, work.cells
    rows, weights, cells = work.rows[start:end], work.weights[start:end], n_levels * width
    if len(rows) < 2 * cells:
        first_word = 0
        for entry in range(len(rows)):
            level = wide(bins[rows[entry]])
            histogram[np.uint32(level * width + local[entry])] += weights[entry]
            if n_levels <= 32:
                first_word |= 1 << level
            else:
                seen[level >> 5] |= 1 << (level & 31)
        seen[0] |= first_word
        return
    # Sums into one cell must wait for each other, so rows take turns among copies of the histogram.
    for entry in range(len(rows)):
        cell_of[entry] = entry % COPIES * cells + wide(bins[rows[entry]]) * width + local[entry]
    for entry in range(len(rows)):
        histogram[cell_of[entry]] += weights[entry]
    for level in range(n_levels):
        weight = 0.0
        for cell in range(level * width, (level + 1) * width):
            for copy in range(1, COPIES):
                histogram[np.uint32(cell)] += histogram[np.uint32(cell + copy * cells)]
                histogram[np.uint32(cell + copy * cells)] = 0.0
            weight += histogram[np.uint32(cell)]
        seen[level >> 5] |= wide(weight > 0) << (level & 31)


@inner
def _tally(bins: Array, n_values: int, start: int, end: int, width: int, work: Work) -> int:
    """Fill the histogram, `work.known`, and the list of levels that occur; give their number."""
    histogram, seen, known = work.histogram, work.seen, work.known
    _fill(bins, n_values + 1, start, end, width, work)
    for label in range(width):
        known[label] = work.totals[label] - histogram[label]
        histogram[label] = 0.0
    seen[0] &= -2
    count = 0
    for word in range((n_values >> 5) + 1):
        bits = seen[word]
        seen[word] = 0
        while bits:
            work.levels[count] = word * 32 + lowest_bit(bits)
            bits &= bits - 1
            count += 1
    return count


@inner
def _clear(count: int, width: int, work: Work) -> None:
    for index in range(count):
        base = work.levels[index] * width
        for label in range(width):
            work.histogram[base + label] = 0.0


@inner
def _known(width: int, measure: int, work: Work) -> tuple[float, float]:
    """The weight and the summed terms of the node's rows that are not blank."""
    weight = terms = 0.0
    for label in range(width):
        weight += work.known[label]
        terms += _term(work.known[label], measure, work.x_log_x)
    return weight, terms


@inner
def _apart(low: int, high: int, values: Floats, crowding: int) -> bool:
    return not crowding or high - low > crowding or values[high] - values[low] > GRAIN


@inner
def _best_cut(
    levels: Longs,
    count: int,
    width: int,
    least: float,
    measure: int,
    values: Floats,
    crowding: int,
    work: Work,
) -> tuple[float, int, float, int]:
    """Of the cuts between `levels`: the best's gain, place and left weight, and their number."""
    histogram, known, left, table = work.histogram, work.known, work.left, work.x_log_x
    weight, terms = _known(width, measure, work)
    for label in range(width):
        left[label] = 0.0
    best, best_index, best_left, cuts, left_weight = math.inf, -1, 0.0, 0, 0.0
    for index in range(count - 1):
        base = levels[index] * width
        for label in range(width):
            left[label] += histogram[base + label]
            left_weight += histogram[base + label]
        if left_weight < least or weight - left_weight < least:
            continue
        cuts += _apart(levels[index] - 1, levels[index + 1] - 1, values, crowding)
        left_terms = right_terms = 0.0
        for label in range(width):
            left_terms += _term(left[label], measure, table)
            right_terms += _term(known[label] - left[label], measure, table)
        after = _impurity(left_weight, left_terms, measure, table)
        after += _impurity(weight - left_weight, right_terms, measure, table)
        if after < best - SLACK * weight:
            best, best_index, best_left = after, index, left_weight
    return _impurity(weight, terms, measure, table) - best, best_index, best_left, cuts


@inner
def _best_sorted_cut(
    keys: Longs,
    width: int,
    least: float,
    measure: int,
    weighted: bool,
    values: Floats,
    crowding: int,
    work: Work,
) -> tuple[float, int, float, int]:
    """As `_best_cut`, over sorted keys without blanks."""
    known, left, terms, table = work.known, work.left, work.terms, work.x_log_x
    weight, right_terms = _known(width, measure, work)
    before = _impurity(weight, right_terms, measure, table)
    for label in range(width):
        left[label] = terms[2 * label] = 0.0
        terms[2 * label + 1] = _term(known[label], measure, table)
    best, best_index, best_left, cuts = math.inf, -1, 0.0, 0
    left_weight = left_terms = 0.0
    second = 0.0
    for index in range(len(keys) - 1):
        key = keys[index]
        label = work.local_of[key >> ROW_BITS & LABEL_MASK]
        moved = work.weight_of[key & ROW_MASK] if weighted else 1.0
        left_weight += moved
        if width == 2:  # the common case stays in registers
            second += moved * label
        else:
            left[label] += moved
            left_term = _term(left[label], measure, table)
            right_term = _term(known[label] - left[label], measure, table)
            left_terms += left_term - terms[2 * label]
            right_terms += right_term - terms[2 * label + 1]
            terms[2 * label], terms[2 * label + 1] = left_term, right_term
        if key >> RANK_SHIFT == keys[index + 1] >> RANK_SHIFT:
            continue
        if left_weight < least or weight - left_weight < least:
            continue
        cuts += _apart(key >> RANK_SHIFT, keys[index + 1] >> RANK_SHIFT, values, crowding)
        if width == 2:
            first = left_weight - second
            left_terms = _term(first, measure, table) + _term(second, measure, table)
            right_terms = _term(known[0] - first, measure, table)
            right_terms += _term(known[1] - second, measure, table)
        after = _impurity(left_weight, left_terms, measure, table)
        after += _impurity(weight - left_weight, right_terms, measure, table)
        if after < best - SLACK * weight:
            best, best_index, best_left = after, index, left_weight
    return before - best, best_index, best_left, cuts


@inner
def _known_keys(keys: Longs, width: int, weighted: bool, work: Work) -> int:
    """Fill `work.known`, and give the number of keys before the blanks, which sort last."""
    for label in range(width):
        work.known[label] = work.totals[label]
    count = len(keys)
    while count and keys[count - 1] >> RANK_SHIFT == BLANK_RANK:
        count -= 1
        label = work.local_of[keys[count] >> ROW_BITS & LABEL_MASK]
        work.known[label] -= work.weight_of[keys[count] & ROW_MASK] if weighted else 1.0
    return count


@inner
def _order_levels(count: int, width: int, label: int, work: Work) -> None:
    """Sort the levels into `work.order` by their share of one class (Shell's sort)."""
    order, keys = work.order, work.order_keys
    for index in range(count):
        level = work.levels[index]
        weight = 0.0
        for other in range(width):
            weight += work.histogram[level * width + other]
        order[index], keys[index] = level, work.histogram[level * width + label] / weight
    gap = count
    while gap > 1:
        gap = gap // 3 + 1
        for index in range(gap, count):
            level, key, place = order[index], keys[index], index
            while place >= gap and keys[place - gap] > key:
                order[place], keys[place] = order[place - gap], keys[place - gap]
                place -= gap
            order[place], keys[place] = level, key


@inner
def _many_way(
    count: int, width: int, least: float, measure: int, work: Work
) -> tuple[float, float]:
    """The gain of one branch a level, and the branches' summed w·log(w)."""
    table = work.x_log_x
    after = sizes = 0.0
    big_enough = 0
    for index in range(count):
        base = work.levels[index] * width
        weight = terms = 0.0
        for label in range(width):
            weight += work.histogram[base + label]
            terms += _term(work.histogram[base + label], measure, table)
        after += _impurity(weight, terms, measure, table)
        sizes += _x_log_x(weight)
        big_enough += weight >= least
    if big_enough < 2:
        return -math.inf, 0.0
    weight, terms = _known(width, measure, work)
    return _impurity(weight, terms, measure, table) - after, sizes


@inner
def _assess(
    feature: int, start: int, end: int, width: int, total: float, weighted: bool, measure: int,
    columns: Columns, plan: Plan, work: Work,
) -> bool:  # fmt: skip
    """Write the feature's best split into `work.splits`; say whether it has one."""
    slot = columns.slot[feature]
    numeric = feature < columns.n_numeric
    values, crowding = (
        columns.values[columns.starts[feature if numeric else 0] :],
        columns.crowding[feature],
    )
    if slot < 0:
        count = _known_keys(work.keys[~slot, start:end], width, weighted, work)
    else:
        count = _tally(columns.bins[slot], columns.n_values[feature], start, end, width, work)
    known = 0.0
    for label in range(width):
        known += work.known[label]
    least = plan.min_leaf
    if numeric and plan.quinlan:
        least = max(least, min(25.0, 0.1 * known / len(work.local_of)))
    least *= 1 - SLACK

    gain, sizes, left, cuts, low, high = -math.inf, 0.0, 0.0, 1, 0, 0
    if count < 2:
        work.state[CONSTANT] |= 1 << feature if feature < 63 else 0
    elif slot < 0:
        keys = work.keys[~slot, start : start + count]
        gain, index, left, cuts = _best_sorted_cut(
            keys, width, least, measure, weighted, values, crowding, work
        )
        low, high = keys[index] >> RANK_SHIFT, keys[index + 1] >> RANK_SHIFT
    elif numeric:
        gain, index, left, cuts = _best_cut(
            work.levels, count, width, least, measure, values, crowding, work
        )
        low, high = work.levels[index] - 1, work.levels[index + 1] - 1
    elif plan.subsets:
        # With two classes the best subset is a cut in this order (Breiman). With more, each
        # class against the rest is tried.
        for label in range(1 if width == 2 or count == 2 else width):
            _order_levels(count, width, label, work)
            found, index, weight, _ = _best_cut(
                work.order, count, width, least, measure, values, crowding, work
            )
            if found > gain + SLACK * total:
                gain, left, low, high = found, weight, label, index
    else:
        gain, sizes = _many_way(count, width, least, measure, work)
    if slot >= 0:
        _clear(count, width, work)
    if gain == -math.inf:
        return False
    if numeric and plan.quinlan and not plan.gini:
        gain -= math.log2(max(cuts, 1))
        if gain <= SLACK * total:
            return False
    if plan.ratio:
        if left:
            sizes = _x_log_x(left) + _x_log_x(known - left)
        sizes += _x_log_x(total - known)
        work.splits[feature, SPLIT_INFO] = (_x_log_x(total) - sizes) / total
    work.splits[feature, GAIN] = gain / total
    work.splits[feature, LOW], work.splits[feature, HIGH] = low, high
    return True


@inner
def _choose(
    start: int, end: int, width: int, total: float, weighted: bool, measure: int,
    columns: Columns, plan: Plan, work: Work,
) -> int:  # fmt: skip
    """The feature to split on, or -1."""
    candidates, splits = work.candidates, work.splits
    n_features = len(candidates)
    found = looked = 0
    for turn in range(n_features):
        if found == plan.tried:
            break
        pick = turn
        if plan.tried < n_features:
            pick += int(_random(work.state) * (n_features - turn))
            candidates[turn], candidates[pick] = candidates[pick], candidates[turn]
        feature = candidates[turn]
        splits[feature, GAIN] = -1.0
        if feature > 62 or not work.state[CONSTANT] >> feature & 1:
            found += _assess(
                feature, start, end, width, total, weighted, measure, columns, plan, work
            )
        looked = turn + 1
    average = 0.0
    if plan.ratio:
        summed, counted = 0.0, 0
        for turn in range(looked):
            if splits[candidates[turn], GAIN] > -1 and not columns.crowded[candidates[turn]]:
                summed += splits[candidates[turn], GAIN]
                counted += 1
        if plan.quinlan and not counted:
            return -1
        average = summed / max(counted, 1) - (1e-3 if plan.quinlan else SLACK)
    chosen, best = -1, -1.0
    for turn in range(looked):
        feature = candidates[turn]
        gain = splits[feature, GAIN]
        if gain < max(average, plan.min_gain) - SLACK or (plan.quinlan and gain <= SLACK):
            continue
        merit = gain / splits[feature, SPLIT_INFO] if plan.ratio else gain
        if merit > best + SLACK:
            chosen, best = feature, merit
    return chosen


@inner
def _mark_subset(
    node: int, feature: int, start: int, end: int, width: int,
    columns: Columns, nodes: Nodes, work: Work,
) -> None:  # fmt: skip
    """List the lighter side's levels, so that levels absent from the node join the heavier."""
    bins = columns.bins[columns.slot[feature]]
    count = _tally(bins, columns.n_values[feature], start, end, width, work)
    _order_levels(count, width, int(work.splits[feature, LOW]), work)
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
    _clear(count, width, work)


@inner
def _route(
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
def _count_branches(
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
    _fill(work.branch_of, n_branches + 1, start, end, width, work)
    sizes = work.branch_ends
    for branch in range(n_branches + 1):
        sizes[branch], work.seen[branch >> 5], work.branch_weights[branch] = 0, 0, 0.0
        for label in range(counts.shape[1]):
            counts[first + branch, label] = 0.0
            if counts[node, label] > 0:
                cell = branch * width + work.local_of[label]
                counts[first + branch, label], work.histogram[cell] = work.histogram[cell], 0.0
                work.branch_weights[branch] += counts[first + branch, label]
    if n_branches > 2 or work.branch_weights[n_branches]:  # else `_halve` counts as it goes
        for row in work.rows[start:end]:
            sizes[work.branch_of[row]] += 1
    return int(sizes[n_branches])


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
    return bool(statistic > plan.chi_square_limits[(n_rows - 1) * (n_columns - 1)])


@inner
def _scatter_blanks(start: int, end: int, work: Work) -> None:
    """Send each blank row down one of two branches, drawn in proportion to their weights."""
    share = work.branch_weights[0] / (work.branch_weights[0] + work.branch_weights[1])
    for row in work.rows[start:end]:
        if work.branch_of[row] == 2:
            work.branch_of[row] = _random(work.state) >= share


@inner
def _halve(start: int, end: int, work: Work) -> None:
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
def _spread(start: int, end: int, n_branches: int, work: Work) -> None:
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
def _lay_out(first: int, n_branches: int, start: int, counts: Floats, work: Work) -> int:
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
def _gather(start: int, end: int, labels: Array, work: Work) -> tuple[bool, bool]:
    """Lay out what each column needs of the rows; say if any weight is not 1, or not whole."""
    rows, weights = work.rows[start:end], work.weights[start:end]
    weighted = fractional = False
    for entry in range(len(rows)):
        work.local[entry] = work.local_of[labels[rows[entry]]]
        weighted |= weights[entry] != 1.0
        fractional |= weights[entry] != np.floor(weights[entry])
    if weighted and len(work.keys):
        for entry in range(len(rows)):
            work.weight_of[rows[entry]] = weights[entry]
    return weighted, fractional


@kernel
def grow_nodes(columns: Columns, plan: Plan, nodes: Nodes, work: Work) -> int:
    """Split the waiting nodes. If it needs longer arrays it says so, and can be called again."""
    state, counts = work.state, nodes.counts
    widest = len(work.branch_starts)
    while state[N_WAITING]:
        top = state[N_WAITING] - 1
        node, start = nodes.waiting[top, 0], nodes.waiting[top, 1]
        end, depth = nodes.waiting[top, 2], nodes.waiting[top, 3]
        first = state[N_NODES]
        if first + widest > len(counts) or state[N_MEMBERS] + widest > len(nodes.members):
            return NEEDS_NODES
        state[N_WAITING] = top
        nodes.test[node] = nodes.feature[node] = nodes.first_child[node] = nodes.n_children[
            node
        ] = 0
        nodes.cut[node, 0] = nodes.cut[node, 1] = 0
        width, total = _focus(node, counts, work)
        if width < 2 or depth >= plan.max_depth or total < plan.min_split * (1 - SLACK):
            continue
        weighted, fractional = _gather(start, end, columns.labels, work)
        tabled = not fractional and total < len(work.x_log_x)
        measure = GINI if plan.gini else WHOLE_ENTROPY if tabled else ENTROPY
        state[CONSTANT] = nodes.waiting[top, 4]
        feature = _choose(start, end, width, total, weighted, measure, columns, plan, work)
        if feature < 0:
            continue

        test, n_branches = THRESHOLD, 2
        if feature < columns.n_numeric:
            nodes.cut[node, 0] = work.splits[feature, LOW]
            nodes.cut[node, 1] = work.splits[feature, HIGH]
        elif plan.subsets:
            test = SUBSET
            _mark_subset(node, feature, start, end, width, columns, nodes, work)
        else:
            test, n_branches = MANY_WAY, columns.n_values[feature]
        _route(test, feature, start, end, n_branches, columns, work)
        blanks = _count_branches(node, first, n_branches, start, end, width, counts, work)
        if len(plan.chi_square_limits) and not _is_significant(
            first, n_branches, counts, plan, work
        ):
            continue
        if blanks and plan.scatter_blanks:
            _scatter_blanks(start, end, work)
            blanks = _count_branches(node, first, n_branches, start, end, width, counts, work)
        if n_branches == 2 and not blanks:
            _halve(start, end, work)
        elif _lay_out(first, n_branches, start, counts, work) <= len(work.rows):
            _spread(start, end, n_branches, work)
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
