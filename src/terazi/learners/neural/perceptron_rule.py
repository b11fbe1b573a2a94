"""The perceptron as it is taught: units that give 0 or 1, corrected row by row."""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from terazi.compute.arrays import Floats, Ints
from terazi.compute.kernels import kernel
from terazi.data.schema import Schema
from terazi.data.table import Table
from terazi.learners.contract import Context
from terazi.learners.neural.classroom import (
    PlainInputs,
    Start,
    order_of_outputs,
    output_classes,
    starting_layers,
)
from terazi.learners.neural.encoding import Encoding
from terazi.learners.neural.linear import MARGIN, LinearModel
from terazi.learners.tracing import Trace
from terazi.messages.errors import InputError
from terazi.messages.translation import gettext
from terazi.messages.wording import listing, quoted, sentences

MOST_LINES_TRACED = 80


class Visit(NamedTuple):
    """One row in one epoch. `before` and `after` are [inputs and then the threshold, unit]."""

    epoch: int
    row: int
    inputs: Floats
    targets: Floats
    sums: Floats
    outputs: Floats
    rate: float
    before: Floats
    after: Floats


@dataclass(frozen=True, eq=False)
class PerceptronRuleTrace(Trace):
    """`mistakes` counts each epoch's wrong rows."""

    method = "perceptron_rule"

    schema: Schema
    names: list[str]
    rate: float
    n_rows: int
    visits: list[Visit]
    mistakes: list[int]
    weights: Floats


@kernel
def _correct(
    inputs: Floats, targets: Floats, rates: Floats, weights: Floats, sums: Floats, outputs: Floats
) -> int:
    """The number of wrong rows. Leaves the last row's `sums` and `outputs`."""
    mistakes, size = 0, inputs.shape[1]
    for row in range(len(inputs)):
        is_wrong = False
        for unit in range(len(sums)):
            sums[unit] = 0.0
            for place in range(size):
                sums[unit] += weights[place, unit] * inputs[row, place]
            outputs[unit] = 1.0 if sums[unit] > weights[size, unit] + MARGIN else 0.0
            error = targets[row, unit] - outputs[unit]
            if error:
                is_wrong = True
                for place in range(size):
                    weights[place, unit] += rates[row] * error * inputs[row, place]
                weights[size, unit] -= rates[row] * error
        mistakes += is_wrong
    return mistakes


def learn_by_rule(
    table: Table, rows: Ints, context: Context, start: Start, rate: float, epochs: int
) -> LinearModel:
    schema, tracer = table.schema, context.tracer
    if schema.texts:
        message = gettext("With start, a perceptron takes no text. Leave out {columns}.")
        raise InputError(message.format(columns=quoted(each.name for each in schema.texts)))
    plain, n_units = PlainInputs.of(schema), len(output_classes(schema))
    order = gettext("A unit takes its weights for {inputs}, and then its threshold.")
    order = sentences(order.format(inputs=listing(plain.names)), order_of_outputs(schema))
    (weights,) = starting_layers(start, [len(plain.names), n_units], order, context.random())
    encoding = Encoding.fit(table, rows)
    inputs = plain.values(table, rows, encoding.means)
    targets = (table.labels[rows, None] == np.arange(table.n_classes)[-n_units:]).astype(float)
    rates = rate * table.weights[rows] / table.weights[rows].mean()
    sums, outputs = np.empty((2, n_units))

    def correct(span: slice) -> int:
        return _correct(inputs[span], targets[span], rates[span], weights, sums, outputs)

    most_visits = max(1, MOST_LINES_TRACED // n_units)
    n_visits = tracer.extent.count(epochs * len(rows), most_visits) if tracer else 0
    visits: list[Visit] = []
    mistakes: list[int] = []
    for epoch in range(epochs):
        wrong, n_traced = 0, min(len(rows), n_visits - len(visits))
        for turn in range(n_traced):
            before = weights.copy()
            wrong += correct(slice(turn, turn + 1))
            seen = inputs[turn], targets[turn], sums.copy(), outputs.copy(), rates[turn]
            visits.append(Visit(epoch, int(rows[turn]), *seen, before, weights.copy()))
        mistakes.append(wrong + correct(slice(n_traced, None)))
        if not mistakes[-1]:
            break
    if tracer:
        tracer.traces.append(
            PerceptronRuleTrace(schema, plain.names, rate, len(rows), visits, mistakes, weights)
        )
    return _model(weights.round(12), plain, encoding, table, rows)


def _model(
    weights: Floats, plain: PlainInputs, encoding: Encoding, table: Table, rows: Ints
) -> LinearModel:
    """The same sums from standardised numbers, which is how a linear model holds them."""
    scales = np.where(encoding.scales > 0, encoding.scales, 1)
    encoding = replace(encoding, scales=scales, with_blanks=[])
    spread, size = plain.spread(weights[:-1]), len(scales)
    biases = encoding.means @ spread[:size] - weights[-1] - MARGIN
    spread[:size] /= scales[:, None]
    if table.n_classes == 2:
        spread, biases = np.hstack([np.zeros_like(spread), spread]), np.append(0, biases)
    present = table.class_weights(rows) > 0
    return LinearModel(encoding, [], spread, biases, 1.0, present, encoding.flag_means(table, rows))
