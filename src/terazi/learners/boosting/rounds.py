"""The kernel that boosts: each round grows one tree for each output.

Two classes have one output, the log odds of the second. More have one each, under a softmax.
"""

import math

import numpy as np

from terazi.compute.arrays import Floats, Longs
from terazi.compute.kernels import inner, kernel, narrow, unsigned, wide
from terazi.learners.boosting.growth import grow, take_step
from terazi.learners.boosting.splitter import uniform
from terazi.learners.boosting.workspace import HALF, PACKED_TOTAL, Bag, Data, Nodes, Plan, Scratch

LARGEST_ODDS = 1e100


@inner
def _normalise(odds: Floats, inverse_totals: Floats) -> None:
    for output in range(len(odds)):
        line, is_last = odds[output], output == len(odds) - 1
        before_first = 1.0 if len(odds) == 1 else 0.0
        for row in range(len(line)):
            own = min(max(line[row], 1 / LARGEST_ODDS), LARGEST_ODDS)
            total = own + (inverse_totals[row] if output else before_first)
            line[row], inverse_totals[row] = own, 1 / total if is_last else total


@inner
def _validation_loss(data: Data, bag: Bag, inverse_totals: Floats) -> float:
    loss = 0.0
    for row in bag.validation:
        label = data.labels[row]
        odds = bag.odds[label, row] if len(bag.odds) > 1 else bag.odds[0, row] if label else 1.0
        loss -= data.weights[row] * math.log(odds * inverse_totals[row])
    return loss


@inner
def _draw_rows(draw: float, data: Data, plan: Plan, bag: Bag, work: Scratch) -> int:
    """Put a sample of the training rows first, and all other rows after. Gives its size."""
    draws = work.draws[int(draw * (len(work.draws) - len(bag.training))) :]
    n_drawn, n_left = unsigned(0), unsigned(0)
    for place in range(len(bag.training)):
        drawn = unsigned((draws[place] < plan.row_share) | (place == 0))
        work.sample[n_drawn] = work.spare[n_left] = bag.training[place]
        n_drawn += drawn
        n_left += unsigned(1) - drawn
    for place in range(wide(n_left)):
        work.sample[wide(n_drawn) + place] = work.spare[place]
    for place in range(len(data.labels) - len(bag.training)):
        work.sample[len(bag.training) + place] = bag.validation[place]
    return wide(n_drawn)


@inner
def _draw_features(data: Data, plan: Plan, seed: Longs, work: Scratch) -> None:
    """In their own order, so that a row's bins are read forwards."""
    n_drawn, n_features = 0, len(work.features)
    for feature in range(n_features):
        work.features[n_drawn], work.feature_starts[n_drawn] = feature, data.starts[feature]
        n_drawn += uniform(seed) * (n_features - feature) < plan.n_features - n_drawn


@inner
def _pack_gradients(output: int, data: Data, bag: Bag, work: Scratch) -> None:
    n_outputs, odds = len(bag.odds), bag.odds[output]
    label = output if n_outputs > 1 else 1
    # Sizes are rounded up and summed as whole numbers, which add in vectors and in any order.
    unit = PACKED_TOTAL / data.greatest_weight
    gradients = hessians = wide(len(odds))
    for row in range(len(odds)):
        probability, weight = odds[row] * work.inverse_totals[row], bag.weights[row] * unit
        gradients += narrow(weight * abs(probability - (data.labels[row] == label)))
        hessians += narrow(weight * probability * (1 - probability))
    gradient_scale, hessian_scale = PACKED_TOTAL * unit / gradients, PACKED_TOTAL * unit / hessians
    for row in range(len(odds)):
        probability = odds[row] * work.inverse_totals[row]
        gradient = bag.weights[row] * (probability - (data.labels[row] == label)) * gradient_scale
        hessian = bag.weights[row] * probability * (1 - probability) * hessian_scale
        # A hessian of 1 or more marks a bin as used.
        whole_gradient, whole_hessian = narrow(np.floor(gradient + 0.5)), narrow(hessian + 0.5)
        work.packed[row] = (wide(whole_gradient) << HALF) + max(wide(whole_hessian), 1)
    # With an output for every class, one is redundant, and plain Newton steps would overshoot.
    redundancy = n_outputs / (n_outputs - 1) if n_outputs > 1 else 1.0
    work.scales[0], work.scales[1] = gradient_scale, hessian_scale / redundancy


@kernel
def boost(
    first_tree: int, end_tree: int, data: Data, plan: Plan, bag: Bag, work: Scratch, out: Nodes,
    starts: Longs, losses: Floats,
) -> None:  # fmt: skip
    """Grow these trees of some rounds. A call that does not start at 0 goes on from the last.

    Trees go to `out` at `starts`, and the validation rows' summed log loss to `losses`, by round.
    """
    if first_tree == 0:
        _normalise(bag.odds, work.inverse_totals)
    for tree in range(first_tree, end_tree):
        turn, output = tree // len(bag.odds), tree % len(bag.odds)
        if output == 0:
            draw = uniform(bag.seed)
            if turn == 0 or plan.row_share < 1:
                work.n_sampled[0] = _draw_rows(draw, data, plan, bag, work)
        _draw_features(data, plan, bag.seed, work)
        _pack_gradients(output, data, bag, work)
        for place in range(len(data.labels)):
            work.rows[place] = work.sample[place]
        size = grow(starts[tree], data, plan, bag.seed, work, out)
        take_step(starts[tree], size, data, plan, work, out, bag.odds[output])
        starts[tree + 1] = starts[tree] + size
        if output == len(bag.odds) - 1:
            _normalise(bag.odds, work.inverse_totals)
            losses[turn] = _validation_loss(data, bag, work.inverse_totals)
