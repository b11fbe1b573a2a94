"""A model's probabilities through each class's calibration map."""

from itertools import pairwise

from terazi.compute.arrays import Floats
from terazi.learners.wrappers.calibration import LEAST, Calibrated
from terazi.writers.as_sql import _structures
from terazi.writers.as_sql._columns import Columns
from terazi.writers.as_sql._lookups import by_interval
from terazi.writers.as_sql._maths import clipped, greatest, shares, sigmoid
from terazi.writers.as_sql._query import Query
from terazi.writers.as_sql._syntax import Operand, Value, call, divided, minus, plus, times


def probabilities(model: Calibrated, columns: Columns) -> list[Value]:
    query, raw = columns.query, _structures.probabilities(model.model, columns)
    mapped = [
        _sigmoid(query, score, *parameters)
        if model.method == "sigmoid"
        else _interpolated(score, parameters)
        for score, parameters in zip(raw, model.maps, strict=True)
    ]
    floored = [
        greatest(query, [value, LEAST]) if prior > 0 else 0
        for value, prior in zip(mapped, model.prior, strict=True)
    ]
    return shares(query, floored)


def _sigmoid(query: Query, score: Value, slope: float, intercept: float) -> Value:
    kept = clipped(query, score, LEAST, 1 - LEAST)
    log_odds = call("LN", divided(kept, minus(1, kept)))
    return sigmoid(query, plus(times(slope, log_odds), intercept))


def _interpolated(score: Value, knots: Floats) -> Value:
    """Straight between the `knots`, which is [score or result, knot], and flat beyond them."""
    pieces: list[Operand] = [
        plus(low, times(divided(minus(score, start), end - start), high - low))
        if high != low
        else low
        for (start, low), (end, high) in pairwise(knots.T)
    ]
    return by_interval(score, knots[0], [knots[1, 0], *pieces, knots[1, -1]], 0)
