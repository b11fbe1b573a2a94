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


@inner
def _normalise(odds: Floats, inverse_totals: Floats) -> None:
    for row in range(len(inverse_totals)):
        inverse_totals[row] = 1.0 if len(odds) == 1 else 0.0
    for output in range(len(odds)):
        for row in range(len(inverse_totals)):
            inverse_totals[row] += odds[output, row]
    for row in range(len(inverse_totals)):
        inverse_totals[row] = 1 / inverse_totals[row]


@inner
def _watched_loss(data: Data, bag: Bag, inverse_totals: Floats) -> float:
    loss = 0.0
    for row in bag.watched:
        label = data.labels[row]
        odds = bag.odds[label, row] if len(bag.odds) > 1 else bag.odds[0, row] if label else 1.0
        loss -= data.weights[row] * math.log(odds * inverse_totals[row])
    return loss


@inner
def _draw_rows(data: Data, plan: Plan, bag: Bag, work: Scratch) -> int:
    """Put a sample of the training rows first, and all other rows after. Gives its size."""
    draws = work.draws[int(uniform(bag.seed) * (len(work.draws) - len(bag.training))) :]
    n_drawn, n_left = unsigned(0), unsigned(0)
    for place in range(len(bag.training)):
        drawn = unsigned((draws[place] < plan.row_share) | (place == 0))
        work.sample[n_drawn] = work.spare[n_left] = bag.training[place]
        n_drawn += drawn
        n_left += unsigned(1) - drawn
    for place in range(wide(n_left)):
        work.sample[wide(n_drawn) + place] = work.spare[place]
    for place in range(len(data.labels) - len(bag.training)):
        work.sample[len(bag.training) + place] = bag.watched[place]
    return wide(n_drawn)


@inner
def _draw_features(data: Data, plan: Plan, seed: Longs, work: Scratch) -> None:
    """In their own order, so that a row's bins are read forwards."""
    n_drawn, n_features = 0, len(work.features)
    for feature in range(n_features):
        if uniform(seed) * (n_features - feature) < plan.n_features - n_drawn:
            work.features[n_drawn], work.feature_starts[n_drawn] = feature, data.starts[feature]
            n_drawn += 1


@inner
def _pack_gradients(output: int, data: Data, bag: Bag, work: Scratch) -> None:
    n_outputs, odds = len(bag.odds), bag.odds[output]
    label = output if n_outputs > 1 else 1
    gradients, hessians = 1e-300, 1e-300
    for row in bag.training:
        probability = odds[row] * work.inverse_totals[row]
        gradients += data.weights[row] * abs(probability - (data.labels[row] == label))
        hessians += data.weights[row] * probability * (1 - probability)
    gradient_scale = PACKED_TOTAL / max(gradients, 1e-9)
    hessian_scale = PACKED_TOTAL / max(hessians, 1e-9)
    for row in range(len(odds)):
        probability = odds[row] * work.inverse_totals[row]
        gradient = data.weights[row] * (probability - (data.labels[row] == label)) * gradient_scale
        hessian = data.weights[row] * probability * (1 - probability) * hessian_scale
        # The bounds matter only for watched rows. A hessian of 1 or more marks a bin as used.
        whole_gradient = narrow(np.floor(min(max(gradient + 0.5, -PACKED_TOTAL), PACKED_TOTAL)))
        whole_hessian = narrow(min(max(hessian + 0.5, 1.0), PACKED_TOTAL))
        work.packed[row] = (wide(whole_gradient) << HALF) + wide(whole_hessian)
    # With an output for every class, one is redundant, and plain Newton steps would overshoot.
    redundancy = n_outputs / (n_outputs - 1) if n_outputs > 1 else 1.0
    work.scales[0], work.scales[1] = gradient_scale, hessian_scale / redundancy


@kernel
def boost(
    data: Data, plan: Plan, bag: Bag, work: Scratch, out: Nodes, sizes: Longs, losses: Floats
) -> None:
    """A round for each place of `losses`, which gets the watched rows' summed log loss after it.

    The trees go to `out`, and their numbers of nodes to `sizes`.
    """
    _normalise(bag.odds, work.inverse_totals)
    for turn in range(len(losses)):
        n_sampled = _draw_rows(data, plan, bag, work)
        for output in range(len(bag.odds)):
            tree = turn * len(bag.odds) + output
            _draw_features(data, plan, bag.seed, work)
            _pack_gradients(output, data, bag, work)
            for place in range(len(data.labels)):
                work.rows[place] = work.sample[place]
            sizes[tree] = grow(tree, n_sampled, data, plan, bag.seed, work, out)
            take_step(tree, sizes[tree], data, plan, work, out, bag.odds[output])
        _normalise(bag.odds, work.inverse_totals)
        losses[turn] = _watched_loss(data, bag, work.inverse_totals)
