"""Kernels that find a node's best split in its histogram."""

import math

from terazi.compute.arrays import Floats, Longs, Octets
from terazi.compute.kernels import inner, narrow, subroutine, unsigned, wide
from terazi.learners.boosting.workspace import HALF, LOWER_HALF, Data, Plan, Scratch

LEAST_HESSIAN = 1e-3
LEVEL_SMOOTHING = 10.0
"""Added to a level's hessian when levels are ordered, so that a rare one is not put at an end."""
MODULUS = 2**31 - 1
ONE = unsigned(1)
LONG_SCAN = 24
"""From so many bins it pays to ask first, in vectors, whether any cut is good enough."""


@inner
def uniform(seed: Longs) -> float:
    """The next number in (0, 1) of Park and Miller's generator."""
    seed[0] = seed[0] * 48271 % MODULUS
    return float(seed[0] / MODULUS)


@inner
def _score(left: int, total: int, l2: float) -> tuple[float, float]:
    """G² / (H + l2) summed over a split's sides, as a fraction, since division is slow."""
    left_gradient, left_hessian = float(narrow(left >> HALF)), float(narrow(left & LOWER_HALF)) + l2
    right_gradient = float(total >> HALF) - left_gradient
    right_hessian = float(total & LOWER_HALF) + 2 * l2 - left_hessian
    top = left_gradient**2 * right_hessian + right_gradient**2 * left_hessian
    return top, left_hessian * right_hessian


@subroutine
def reaches(
    bins: Longs, left: int, total: int, least: int, l2: float, bar: float, running: Longs
) -> bool:
    """Whether `best_position` would find any in these `bins`."""
    for place in range(len(bins)):
        left += bins[place]
        running[place] = left
    most, found = (total & LOWER_HALF) - least, 0
    for place in range(len(bins)):
        top, bottom = _score(running[place], total, l2)
        hessian = running[place] & LOWER_HALF
        found += (top > bar * bottom) & (hessian >= least) & (hessian <= most)
    return found > 0


@inner
def best_position(
    bins: Longs, first: int, end: int, left: int, total: int, least: int, l2: float, bar: float
) -> tuple[float, int, int]:
    """Add `bins[first:end]` in turn to the packed `left`, seeking a score above `bar`.

    Each side needs a hessian of `least`. Gives the best score, the last place that goes left or
    -1, and that side's total.
    """
    position, best_left = -1, 0
    most = (total & LOWER_HALF) - least
    for place in range(unsigned(first), unsigned(end)):
        left += bins[place]
        if left & LOWER_HALF > most:
            break
        top, bottom = _score(left, total, l2)
        if top > bar * bottom and left & LOWER_HALF >= least:
            bar, position, best_left = top / bottom * (1 + 1e-12), wide(place), left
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
        total = histogram[unsigned(place)]
        if total != 0:
            key, at = (total >> HALF) / ((total & LOWER_HALF) + smoothing), unsigned(count)
            while at > 0 and keys[at - ONE] > key:
                keys[at], bins[at], totals[at] = keys[at - ONE], bins[at - ONE], totals[at - ONE]
                at -= ONE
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
    twice_wanted = math.ceil(2 * uniform(seed) * hessian)
    total, last_used, before_it = 0, start, 0
    for place in range(unsigned(start), unsigned(end)):
        own = bins[place]
        # A bin goes left if most of it lies below the point that was drawn.
        if (total != 0) & (2 * (total & LOWER_HALF) + (own & LOWER_HALF) >= twice_wanted):
            break
        last_used, before_it = (wide(place), total) if own else (last_used, before_it)
        total += own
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
            if end - first >= LONG_SCAN and not reaches(
                bins[first:end], left, total, least, l2, bar, work.running_totals
            ):
                continue
            bar, position, left = best_position(bins, first, end, left, total, least, l2, bar)
            if position >= 0:
                own["feature"], own["position"] = feature, position - start
                own["blanks_left"], own["left_total"] = blanks_left, left
                own["gain"] = (bar - unsplit) * work.scales[1] / work.scales[0] ** 2


@inner
def mark_left_bins(node: int, data: Data, work: Scratch, mask: Octets) -> None:
    """Mark the bins that go left, in `work.sides` and as bits of `mask`.

    A bin without rows here follows the heavier side.
    """
    own, sides = work.nodes[node], work.sides
    feature, histogram = own["feature"], work.histograms[own["histogram"]]
    start, size = data.starts[feature], data.starts[feature + 1] - data.starts[feature]
    left_is_heavier = 2 * (own["left_total"] & LOWER_HALF) >= own["total"] & LOWER_HALF
    n_bytes = (size + 7) // 8
    last_left = own["position"] + 1 if feature < data.n_numeric else -1
    for place in range(8 * n_bytes):
        sides[place] = place <= last_left
    if feature < data.n_numeric:
        sides[0] = own["blanks_left"] | (left_is_heavier & (histogram[start] == 0))
    else:
        for place in range(size):
            sides[place] = left_is_heavier & (histogram[start + place] == 0)
        _sorted_levels(node, feature, data, work)
        for place in range(own["position"] + 1):
            sides[work.sorted_bins[place]] = 1
    for byte in range(n_bytes):
        bits = 0
        for bit in range(8):
            bits |= wide(sides[8 * byte + bit]) << bit
        mask[byte] = bits
