"""Kernels of the multilayer network, in float32.

A layer's width is padded to whole vectors. Its parameters are one line of that width for each of
its inputs and then the biases; the first layer has a further line for each flag, which a row that
has the flag on simply adds. Padding stays 0 and is never read as a value.
"""

import math
from typing import NamedTuple

import numpy as np

from terazi.compute.arrays import Bools, Floats, Ints, Longs, Singles
from terazi.compute.kernels import inner, kernel, unsigned, wide
from terazi.compute.simd import LANES, greatest, least, load, splat, store, summed

RELU, SIGMOID, TANH = range(3)
FEW_UNITS = 4
"""A layer of so few units would fill its vectors with padding, so they run along its inputs."""
DROPOUT_WINDOWS = 4099
"""Each batch reads its factors from one of so many starting points, and so draws no numbers."""


class Shape(NamedTuple):
    """`sizes[0]` counts the numeric inputs. Layer l, from 1, has its parameters at `starts[l]`."""

    sizes: Longs
    padded: Longs
    starts: Longs
    activation: int
    squared: bool
    present: Bools


class Inputs(NamedTuple):
    numbers: Singles
    flags: Ints
    labels: Ints
    weights: Floats


class Batch(NamedTuple):
    """`values[l]` and `deltas[l]` hold one padded line for each row of the batch."""

    values: Singles
    deltas: Singles
    transposed: Singles
    flags: Ints
    labels: Ints
    weights: Floats


class Dropout(NamedTuple):
    """`factors` is a long random run of 0 and `scale`, or empty. Only ReLU units can take it."""

    factors: Singles
    scale: float


class Optimiser(NamedTuple):
    """`first` and `second` are Adam's moments; SGD keeps its velocity in `first`."""

    adam: bool
    momentum: float
    decays: Singles
    gradient: Singles
    first: Singles
    second: Singles
    steps: Longs


@inner
def _multiply(
    left: Singles,
    row_step: int,
    step: int,
    right: Singles,
    out: Singles,
    rows: int,
    depth: int,
    width: int,
) -> None:
    """out[r, :] = Σ left[r·row_step + k·step] · right[k, :], two rows at a time."""
    for row in range(0, rows, 2):
        other = min(row + 1, rows - 1)
        upper, lower = left[row * row_step :], left[other * row_step :]
        for column in range(0, width, LANES):
            first = second = splat(0)
            for k in range(depth):
                line, place = load(right, k * width + column), np.uint64(k * step)
                first = first + splat(upper[place]) * line
                second = second + splat(lower[place]) * line
            store(out, row * width + column, first)
            store(out, other * width + column, second)


@inner
def _transpose(own: Singles, size: int, units: int, width: int, narrow: int, out: Singles) -> None:
    """A layer's weights as one padded line a unit."""
    for unit in range(units):
        line = out[unit * narrow :]
        for source in range(narrow):
            line[source] = own[np.uint64(source * width + unit)] if source < size else 0


@inner
def _dot_products(
    below: Singles, narrow: int, lines: Singles, units: int, out: Singles, rows: int, width: int
) -> None:
    """out[r, unit] = below[r, :] · lines[unit, :]"""
    for row in range(rows):
        store(out, row * width, splat(0))
        for unit in range(units):
            total = splat(0)
            for column in range(0, narrow, LANES):
                value = load(below, row * narrow + column)
                total = total + value * load(lines, unit * narrow + column)
            out[np.uint64(row * width + unit)] = summed(total)


@inner
def _gather(shape: Shape, inputs: Inputs, rows: Longs, batch: Batch) -> None:
    """The first loop is short and touches every row, so that the processor waits for all at once.

    The others then find the rows in its cache.
    """
    numbers, flags, values = inputs.numbers, inputs.flags, batch.values[0]
    n_numbers, n_flags, width = numbers.shape[1], flags.shape[1], shape.padded[0]
    for place in range(len(rows)):
        row = unsigned(rows[place])
        batch.labels[place], batch.weights[place] = inputs.labels[row], inputs.weights[row]
        if n_numbers:
            values[unsigned(place * width + n_numbers - 1)] = numbers[row, unsigned(n_numbers - 1)]
            values[unsigned(place * width)] = numbers[row, 0]
        if n_flags:
            batch.flags[place, unsigned(n_flags - 1)] = flags[row, unsigned(n_flags - 1)]
            batch.flags[place, 0] = flags[row, 0]
    for place in range(len(rows)):
        row = unsigned(rows[place])
        for column in range(1, n_numbers - 1):
            values[unsigned(place * width + column)] = numbers[row, unsigned(column)]
        for column in range(1, n_flags - 1):
            batch.flags[place, unsigned(column)] = flags[row, unsigned(column)]


