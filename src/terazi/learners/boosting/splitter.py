"""Kernels that find a node's best split in its histogram."""

from terazi.compute.arrays import Floats, Longs, Octets
from terazi.compute.kernels import inner, subroutine, wide
from terazi.learners.boosting.workspace import HALF, LOWER_HALF, Data, Plan, Scratch

LEAST_HESSIAN = 1e-3
LEVEL_SMOOTHING = 10.0
"""Added to a level's hessian when levels are ordered, so that a rare one is not put at an end."""
MODULUS = 2**31 - 1


@inner
def uniform(seed: Longs) -> float:
    """The next number in (0, 1) of Park and Miller's generator."""
    seed[0] = seed[0] * 48271 % MODULUS
    return float(seed[0] / MODULUS)


@subroutine
def best_position(
    bins: Longs, first: int, end: int, left: int, total: int, least: int, l2: float, bar: float
) -> tuple[float, int, int]:
    """Add `bins[first:end]` in turn to the packed `left`, seeking a score above `bar`.

    A split's score is G² / (H + l2), summed over its sides, each of which needs a hessian of
    `least`. Gives the best score, the last place that goes left or -1, and that side's total.
    """
    position, best_left = -1, 0
    gradient, hessian = float(total >> HALF), float(total & LOWER_HALF) + 2 * l2
    most = (total & LOWER_HALF) - least
    for place in range(first, end):
        left += bins[place]
        if left & LOWER_HALF > most:
            break
        left_gradient, left_hessian = float(left >> HALF), float(left & LOWER_HALF) + l2
        right_gradient, right_hessian = gradient - left_gradient, hessian - left_hessian
        # Multiplied out, since a division would take longer than all the rest.
        top = left_gradient**2 * right_hessian + right_gradient**2 * left_hessian
        bottom = left_hessian * right_hessian
        if (top > bar * bottom) & (left & LOWER_HALF >= least):
            bar, position, best_left = top / bottom * (1 + 1e-12), place, left
    return bar, position, best_left


@subroutine
def sort_levels(
    histogram: Longs,
    start: int,
    end: int,
    smoothing: float,
    keys: Floats,
    bins: Longs,
    totals: Longs,
) -> int:
    """List the bins that have rows, by the step that each would take alone; give their number."""
    count = 0
    for place in range(start, end):
        total = histogram[place]
        if total != 0:
            key, at = (total >> HALF) / ((total & LOWER_HALF) + smoothing), count
            while at > 0 and keys[at - 1] > key:
                keys[at], bins[at], totals[at] = keys[at - 1], bins[at - 1], totals[at - 1]
                at -= 1
            keys[at], bins[at], totals[at] = key, place - start, total
            count += 1
    return count


@inner
def _sorted_levels(node: int, feature: int, data: Data, work: Scratch) -> int:
    return sort_levels(
        work.histograms[work.nodes[node]["histogram"]],
        data.starts[feature],
        data.starts[feature + 1],
        LEVEL_SMOOTHING * work.scales[1],
        work.sort_keys,
        work.sorted_bins,
        work.sorted_totals,
    )


@inner
def _random_place(bins: Longs, start: int, end: int, hessian: int, seed: Longs) -> tuple[int, int]:
    """A place to cut after, drawn by hessian, and the packed total of the bins before it."""
    wanted, place, total = uniform(seed) * hessian, start, 0
    last_used, before_it = start, 0
    # A bin goes left if most of it lies below the point that was drawn.
    while place < end and (
        total == 0 or (total & LOWER_HALF) + (bins[place] & LOWER_HALF) / 2 < wanted
    ):
        if bins[place] != 0:
            last_used, before_it = place, total
        total += bins[place]
        place += 1
    return last_used, before_it


@inner
def find_split(
    node: int, at_random: bool, data: Data, plan: Plan, seed: Longs, work: Scratch
) -> None:
    """Note the node's best split. Its gain is 0 if it has none."""
    own = work.nodes[node]
    total, n_rows = own["total"], own["end"] - own["start"]
    own["gain"] = 0.0
    if n_rows < 2 * plan.min_leaf:
        return
    hessian, l2 = total & LOWER_HALF, plan.l2 * work.scales[1]
    # Histograms hold no counts: a side's share of the rows is taken to be that of the hessian.
    least = int(max((plan.min_leaf - 0.5) / n_rows * hessian, LEAST_HESSIAN * work.scales[1], 1.0))
    unsplit = float(total >> HALF) ** 2 / (hessian + l2)
    bar = unsplit * (1 + 1e-9)
    for index in range(plan.n_features):
        feature = wide(work.features[index])
        bins, blanks = work.histograms[own["histogram"]], 0
        start, end = data.starts[feature] + 1, data.starts[feature + 1]
        if feature < data.n_numeric:
            blanks = bins[start - 1]
        else:
            bins, start, end = work.sorted_totals, 0, _sorted_levels(node, feature, data, work)
        first, before = start, 0
        if at_random:
            first, before = _random_place(bins, start, end, hessian - (blanks & LOWER_HALF), seed)
            end = min(first + 1, end)
        for blanks_left in range(2 if blanks != 0 else 1):
            left = before + blanks * blanks_left
            bar, position, left = best_position(bins, first, end, left, total, least, l2, bar)
            if position >= 0:
                own["feature"], own["position"] = feature, position - start
                own["blanks_left"], own["left_total"] = blanks_left, left
                own["gain"] = (bar - unsplit) * work.scales[1] / work.scales[0] ** 2


@inner
def mark_left_bins(node: int, data: Data, work: Scratch, mask: Octets) -> None:
    """Set the bit of each bin that goes left. A bin without rows here follows the heavier side."""
    own = work.nodes[node]
    feature, histogram = own["feature"], work.histograms[own["histogram"]]
    start = data.starts[feature]
    left_is_heavier = 2 * (own["left_total"] & LOWER_HALF) >= own["total"] & LOWER_HALF
    if feature < data.n_numeric:
        for place in range(1, own["position"] + 2):
            mask[place >> 3] |= 1 << (place & 7)
        if own["blanks_left"] or (histogram[start] == 0 and left_is_heavier):
            mask[0] |= 1
        return
    _sorted_levels(node, feature, data, work)
    for place in range(own["position"] + 1):
        mask[work.sorted_bins[place] >> 3] |= 1 << int(work.sorted_bins[place] & 7)
    for place in range(data.starts[feature + 1] - start):
        if left_is_heavier and histogram[start + place] == 0:
            mask[place >> 3] |= 1 << (place & 7)
