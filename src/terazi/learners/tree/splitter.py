"""Kernels that choose the column on which a node splits."""

import math

from terazi.compute.kernels import inner
from terazi.learners.tree.cuts import best_cut, best_sorted_cut, known_keys, many_way
from terazi.learners.tree.histograms import clear, order_levels, tally
from terazi.learners.tree.impurity import x_log_x
from terazi.learners.tree.many_levels import MOST_LEVELS_UNCHARGED, predictive_gain
from terazi.learners.tree.workspace import (
    AVERAGE_GAIN,
    CONSTANT,
    GAIN,
    HIGH,
    LEAST_WEIGHT,
    LOW,
    N_CUTS,
    PLAIN_GAIN,
    RANK_SHIFT,
    SLACK,
    SPLIT_INFO,
    Columns,
    Plan,
    Work,
    uniform,
)

AVERAGE_WITHIN = 1e-3
"""C4.5 takes a gain that falls short of the average by less than this."""


@inner
def _assess(
    feature: int, start: int, end: int, width: int, total: float, weighted: bool, measure: int,
    columns: Columns, plan: Plan, work: Work,
) -> bool:  # fmt: skip
    """Write the feature's best split into `work.splits`; say whether it has one."""
    slot = columns.slot[feature]
    numeric = feature < columns.n_numeric
    values = columns.values[columns.starts[feature if numeric else 0] :]
    crowding = columns.crowding[feature]
    if slot < 0:
        count = known_keys(work.keys[~slot, start:end], width, weighted, work)
    else:
        count = tally(columns.bins[slot], columns.n_values[feature], start, end, width, work)
    known = 0.0
    for label in range(width):
        known += work.known[label]
    least = plan.min_leaf
    if numeric and plan.quinlan:
        least = max(least, min(25.0, 0.1 * known / len(work.local_of)))
    work.splits[feature, LEAST_WEIGHT] = least
    least *= 1 - SLACK

    gain, sizes, left, cuts, low, high = -math.inf, 0.0, 0.0, 1, 0, 0
    if count < 2:
        work.state[CONSTANT] |= 1 << feature if feature < 63 else 0
    elif slot < 0:
        keys = work.keys[~slot, start : start + count]
        gain, index, left, cuts = best_sorted_cut(
            keys, width, least, measure, weighted, values, crowding, work
        )
        low, high = keys[index] >> RANK_SHIFT, keys[index + 1] >> RANK_SHIFT
    elif numeric:
        gain, index, left, cuts = best_cut(
            work.levels, count, width, least, measure, values, crowding, work
        )
        low, high = work.levels[index] - 1, work.levels[index + 1] - 1
    elif plan.subsets:
        # With two classes the best subset is a cut in this order (Breiman). With more, each
        # class against the rest is tried.
        for label in range(1 if width == 2 or count == 2 else width):
            order_levels(count, width, label, work)
            cut_gain, index, weight, _ = best_cut(
                work.order, count, width, least, measure, values, crowding, work
            )
            if cut_gain > gain + SLACK * total:
                gain, left, low, high = cut_gain, weight, label, index
    else:
        gain, sizes = many_way(count, width, least, measure, work)
    work.splits[feature, PLAIN_GAIN], work.splits[feature, N_CUTS] = gain, cuts
    work.splits[feature, LOW], work.splits[feature, HIGH] = low, high
    has_many_levels = not numeric and columns.n_values[feature] > MOST_LEVELS_UNCHARGED
    if plan.charge_levels and has_many_levels and gain > -math.inf:
        bits = predictive_gain(count, width, known, work)
        # A split's Gini gain is never more than its bits, so the one cap serves both measures.
        gain = min(gain, bits) if bits > SLACK * total else -math.inf
    if slot >= 0:
        clear(count, width, work)
    if gain == -math.inf:
        return False
    if numeric and plan.quinlan and not plan.gini:
        gain -= math.log2(max(cuts, 1))
        if gain <= SLACK * total:
            return False
    if plan.ratio:
        if left:
            sizes = x_log_x(left) + x_log_x(known - left)
        sizes += x_log_x(total - known)
        work.splits[feature, SPLIT_INFO] = (x_log_x(total) - sizes) / total
    work.splits[feature, GAIN] = gain / total
    return True


@inner
def choose(
    start: int, end: int, width: int, total: float, weighted: bool, measure: int,
    columns: Columns, plan: Plan, work: Work,
) -> int:  # fmt: skip
    """The feature to split on, or -1."""
    candidates, splits = work.candidates, work.splits
    n_features = len(candidates)
    usable = looked = 0
    for turn in range(n_features):
        if usable == plan.tried:
            break
        pick = turn
        if plan.tried < n_features:
            pick += int(uniform(work.state) * (n_features - turn))
            candidates[turn], candidates[pick] = candidates[pick], candidates[turn]
        feature = candidates[turn]
        splits[feature, GAIN] = -1.0
        if feature > 62 or not work.state[CONSTANT] >> feature & 1:
            usable += _assess(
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
        work.notes[AVERAGE_GAIN] = summed / max(counted, 1)
        average = work.notes[AVERAGE_GAIN] - (AVERAGE_WITHIN if plan.quinlan else SLACK)
    chosen, best = -1, -1.0
    for turn in range(looked):
        feature = candidates[turn]
        gain = splits[feature, GAIN]
        if gain < max(average, plan.min_gain) - SLACK or (plan.quinlan and gain <= SLACK):
            continue
        score = gain / splits[feature, SPLIT_INFO] if plan.ratio else gain
        if score > best + SLACK:
            chosen, best = feature, score
    return chosen
