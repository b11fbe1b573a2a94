"""Backpropagation as it is taught: sigmoid units, squared error, and a step after each row."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from terazi.compute.arrays import Floats, Ints, Singles
from terazi.data.schema import Schema
from terazi.data.table import Table
from terazi.learners.contract import Context
from terazi.learners.neural.backpropagation import Inputs
from terazi.learners.neural.classroom import (
    PlainInputs,
    Start,
    order_of_outputs,
    output_classes,
    starting_layers,
)
from terazi.learners.neural.encoding import Encoding
from terazi.learners.neural.model import NeuralNetModel
from terazi.learners.neural.network_encoding import NetworkEncoding
from terazi.learners.neural.ramps import Ramps
from terazi.learners.neural.workspace import Workspace
from terazi.learners.tracing import Trace
from terazi.messages.errors import InputError
from terazi.messages.translation import gettext
from terazi.messages.wording import listing, sentences

MOST_UPDATES_TRACED = 2


class Update(NamedTuple):
    """One row in one epoch. `values` starts with the inputs, and `errors` with the first units.

    Each layer of `before` and `after` is [inputs and then the bias, unit].
    """

    epoch: int
    row: int
    row_weight: float
    targets: Floats
    values: list[Floats]
    errors: list[Floats]
    before: list[Floats]
    after: list[Floats]


@dataclass(frozen=True, eq=False)
class BackpropagationTrace(Trace):
    method = "backpropagation"

    schema: Schema
    names: list[str]
    rate: float
    n_rows: int
    updates: list[Update]
    losses: Floats
    layers: list[Floats]


def learn_row_by_row(
    table: Table,
    rows: Ints,
    context: Context,
    start: Start,
    widths: list[int],
    rate: float,
    epochs: int,
) -> NeuralNetModel:
    schema, tracer = table.schema, context.tracer
    plain, n_outputs = PlainInputs.of(schema), len(output_classes(schema))
    sizes = [len(plain.names), *widths, n_outputs]
    layers = starting_layers(start, sizes, _order(plain, widths, schema), context.random())
    workspace = _workspace(layers, table.n_classes)
    numbers = plain.values(table, rows, np.zeros(len(schema.numeric))).astype(np.float32)
    weights = table.weights[rows] / table.weights[rows].mean()
    inputs = Inputs(numbers, np.empty((len(rows), 0), np.int32), table.labels[rows], weights)
    targets = (inputs.labels[:, None] == np.arange(table.n_classes)[-n_outputs:]).astype(float)

    def without_idle_unit(arrays: list[Singles]) -> list[Floats]:
        return [each.astype(float) for each in (*arrays[:-1], arrays[-1][..., -n_outputs:])]

    def current_layers() -> list[Floats]:
        return without_idle_unit(workspace.layers_of(workspace.parameters))

    n_updates = tracer.extent.count(epochs * len(rows), MOST_UPDATES_TRACED) if tracer else 0
    updates: list[Update] = []
    order, outputs = np.arange(len(rows)), np.empty((len(rows), table.n_classes))
    losses = np.empty(epochs)
    for epoch in range(epochs):
        n_traced = min(len(rows), n_updates - len(updates))
        for turn in range(n_traced):
            before = current_layers()
            workspace.run(inputs, order[turn : turn + 1], rate, outputs[turn : turn + 1])
            values, slopes = map(without_idle_unit, workspace.first_row())
            seen = weights[turn], targets[turn], values, [-each for each in slopes]
            updates.append(Update(epoch, int(rows[turn]), *seen, before, current_layers()))
        workspace.run(inputs, order[n_traced:], rate, outputs[n_traced:])
        losses[epoch] = np.mean(weights * ((targets - outputs[:, -n_outputs:]) ** 2).sum(1)) / 2
    layers = current_layers()
    if tracer:
        tracer.traces.append(
            BackpropagationTrace(schema, plain.names, rate, len(rows), updates, losses, layers)
        )
    return _model(layers, plain, losses, table, rows)


def _order(plain: PlainInputs, widths: list[int], schema: Schema) -> str:
    order = gettext(
        "That is for hidden={hidden}. Go unit by unit, from the first hidden unit to the output:"
        " its incoming weights, and then its bias. The inputs are {inputs}."
    ).format(hidden="x".join(map(str, widths)), inputs=listing(plain.names))
    return sentences(order, order_of_outputs(schema))


def _workspace(layers: list[Floats], n_classes: int) -> Workspace:
    """The kernels want an output for each class, so beside a single unit stands an idle one."""
    n_idle = n_classes - layers[-1].shape[1]
    padded = [*layers[:-1], np.pad(layers[-1], [(0, 0), (n_idle, 0)])]
    singles = [layer.astype(np.float32) for layer in padded]
    is_active = np.arange(n_classes) >= n_idle
    return Workspace(singles, len(layers[0]) - 1, "sigmoid", "squared_error", is_active, 1)


def _model(
    layers: list[Floats], plain: PlainInputs, losses: Floats, table: Table, rows: Ints
) -> NeuralNetModel:
    """An `Encoding` clips huge numbers, so they are divided by a power of 2, which loses nothing,
    and their weights are multiplied by it.
    """
    largest = np.fmax.reduce(np.abs(table.numbers.take(rows, axis=1)), axis=1, initial=1)
    scales, size = 0.5 ** np.ceil(np.log2(largest)), len(largest)
    first = plain.spread(layers[0][:-1])
    first[:size] /= scales[:, None]
    layers = [np.insert(first, size, layers[0][-1], axis=0), *layers[1:]]
    if table.n_classes == 2:  # the sigmoid of minus the sum is 1 less the output
        layers[-1] = np.hstack([-layers[-1], layers[-1]])
    if not all((np.abs(layer) < 1e30).all() for layer in layers):
        raise InputError(gettext("Training diverged. Lower learning_rate."))
    encoding = NetworkEncoding(Encoding(np.zeros(size), scales, []), False, Ramps.fit([], 0), None)
    singles = [layer.astype(np.float32) for layer in layers]
    present = table.class_weights(rows) > 0
    return NeuralNetModel(
        encoding, singles, "sigmoid", "squared_error", present, losses, np.empty(0)
    )
