"""A network's forward pass for one case."""

import numpy as np

from terazi.compute.arrays import Floats
from terazi.data.table import Table
from terazi.learners.neural.backpropagation import Inputs
from terazi.learners.neural.model import NeuralNetModel
from terazi.messages.abridging import Extent, cut_note, dots, dots_note
from terazi.messages.document import Block, Grid, Lines
from terazi.messages.equations import decimal, equation, fraction
from terazi.messages.translation import N_, gettext
from terazi.messages.wording import sentences
from terazi.working.cases._decision import shown_classes
from terazi.working.cases._file_order import numeric_file_order
from terazi.working.cases._probabilities import softmax_lines
from terazi.working.units import MOST_UNITS, flag_names, forward_lines, unit_names
from terazi.writers.explanation import Explanation
from terazi.writers.view import View

MOST_INPUTS = 20
ACTIVATIONS = {
    "sigmoid": N_("A hidden unit sums net = Σ w × x + b, and gives the sigmoid 1 / (1 + e^−net)."),
    "relu": N_("A hidden unit sums net = Σ w × x + b, and gives the greater of net and 0."),
    "tanh": N_("A hidden unit sums net = Σ w × x + b, and gives tanh(net)."),
}


def working(model: NeuralNetModel, view: View, row: Table, extent: Extent) -> Explanation:
    inputs, workspace = model.encoding.inputs(row, row.all_rows), model.workspace()
    workspace.run(inputs, np.arange(1))
    input_names, values, first = _inputs(model, row, inputs)
    outputs = [values, *(each.astype(float) for each in workspace.first_row()[0][1:])]
    layers = [first, *(each.astype(float) for each in model.layers[1:])]
    if model.has_one_output:
        layers[-1], outputs[-1] = layers[-1][:, 1:], outputs[-1][1:]
    names = unit_names([layer.shape[1] for layer in layers], view.schema.classes)
    is_squared = model.loss == "squared_error"
    activations = [*[model.activation] * (len(layers) - 1), "sigmoid" if is_squared else None]
    *hidden, last = (
        forward_lines(*parts, extent)
        for parts in zip(layers, outputs, outputs[1:], names, activations, strict=False)
    )
    hidden_lines = [line for lines in hidden for line in lines]
    sums = [below @ layer[:-1] + layer[-1] for layer, below in zip(layers, outputs, strict=False)]
    probabilities = model.probabilities(row, row.all_rows)[0]
    if is_squared:
        last += _share_lines(view, outputs[-1], probabilities, extent)
    else:
        last += softmax_lines(view, sums[-1], model.present, probabilities, extent)
    shown = dict(zip(extent.first(input_names, MOST_INPUTS), values, strict=False))
    cells = [[name, decimal(value)] for name, value in shown.items()]
    of_hidden: list[Block] = [gettext(ACTIVATIONS[model.activation]), Lines(hidden_lines)]
    blocks: list[Block] = [
        Grid([gettext("input"), "x"], cells, _caption(model, row)),
        *cut_note(gettext("These are {shown:,} of the {total:,} inputs."), len(shown), len(values)),
        *(of_hidden if hidden else []),
        _output_rule(model, view),
        Lines(last),
        *dots_note(hidden_lines + last),
    ]
    counts = [extent.count(len(each), MOST_UNITS) for each in sums]
    facts = {
        "inputs": shown,
        "layers": [
            {"sums": own_sums[:count], "outputs": own_outputs[:count]}
            for own_sums, own_outputs, count in zip(sums, outputs[1:], counts, strict=True)
        ],
        "probabilities": view.by_class(probabilities),
    }
    return Explanation(blocks, {"steps": facts})


def _is_unscaled(model: NeuralNetModel) -> bool:
    """A factor alone is as much a part of the weights as of the inputs."""
    basic = model.encoding.basic
    is_plain = basic.bounds is None and not model.encoding.clips_smoothly
    return is_plain and not basic.means.any() and bool(basic.scales.all())


def _inputs(model: NeuralNetModel, row: Table, inputs: Inputs) -> tuple[list[str], Floats, Floats]:
    """The names and values of the numbers and of the flags that are on, and their first layer."""
    encoding, schema, size = model.encoding, row.schema, len(row.numbers)
    numbers, layer = inputs.numbers[0].astype(float), model.layers[0].astype(float)
    if _is_unscaled(model):
        numbers[:size] /= encoding.basic.scales
        layer[:size] *= encoding.basic.scales[:, None]
    order = numeric_file_order(schema)
    flags, ramps = flag_names(encoding.basic, schema, encoding.common_codes), encoding.ramps
    names = [schema.numeric[each].name for each in order] + [flags[i] for i in inputs.flags[0]]
    names += [
        gettext("ramp {number}, of {column}").format(number=i, column=schema.numeric[column].name)
        for i, column in enumerate(ramps.columns, 1)
    ]
    values = np.concatenate([numbers[order], np.ones(inputs.flags.shape[1]), numbers[size:]])
    bias = encoding.n_numbers
    return names, values, layer[[*order, *(bias + 1 + inputs.flags[0]), *range(size, bias), bias]]


def _caption(model: NeuralNetModel, row: Table) -> str:
    if _is_unscaled(model):
        of_numbers = gettext("Numbers enter as they are, and a blank as 0.")
    elif model.encoding.clips_smoothly:
        of_numbers = gettext(
            "Numbers are scaled by their median and spread, and a ramp follows one stretch of a"
            " number."
        )
    else:
        of_numbers = gettext("Each number is standardised: x′ = (x − mean) / standard deviation.")
    of_levels = gettext("A level is an input of 1, and the column's other levels are 0.")
    return sentences(of_numbers if len(row.numbers) else "", of_levels if len(row.codes) else "")


def _output_rule(model: NeuralNetModel, view: View) -> str:
    if model.has_one_output:
        message = gettext("The output unit gives a sigmoid, which is the probability of {label}:")
        return message.format(label=view.schema.classes[1])
    if model.loss == "squared_error":
        return gettext("Each class's unit gives a sigmoid, and its probability is its share:")
    return gettext("Each class's unit gives its sum, and softmax turns those into probabilities:")


def _share_lines(view: View, outputs: Floats, probabilities: Floats, extent: Extent) -> list[str]:
    if len(outputs) == 1:
        return []
    lines, shown = [], shown_classes(view, probabilities, extent)
    for label in shown:
        name, share = view.schema.classes[label], fraction(outputs[label], outputs.sum())
        lines += equation(f"P({name})", share, decimal(probabilities[label]))
    return lines + dots(len(shown), len(probabilities))
