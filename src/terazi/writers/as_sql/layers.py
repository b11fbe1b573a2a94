"""A multilayer network, with a stage for each layer."""

from collections.abc import Iterator

import numpy as np

from terazi.compute.arrays import Floats, Singles
from terazi.learners.neural.model import NeuralNetModel
from terazi.learners.neural.network_encoding import SOFT_LIMIT, NetworkEncoding
from terazi.learners.neural.ramps import HEIGHT
from terazi.learners.neural.workspace import Activation
from terazi.writers.as_sql._columns import Columns
from terazi.writers.as_sql._encoding import Flags, scaled_numbers
from terazi.writers.as_sql._maths import (
    clipped,
    greatest,
    shares,
    sigmoid,
    softmax,
    squared,
    weighted_sum,
)
from terazi.writers.as_sql._query import Query
from terazi.writers.as_sql._syntax import (
    Value,
    call,
    divided,
    if_else,
    is_null,
    minus,
    plus,
    times,
)

LEAST_WEIGHT = 1e-12
"""Decay leaves many weights far below this, where they change nothing and could underflow."""
LEAST_OUTPUT_SUM = -60


def probabilities(model: NeuralNetModel, columns: Columns) -> list[Value]:
    query, (first, *later) = columns.query, map(_shortened, model.layers)
    sums = _first_sums(first, model.encoding, columns)
    for layer in later:
        units = [query.named(_activated(query, each, model.activation)) for each in sums]
        sums = _sums(layer, units)
    scores = [each if present else None for each, present in zip(sums, model.present, strict=True)]
    if model.loss == "cross_entropy":
        return softmax(query, scores)
    outputs = [
        0 if score is None else sigmoid(query, greatest(query, [score, LEAST_OUTPUT_SUM]))
        for score in scores
    ]
    return shares(query, outputs)


def _shortened(layer: Singles) -> Floats:
    """Each weight as the double that has its own few digits."""
    return np.where(np.abs(layer) < LEAST_WEIGHT, 0, layer.astype(str).astype(np.float64))


def _first_sums(layer: Floats, encoding: NetworkEncoding, columns: Columns) -> Iterator[Value]:
    numbers = [columns.query.named(each) for each in _numbers(encoding, columns)]
    flags = Flags.of(encoding.basic, columns, encoding.common_codes)
    of_numbers, of_flags = np.split(layer, [len(numbers) + 1])
    for start, weights in zip(_sums(of_numbers, numbers), of_flags.T, strict=True):
        yield plus(start, *flags.terms(weights))


def _sums(layer: Floats, inputs: list[Value]) -> Iterator[Value]:
    return (weighted_sum(weights[:-1], inputs, weights[-1]) for weights in layer.T)


def _numbers(encoding: NetworkEncoding, columns: Columns) -> Iterator[Value]:
    query, numbers, ramps = columns.query, columns.numbers, encoding.ramps
    for scaled in scaled_numbers(encoding.basic, columns):
        if encoding.clips_smoothly:
            excess = squared(query, divided(scaled, SOFT_LIMIT))
            yield divided(scaled, call("SQRT", plus(1, excess)))
        else:
            yield scaled
    for index, low, high, centre in zip(
        ramps.columns, ramps.lows, ramps.highs, ramps.centres, strict=True
    ):
        risen = minus(clipped(query, numbers[index], low, high), centre)
        yield if_else(is_null(numbers[index]), 0, divided(risen, (high - low) / HEIGHT))


def _activated(query: Query, total: Value, activation: Activation) -> Value:
    if activation == "relu":
        return greatest(query, [total, 0])
    if activation == "sigmoid":
        return sigmoid(query, total)
    return minus(times(2, sigmoid(query, times(2, total))), 1)  # MySQL has no TANH
