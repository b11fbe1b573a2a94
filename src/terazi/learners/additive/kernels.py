"""The loops that boost terms, and that search for pairs.

Rows carry their `odds` [row, output], the exponentials of their scores, so that a step takes an
exponential for each cell and none for each row. Training rows come first, and validation rows
after. A gradient here points the way in which the loss falls.
"""

import math

from terazi.compute.arrays import Array, Bools, Floats, Longs, RowNumbers
from terazi.compute.kernels import inner, kernel, subroutine, unsigned, wide

GRADIENT, HESSIAN, STEP, FACTOR = 0, 1, 2, 3
START, SIZES, ORDERED = 0, 1, 3
"""A term's `layout`: where its cells start, its two axes' sizes, and whether each is numeric."""

SIDE_PENALTY = 3.0
LEVEL_PENALTY = 10.0
SHARPNESS = 0.1
LONGEST_STEP = 4.0


@subroutine
def sum_gradients(
    cells: Array, labels: RowNumbers, weights: Floats, odds: Floats, sums: Floats
) -> float:
    """Adds the rows of `weights` to `sums` [cell, GRADIENT or HESSIAN, output].

    Gives their whole Hessian.
    """
    n_outputs, whole = odds.shape[1], 0.0
    if n_outputs == 1:
        for row in range(len(weights)):
            first, weight, cell = 1 / (1 + odds[row, 0]), weights[row], cells[row]
            gradient, hessian = weight * (first + labels[row] - 1), weight * first * (1 - first)
            sums[cell, GRADIENT, 0] += gradient
            sums[cell, HESSIAN, 0] += hessian
            whole += hessian
        return whole
    for row in range(len(weights)):
        total, squares = 0.0, 0.0
        for output in range(n_outputs):
            total += odds[row, output]
            squares += odds[row, output] ** 2
        scale, weight, cell = 1 / total, weights[row], cells[row]
        for output in range(n_outputs):
            probability = odds[row, output] * scale
            sums[cell, GRADIENT, output] -= weight * probability
            sums[cell, HESSIAN, output] += weight * probability * (1 - probability)
        sums[cell, GRADIENT, labels[row]] += weight
        whole += weight * (1 - squares * scale * scale)
    return whole


@inner
def _loss(first_row: int, labels: RowNumbers, weights: Floats, odds: Floats) -> float:
    loss, n_outputs = 0.0, odds.shape[1]
    for row in range(first_row, len(labels)):
        total = 1.0 if n_outputs == 1 else 0.0
        for output in range(n_outputs):
            total += odds[row, output]
        own = odds[row, labels[row]] if n_outputs > 1 else odds[row, 0] if labels[row] else 1.0
        loss -= weights[row] * math.log(own / total + 1e-15)
    return loss


@inner
def _scale_odds(cells: Array, factors: Floats, odds: Floats) -> None:
    if odds.shape[1] == 1:
        for row in range(len(cells)):
            odds[row, 0] *= factors[cells[row], 0]
        return
    for row in range(len(cells)):
        cell = cells[row]
        for output in range(odds.shape[1]):
            odds[row, output] *= factors[cell, output]


@subroutine
def level_step(line: Floats, size: int, unit: float) -> float:
    """A Newton step for each bin of `line`, shrunk most where rows are fewest.

    Gives the gain for each degree of freedom, or many levels would win by chance alone.
    """
    gain, freedom = 0.0, -1.0
    for place in range(size):
        shrinkage = 1 / (line[HESSIAN, place] + LEVEL_PENALTY * unit)
        line[STEP, place] = line[GRADIENT, place] * shrinkage
        gain += line[GRADIENT, place] * line[STEP, place]
        freedom += line[HESSIAN, place] * shrinkage
    return gain / max(freedom, 1.0)


@subroutine
def curve_step(line: Floats, size: int, unit: float) -> float:
    """The mean of the Newton steps of all cuts of `line` in two, and the mean of their gains.

    A cut's say grows steeply with its gain. Weak evidence so gives a smooth curve, as cuts drawn
    at random would, and strong evidence a jump. Blanks get a step of their own, like a level.
    """
    penalty, gradient, hessian = SIDE_PENALTY * unit, 0.0, 0.0
    for place in range(1, size):
        gradient += line[GRADIENT, place]
        hessian += line[HESSIAN, place]
    uncut = gradient / (hessian + penalty)
    says, gains, lowest = 1.0, 0.0, uncut  # making no cut has a say too
    low_gradient, low_hessian = 0.0, 0.0
    for place in range(1, size - 1):
        low_gradient += line[GRADIENT, place]
        low_hessian += line[HESSIAN, place]
        low = low_gradient / (low_hessian + penalty)
        high = (gradient - low_gradient) / (hessian - low_hessian + penalty)
        gain = max(low * low_gradient + high * (gradient - low_gradient) - uncut * gradient, 0.0)
        say = (1 + gain * (SHARPNESS / unit)) ** 8
        says += say
        gains += say * gain
        lowest += say * low
        line[STEP, place + 1] = say * (high - low)
    line[STEP, 0] = line[GRADIENT, 0] / (line[HESSIAN, 0] + LEVEL_PENALTY * unit)
    line[STEP, 1] = lowest / says
    for place in range(2, size):
        line[STEP, place] = line[STEP, place - 1] + line[STEP, place] / says
    return float(gains / says + uncut * gradient + line[STEP, 0] * line[GRADIENT, 0])


