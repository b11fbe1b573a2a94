"""The kernels against the plain formulas."""

from itertools import product

import numpy as np
import pytest
from numpy.testing import assert_allclose

from terazi.compute.arrays import softmax
from terazi.learners.additive import kernels

pytestmark = pytest.mark.kernel
TRAINING, ROWS, FIRST_HESSIAN = 50, 60, 9.0
SHAPES = [(6, 1, 1, 0), (4, 1, 0, 0), (2, 1, 1, 0), (5, 4, 1, 1), (3, 5, 0, 1), (3, 4, 0, 0)]
"""Each term's two sizes, and whether each axis is numeric."""


def plain_levels(g, h, unit):
    shrunk = h + kernels.LEVEL_PENALTY * unit
    return g / shrunk, (g**2 / shrunk).sum() / max((h / shrunk).sum() - 1, 1)


def plain_curve(g, h, unit):
    """Every stump is built, and they are averaged. The last has no cut."""
    stumps = np.zeros((len(g) - 1, len(g)))
    for stump, cut in zip(stumps, range(2, len(g) + 1), strict=True):
        for side in (slice(1, cut), slice(cut, None)):
            stump[side] = g[side].sum() / (h[side].sum() + kernels.SIDE_PENALTY * unit)
    gains = np.maximum(stumps @ g - stumps[-1] @ g, 0)
    says = (1 + kernels.SHARPNESS * gains / unit) ** 8
    step = np.average(stumps, axis=0, weights=says)
    step[0] = g[0] / (h[0] + kernels.LEVEL_PENALTY * unit)
    return step, np.average(gains, weights=says) + stumps[-1] @ g + step[0] * g[0]


def plain_step(g, h, shape, draw, unit):
    """For one output, whose `g` and `h` are tables."""
    along = draw % 2 if shape[1] > 1 else 0
    step, gain = np.zeros(g.shape), 0
    g, h, turned = (each.T if along else each for each in (g, h, step))
    crossing, at_a_number = np.arange(g.shape[1]), shape[3 - along]
    cut = draw // 2 % (len(crossing) - at_a_number)
    inside = crossing <= cut if at_a_number else crossing == cut
    for part in filter(np.any, (inside, ~inside)):
        rule = plain_curve if shape[2 + along] else plain_levels
        line, line_gain = rule(g[:, part].sum(axis=1), h[:, part].sum(axis=1), unit)
        turned[:, part], gain = line[:, None], gain + line_gain
    return step, gain


def plain_boosting(cells, labels, weights, scores, turns, rates, draws):
    outputs = scores.shape[1]
    effects = [np.zeros((*shape[:2], outputs)) for shape in SHAPES]
    gains, scores = np.zeros(len(SHAPES)), scores.copy()
    for turn, rate, draw in zip(turns, rates, draws, strict=True):
        term = turn if turn >= 0 else gains.argmax()
        p = softmax(scores) if outputs > 1 else 1 / (1 + np.exp(-scores))
        truth = np.eye(max(outputs, 2))[labels][:, -outputs:]
        members = np.eye(effects[term][..., 0].size)[cells[term, :TRAINING]].T * weights[:TRAINING]
        g, h = (
            (members @ each[:TRAINING]).reshape(effects[term].shape)
            for each in (truth - p, p * (1 - p))
        )
        unit, gains[term] = h.sum() / FIRST_HESSIAN + 1e-3, 0
        for output in range(outputs):
            step, gain = plain_step(g[..., output], h[..., output], SHAPES[term], draw, unit)
            step = rate * step.clip(-kernels.LONGEST_STEP, kernels.LONGEST_STEP)
            effects[term][..., output] += step
            scores[:, output] += step.ravel()[cells[term]]
            gains[term] += gain
    return np.vstack([each.reshape(-1, outputs) for each in effects]), scores, gains


@pytest.mark.parametrize(("outputs", "seed"), [(1, 0), (1, 1), (3, 2), (4, 3)])
def test_boosting_takes_the_steps_of_the_plain_method(outputs, seed):
    random = np.random.default_rng(seed)
    sizes = [height * width for height, width, _, _ in SHAPES]
    cells = np.array([random.integers(size, size=ROWS) for size in sizes], dtype=np.uint16)
    labels = random.integers(max(outputs, 2), size=ROWS).astype(np.uint32)
    weights, scores = random.uniform(0, 3, ROWS), random.normal(size=(ROWS, outputs))
    turns = np.tile([0, 1, -1, 2, 3, -1, 4, 5, -1], 4)
    rates, draws = random.uniform(0, 0.5, len(turns)), random.integers(2**31, size=len(turns))
    layouts = np.column_stack([np.cumsum([0, *sizes[:-1]]), SHAPES])
    odds, effects, gains = np.exp(scores), np.zeros((sum(sizes), outputs)), np.zeros(len(sizes))
    workspace = [np.full(each, np.nan) for each in ((20, 2, outputs), (20, outputs), (4, 6))]
    given = (cells, layouts, labels, weights, TRAINING, FIRST_HESSIAN, turns, rates, draws)

    loss = kernels.boost_terms(*given, odds, effects, gains, *workspace)

    expected = plain_boosting(cells, labels, weights, scores, turns, rates, draws)
    for found, wanted in zip((effects, np.log(odds), gains), expected, strict=True):
        assert_allclose(found, wanted, atol=1e-10)
    by_class = np.pad(expected[1], ((0, 0), (int(outputs == 1), 0)))
    losses = -weights * np.log(softmax(by_class)[np.arange(ROWS), labels])
    assert loss == pytest.approx(losses[TRAINING:].sum())


@pytest.mark.parametrize("seed", range(3))
def test_a_pair_s_gain_is_that_of_its_best_four_groups_of_rows(seed):
    random = np.random.default_rng(seed)
    sizes, ordered = np.array([5, 3, 4, 2]), np.array([True, False, True, False])
    bins = np.array([random.integers(size, size=ROWS) for size in sizes], dtype=np.uint16)
    g, h = random.normal(size=ROWS), random.random(ROWS)
    pairs, gains = np.array([(0, 1), (0, 2), (1, 2), (1, 3)]), np.ones(4)

    def gain(groups):
        return sum(
            g[groups == each].sum() ** 2 / (h[groups == each].sum() + kernels.SIDE_PENALTY)
            for each in set(groups)
        )

    def cuts(axis):
        return [
            bins[axis] <= at if ordered[axis] else bins[axis] == at for at in range(sizes[axis])
        ]

    kernels.add_pair_gains(bins, sizes, ordered, pairs, g, h, np.full((6, 6, 2), np.nan), gains)

    best = [
        max(0, *(gain(2 * a + b) - gain(a) - gain(b) for a, b in product(cuts(i), cuts(j))))
        for i, j in pairs
    ]
    assert max(best) > 0
    assert_allclose(gains, 1 + np.array(best))