@inner
def _forward(shape: Shape, parameters: Singles, count: int, batch: Batch, factors: Singles) -> None:
    """Leaves the last layer's sums, before softmax or sigmoid."""
    layers = len(shape.sizes) - 1
    for layer in range(1, layers + 1):
        own, below = parameters[shape.starts[layer] :], batch.values[layer - 1]
        size, narrow = shape.sizes[layer - 1], shape.padded[layer - 1]
        units, width, out = shape.sizes[layer], shape.padded[layer], batch.values[layer]
        if units <= FEW_UNITS and layer > 1:
            _transpose(own, size, units, width, narrow, batch.transposed)
            _dot_products(below, narrow, batch.transposed, units, out, count, width)
        else:
            _multiply(below, narrow, wide(1), own, out, count, size, width)
        n_flags = batch.flags.shape[1] if layer == 1 else 0
        for place in range(count):
            for column in range(0, width, LANES):
                total = load(out, place * width + column) + load(own, size * width + column)
                for flag in range(n_flags):
                    line = size + 1 + batch.flags[place, flag]
                    total = total + load(own, line * width + column)
                store(out, place * width + column, total)
        cells = count * width if layer < layers else 0
        if shape.activation == RELU:
            for cell in range(cells):
                out[cell] = out[cell] if out[cell] > 0 else np.float32(0)
        else:
            for cell in range(cells):
                squashed = math.tanh(out[cell] if shape.activation == TANH else out[cell] / 2)
                out[cell] = squashed if shape.activation == TANH else (1 + squashed) / 2
        for cell in range(min(cells, len(factors))):
            out[cell] *= factors[cell]


@inner
def _exp(x: Singles) -> Singles:
    """Right to 1e-5 from -32 to 0, and held to that range: a short series, squared six times."""
    small = least(greatest(x, splat(-32)), splat(0)) * splat(1 / 64)
    result = one = splat(1)
    for term in range(8, 0, -1):
        result = one + result * (small * splat(1 / term))
    for _ in range(6):
        result = result * result
    return result


@inner
def _softmax(present: Bools, sums: Singles, count: int, width: int, gaps: Singles) -> None:
    """Of each line of `sums`, in place. All lines' `gaps` lie end to end, to fill whole vectors."""
    n_classes = len(present)
    for place in range(count):
        line, own, top = sums[place * width :], gaps[place * n_classes :], np.float32(-1e30)
        for label in range(n_classes):
            top = max(top, line[label] if present[label] else top)
        for label in range(n_classes):
            own[label] = line[label] - top
    for start in range(0, count * n_classes, LANES):
        store(gaps, start, _exp(load(gaps, start)))
    for place in range(count):
        line, own, total = sums[place * width :], gaps[place * n_classes :], np.float32(0)
        for label in range(n_classes):
            total += own[label] * present[label]
        for label in range(n_classes):
            line[label] = own[label] * present[label] / total


@inner
def _errors(shape: Shape, count: int, batch: Batch) -> float:
    """The batch's summed loss. Leaves the outputs, and the slope of its mean at the last sums."""
    last, n_classes = len(shape.sizes) - 1, len(shape.present)
    outputs, slopes, width = batch.values[last], batch.deltas[last], shape.padded[last]
    if not shape.squared:  # the inputs have no deltas, so their room is free
        _softmax(shape.present, outputs, count, width, batch.deltas[0])
    loss, likelihood = 0.0, 1.0
    for place in range(count):
        line, deltas = outputs[place * width :], slopes[place * width :]
        label, weight = batch.labels[place], batch.weights[place]
        for other in range(n_classes if shape.squared else 0):
            line[other] = shape.present[other] / (1 + math.exp(min(-line[other], 60)))
        share = np.float32(weight / count)
        for other in range(n_classes):
            deltas[other] = share * line[other]
        deltas[label] -= share
        if shape.squared:
            for other in range(n_classes):
                loss += weight * (line[other] - (other == label)) ** 2 / 2
                deltas[other] *= line[other] * (1 - line[other])
        else:  # a run of rows of one weight takes one logarithm
            likelihood *= float(max(line[label], 1e-15))
            if place + 1 == count or batch.weights[place + 1] != weight or likelihood < 1e-250:
                loss, likelihood = loss - weight * math.log(likelihood), 1.0
    return loss