@inner
def _term_step(
    layout: Longs, draw: int, rate: float, sums: Floats, unit: float, line: Floats,
    effects: Floats, factors: Floats,
) -> float:  # fmt: skip
    """Adds steps to `effects`, and puts their exponentials in `factors`. Gives the gain.

    The `draw` parts a pair's table in two across one axis, at a number or round a level. Each
    part then takes a step along the other axis. One column's table is a single part.
    """
    along = draw & 1 if layout[SIZES + 1] > 1 else 0
    length, breadth = layout[SIZES + along], layout[SIZES + 1 - along]
    stride, cross_stride = (1, length) if along else (breadth, 1)
    at_a_number = layout[ORDERED + 1 - along]
    last = (draw >> 1) % (breadth - at_a_number)
    first, gain = 0 if at_a_number else last, 0.0
    for output in range(factors.shape[1]):
        for outside in range(min(breadth, 2)):
            for place in range(length):
                line[GRADIENT, place] = line[HESSIAN, place] = 0.0
            for cross in range(breadth):
                if (first <= cross <= last) != outside:
                    for place in range(length):
                        cell = unsigned(place * stride + cross * cross_stride)
                        line[GRADIENT, place] += sums[cell, GRADIENT, output]
                        line[HESSIAN, place] += sums[cell, HESSIAN, output]
            if layout[ORDERED + along]:
                gain += curve_step(line, length, unit)
            else:
                gain += level_step(line, length, unit)
            for place in range(length):
                line[STEP, place] = rate * min(max(line[STEP, place], -LONGEST_STEP), LONGEST_STEP)
                line[FACTOR, place] = math.exp(line[STEP, place])
            for cross in range(breadth):
                if (first <= cross <= last) != outside:
                    for place in range(length):
                        cell = unsigned(place * stride + cross * cross_stride)
                        effects[cell, output] += line[STEP, place]
                        factors[cell, output] = line[FACTOR, place]
    return gain


@kernel
def boost_terms(
    cells: Array,
    layouts: Longs,
    labels: RowNumbers,
    weights: Floats,
    n_train: int,
    first_hessian: float,
    turns: Longs,
    rates: Floats,
    draws: Longs,
    odds: Floats,
    effects: Floats,
    gains: Floats,
    sums: Floats,
    factors: Floats,
    line: Floats,
) -> float:
    """A step for each of `turns`: a term's number, or -1 for the term whose last gain was greatest.

    `cells` is [term, row]. `odds`, `effects` and `gains` are updated; the rest is working space.
    Gives the validation rows' summed log loss after the last step.
    """
    for index in range(len(turns)):
        term = turns[index]
        if term < 0:
            term = 0
            for other in range(len(gains)):
                if gains[other] > gains[term]:
                    term = other
        layout = layouts[term]
        for place in range(2 * layout[SIZES] * layout[SIZES + 1] * odds.shape[1]):
            sums.flat[place] = 0.0
        hessian = sum_gradients(cells[term], labels, weights[:n_train], odds, sums)
        # Penalties shrink with the Hessian, or boosting would stall on an easy table.
        unit, own = hessian / first_hessian + 1e-3, effects[layout[START] :]
        gains[term] = _term_step(layout, draws[index], rates[index], sums, unit, line, own, factors)
        _scale_odds(cells[term], factors, odds)
    return _loss(n_train, labels, weights, odds)


@inner
def _gain(gradient: float, hessian: float) -> float:
    return gradient * gradient / (hessian + SIDE_PENALTY)


@subroutine
def _block(sums: Floats, top: int, bottom: int, left: int, right: int) -> tuple[float, float]:
    """The gradient and Hessian of a block of cells, from running sums."""
    g, h = GRADIENT, HESSIAN
    return (
        sums[bottom, right, g] - sums[top, right, g] - sums[bottom, left, g] + sums[top, left, g],
        sums[bottom, right, h] - sums[top, right, h] - sums[bottom, left, h] + sums[top, left, h],
    )


@kernel
def add_pair_gains(
    bins: Array,
    sizes: Longs,
    ordered: Bools,
    pairs: Longs,
    gradients: Floats,
    hessians: Floats,
    sums: Floats,
    gains: Floats,
) -> None:
    """What each pair gains by its best cut in four, beyond what the two cuts gain apart.

    `bins` is [axis, row]. A numeric axis is cut at a bin, and a nominal one round a level.
    """
    for pair in range(len(pairs)):
        down, across = pairs[pair, 0], pairs[pair, 1]
        height, width = sizes[down], sizes[across]
        for i in range(height + 1):
            for j in range(width + 1):
                sums[i, j, GRADIENT] = sums[i, j, HESSIAN] = 0.0
        for row in range(len(gradients)):
            below, beside = unsigned(bins[down, row] + 1), unsigned(bins[across, row] + 1)
            sums[below, beside, GRADIENT] += gradients[row]
            sums[below, beside, HESSIAN] += hessians[row]
        for i in range(height):
            for j in range(width):
                for k in range(2):
                    sums[i + 1, j + 1, k] += sums[i, j + 1, k] + sums[i + 1, j, k] - sums[i, j, k]
        best, g_all, h_all = 0.0, sums[height, width, GRADIENT], sums[height, width, HESSIAN]
        for i in range(height):
            top = 0 if ordered[down] else i
            g_down, h_down = _block(sums, top, i + 1, wide(0), width)
            alone = _gain(g_down, h_down) + _gain(g_all - g_down, h_all - h_down)
            for j in range(width):
                left = 0 if ordered[across] else j
                g_across, h_across = _block(sums, wide(0), height, left, j + 1)
                g, h = _block(sums, top, i + 1, left, j + 1)
                together = (
                    _gain(g, h)
                    + _gain(g_down - g, h_down - h)
                    + _gain(g_across - g, h_across - h)
                    + _gain(g_all - g_down - g_across + g, h_all - h_down - h_across + h)
                )
                apart = (
                    alone + _gain(g_across, h_across) + _gain(g_all - g_across, h_all - h_across)
                )
                best = max(best, together - apart)
        gains[pair] += best
