"""Kernels that grow one tree, always splitting the leaf that gains most."""

import math

from terazi.compute.arrays import Floats, Longs, Octets, RowNumbers
from terazi.compute.kernels import inner, subroutine, unsigned, wide
from terazi.learners.boosting.partitioning import partition
from terazi.learners.boosting.splitter import find_split, mark_left_bins, uniform
from terazi.learners.boosting.workspace import HALF, LOWER_HALF, Data, Nodes, Plan, Scratch

LARGEST_STEP = 20.0


@subroutine
def fill_histogram(
    rows: RowNumbers, by_row: Octets, packed: Longs, features: RowNumbers, starts: RowNumbers,
    histogram: Longs,
) -> int:  # fmt: skip
    """Add the rows to their bins of the `features`, and give their total."""
    total, paired = 0, len(rows) // 2 * 2
    # Two rows at a time share the loads of a feature's number and start.
    for place in range(0, paired, 2):
        one, other = rows[unsigned(place)], rows[unsigned(place + 1)]
        first, second = packed[one], packed[other]
        for index in range(len(features)):
            feature, start = features[index], starts[index]
            first_bin, second_bin = start + by_row[one, feature], start + by_row[other, feature]
            histogram[first_bin] += first
            histogram[second_bin] += second
        total += first + second
    for row in rows[paired:]:
        for index in range(len(features)):
            histogram[starts[index] + by_row[row, features[index]]] += packed[row]
        total += packed[row]
    return total


@inner
def _fill(node: int, data: Data, plan: Plan, work: Scratch) -> None:
    own = work.nodes[node]
    histogram, features = work.histograms[own["histogram"]], work.features[: plan.n_features]
    for feature in features:
        for place in range(unsigned(data.starts[feature]), unsigned(data.starts[feature + 1])):
            histogram[place] = 0
    rows = work.rows[own["start"] : own["end"]]
    own["total"] = fill_histogram(
        rows, data.by_row, work.packed, features, work.feature_starts, histogram
    )


@inner
def _subtract(larger: int, smaller: int, data: Data, plan: Plan, work: Scratch) -> None:
    parent = work.histograms[work.nodes[larger]["histogram"]]
    sibling = work.histograms[work.nodes[smaller]["histogram"]]
    for feature in work.features[: plan.n_features]:
        for place in range(unsigned(data.starts[feature]), unsigned(data.starts[feature + 1])):
            parent[place] -= sibling[place]


@inner
def _split(node: int, child: int, data: Data, work: Scratch, mask: Octets) -> None:
    """Deal the node's rows to `child` and the next. The larger inherits its histogram."""
    own, left, right = work.nodes[node], work.nodes[child], work.nodes[child + 1]
    mark_left_bins(node, data, work, mask)
    bins, sides = data.by_feature[own["feature"]], work.sides
    middle = partition(work.rows, own["start"], own["end"], bins, sides, work.spare)
    left["start"], left["end"], right["start"], right["end"] = (
        own["start"], middle, middle, own["end"],
    )  # fmt: skip
    middle = partition(work.rows, own["others_start"], own["others_end"], bins, sides, work.spare)
    left["others_start"], left["others_end"], right["others_start"], right["others_end"] = (
        own["others_start"], middle, middle, own["others_end"],
    )  # fmt: skip
    left["total"], right["total"] = own["left_total"], own["total"] - own["left_total"]
    left["gain"] = right["gain"] = own["gain"] = 0.0


@inner
def grow(first: int, data: Data, plan: Plan, seed: Longs, work: Scratch, out: Nodes) -> int:
    """A tree whose root goes to the place `first` of `out`. Gives the number of nodes."""
    root, n_sampled = work.nodes[0], work.n_sampled[0]
    root["start"], root["end"], root["histogram"] = 0, n_sampled, 0
    at_random = uniform(seed) < plan.random_cuts
    root["others_start"], root["others_end"] = n_sampled, len(data.labels)
    size, smaller, larger = 1, wide(0), wide(-1)
    while True:
        _fill(smaller, data, plan, work)
        if larger >= 0:
            _subtract(larger, smaller, data, plan, work)
        for node in range(max(size - 2, 0), size):
            find_split(node, at_random, data, plan, seed, work)
        best, greatest = 0, 0.0
        for node in range(size):
            gain = work.nodes[node]["gain"]
            best, greatest = (node, gain) if gain > greatest else (best, greatest)
        if greatest == 0:
            return size
        own = work.nodes[best]
        out.feature[first + best], out.first_child[first + best] = own["feature"], size
        out.gain[first + best] = own["gain"]
        _split(best, size, data, work, out.left[first + best])
        size += 2
        if size == 2 * plan.leaves - 1:
            return size
        left = work.nodes[size - 2]
        left_is_smaller = 2 * (left["end"] - left["start"]) <= own["end"] - own["start"]
        smaller, larger = (size - 2, size - 1) if left_is_smaller else (size - 1, size - 2)
        work.nodes[larger]["histogram"] = own["histogram"]
        work.nodes[smaller]["histogram"] = size // 2


@inner
def take_step(
    first: int, size: int, data: Data, plan: Plan, work: Scratch, out: Nodes, odds: Floats
) -> None:
    """Give each node its Newton step and its weight, and move the odds of each leaf's rows."""
    values, weights, children = out.value[first:], out.weight[first:], out.first_child[first:]
    for node in range(size - 1, -1, -1):
        own = work.nodes[node]
        gradient = (own["total"] >> HALF) / work.scales[0]
        hessian = (own["total"] & LOWER_HALF) / work.scales[1]
        step = min(max(-gradient / (hessian + plan.l2), -LARGEST_STEP), LARGEST_STEP)
        values[node] = plan.learning_rate * step
        if children[node]:
            weights[node] = weights[children[node]] + weights[children[node] + 1]
            continue
        rows, factor = work.rows[own["start"] : own["end"]], math.exp(values[node])
        for row in rows:
            odds[row] *= factor
        for row in work.rows[own["others_start"] : own["others_end"]]:
            odds[row] *= factor
        if data.even_weights:
            weights[node] = len(rows) * data.greatest_weight
        else:
            for row in rows:
                weights[node] += data.weights[row]