@inner
def _backward(
    shape: Shape, parameters: Singles, count: int, batch: Batch, gradient: Singles, scale: float
) -> None:
    for layer in range(len(shape.sizes) - 1, 0, -1):
        own, below = gradient[shape.starts[layer] :], batch.values[layer - 1]
        size, narrow = shape.sizes[layer - 1], shape.padded[layer - 1]
        units, width, deltas = shape.sizes[layer], shape.padded[layer], batch.deltas[layer]
        if units <= FEW_UNITS and layer > 1:
            _multiply(deltas, wide(1), width, below, batch.transposed, units, count, narrow)
            for unit in range(units):
                for source in range(size):
                    own[source * width + unit] = batch.transposed[unit * narrow + source]
        else:
            _multiply(below, wide(1), narrow, deltas, own, size, count, width)
        n_flags = batch.flags.shape[1] if layer == 1 else 0
        for column in range(0, width, LANES):
            total = splat(0)
            for place in range(count):
                delta = load(deltas, place * width + column)
                total = total + delta
                for flag in range(n_flags):
                    at = (size + 1 + batch.flags[place, flag]) * width + column
                    store(own, at, load(own, at) + delta)
            store(own, size * width + column, total)
        if layer == 1:
            return
        out = batch.deltas[layer - 1]
        _transpose(parameters[shape.starts[layer] :], size, units, width, narrow, batch.transposed)
        _multiply(deltas, width, wide(1), batch.transposed, out, count, units, narrow)
        if shape.activation == RELU:
            for cell in range(count * narrow):
                out[cell] = out[cell] * np.float32(scale) if below[cell] > 0 else np.float32(0)
        else:
            for cell in range(count * narrow):
                out[cell] *= (1 - below[cell]) * (below[cell] + (shape.activation == TANH))


@inner
def _update(parameters: Singles, state: Optimiser, rate: float) -> None:
    """One step, which leaves the gradient at 0. The tiny terms keep out slow subnormal numbers."""
    gradient, first, second, decays = state.gradient, state.first, state.second, state.decays
    state.steps[0] += 1
    momentum = np.float32(state.momentum)
    one = np.float32(1)
    tiny = np.float32(1e-18)
    if state.adam:
        rate *= math.sqrt(1 - 0.999 ** state.steps[0]) / (1 - state.momentum ** state.steps[0])
        step = np.float32(rate)
        slow = np.float32(0.999)
        floor = np.float32(1e-8)
        for cell in range(len(parameters)):
            slope = gradient[cell] + decays[cell] * parameters[cell] + tiny
            first[cell] = momentum * first[cell] + (one - momentum) * slope
            second[cell] = slow * second[cell] + (one - slow) * (slope * slope + tiny)
            parameters[cell] -= step * first[cell] / (np.sqrt(second[cell]) + floor)
    else:
        for cell in range(len(parameters)):
            first[cell] = (
                momentum * first[cell] + gradient[cell] + decays[cell] * parameters[cell] + tiny
            )
            parameters[cell] -= np.float32(rate) * first[cell]
    for cell in range(len(gradient)):
        gradient[cell] = 0


@kernel
def one_pass(
    shape: Shape, parameters: Singles, inputs: Inputs, order: Longs, size: int, batch: Batch,
    state: Optimiser, dropout: Dropout, rate: float, out: Floats,
) -> float:  # fmt: skip
    """The summed loss over `order`, in batches of `size`. It learns if `rate` is above 0.

    If `out` has room, it gets the rows' outputs.
    """
    loss, last = 0.0, len(shape.sizes) - 1
    for start in range(0, len(order), size):
        rows = order[start : start + size]
        _gather(shape, inputs, rows, batch)
        window = state.steps[0] * 1597 % DROPOUT_WINDOWS
        _forward(shape, parameters, len(rows), batch, dropout.factors[window:])
        loss += _errors(shape, len(rows), batch)
        for place in range(len(rows) if len(out) else 0):
            for label in range(out.shape[1]):
                out[start + place, label] = batch.values[last, place * shape.padded[last] + label]
        if rate > 0:
            _backward(shape, parameters, len(rows), batch, state.gradient, dropout.scale)
            _update(parameters, state, rate)
    return loss
