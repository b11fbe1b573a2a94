"""The weighted sum of a perceptron or of logistic regression, for one case."""

import numpy as np

from terazi.compute.arrays import Floats, ratio
from terazi.data.table import Table
from terazi.learners.neural.linear import MARGIN, LinearModel, sparse_inputs
from terazi.messages.abridging import Extent, cut_note, dots_note
from terazi.messages.document import Block, Grid, Lines
from terazi.messages.equations import decimal, equation, operand, sum_of_products
from terazi.messages.translation import gettext
from terazi.messages.wording import sentences
from terazi.working.cases._decision import shown_classes
from terazi.working.cases._file_order import numeric_file_order
from terazi.working.cases._probabilities import softmax_lines
from terazi.working.units import flag_names
from terazi.writers.explanation import Explanation
from terazi.writers.view import View

MOST_INPUTS = 30


def working(model: LinearModel, view: View, row: Table, extent: Extent) -> Explanation:
    """In the columns' own units, as the model's description is."""
    classes, probabilities = view.schema.classes, model.probabilities(row, row.all_rows)[0]
    names, values, weights, thresholds = _in_own_units(model, row)
    leads = model.sums(row, row.all_rows)[0]
    if len(classes) == 2:
        weights, thresholds, leads = np.diff(weights), np.diff(thresholds), np.diff(leads)
        classes, units = classes[1:], [0]
    else:
        units = shown_classes(view, probabilities, extent)
    sums = leads + thresholds
    # A threshold of 0 is shown without the margin that settles a perceptron's ties.
    thresholds = np.where(np.abs(thresholds) < 2 * MARGIN, 0, thresholds)
    lines = []
    for unit in units:
        of_class = f"({classes[unit]})" if len(classes) > 1 else ""
        total, threshold = decimal(sums[unit]), thresholds[unit]
        lead = decimal(round(sums[unit] - threshold, 4))
        terms = sum_of_products(weights[:, unit], values, extent)
        lines += equation(f"Σ w × x{of_class}", terms, total)
        lines += equation(f"z{of_class}", f"{total} − {operand(threshold)}", lead)
    shown = range(extent.count(len(names), MOST_INPUTS))
    header = [gettext("input"), "x", *(f"w({classes[unit]})" for unit in units)]
    cells = [[names[i], decimal(values[i]), *map(decimal, weights[i, units])] for i in shown]
    last = _probability_lines(model, view, leads, probabilities, extent)
    blocks: list[Block] = [
        Grid(header, cells, _caption(model, row)),
        *cut_note(gettext("These are {shown:,} of the {total:,} inputs."), len(shown), len(names)),
        gettext("The weighted sum, and how far it is above the threshold θ: z = Σ w × x − θ."),
        Lines(lines),
        _probability_rule(model, classes),
        Lines(last),
        *dots_note(lines + last),
    ]
    facts = {
        "inputs": {names[i]: values[i] for i in shown},
        "sums": dict(zip(classes, sums, strict=True)),
        "thresholds": dict(zip(classes, thresholds, strict=True)),
        "probabilities": view.by_class(probabilities),
    }
    return Explanation(blocks, {"steps": facts})


def _in_own_units(model: LinearModel, row: Table) -> tuple[list[str], Floats, Floats, Floats]:
    """The inputs' names, values and weights [input, class], and each class's threshold.

    The numbers come first, and then those flags and words that the row has.
    """
    encoding, schema, size = model.encoding, row.schema, len(row.numbers)
    numbers = encoding.means + ratio(encoding.numbers(row, row.all_rows)[0], encoding.scales, 0)
    own = model.weights[:size] * encoding.scales[:, None]
    others = sparse_inputs(encoding, model.vocabularies, row, row.all_rows)
    names = flag_names(encoding, schema)
    for column, vocabulary in zip(schema.texts, model.vocabularies, strict=True):
        names += [f"{column.name}: {word}" for word in vocabulary]
    order = numeric_file_order(schema)
    return (
        [*(schema.numeric[each].name for each in order), *(names[i] for i in others.indices)],
        np.append(numbers[order], others.data),
        np.vstack([own[order], model.weights[size:][others.indices]]),
        encoding.means @ own - model.biases,
    )


def _caption(model: LinearModel, row: Table) -> str:
    bounds, numbers = model.encoding.bounds, row.numbers[:, 0]
    is_bounded = bounds is not None and ((numbers < bounds[0]) | (numbers > bounds[1])).any()
    return sentences(
        gettext("A level is an input of 1, and the column's other levels are 0.")
        if len(row.codes)
        else "",
        gettext("A word's input is log(1 + its count).") if row.texts else "",
        gettext("A blank number stands at its column's mean.") if np.isnan(numbers).any() else "",
        gettext("A number beyond one of its bounds counts as that bound.") if is_bounded else "",
        gettext("The inputs x and their weights w:"),
    )


def _probability_rule(model: LinearModel, classes: tuple[str, ...]) -> str:
    if len(classes) == 1:
        rule = gettext("{label} is the likelier class if z is above 0.").format(label=classes[0])
    else:
        rule = gettext("The class with the greatest z is the likeliest.")
    if model.sharpness == 1:
        return sentences(rule, gettext("As a probability:"))
    scaled = gettext("For a probability, z is multiplied by {scale}, which fits the training rows:")
    return sentences(rule, scaled.format(scale=decimal(model.sharpness)))


def _probability_lines(
    model: LinearModel, view: View, leads: Floats, probabilities: Floats, extent: Extent
) -> list[str]:
    powers = (model.sharpness * leads).round(4)
    if len(leads) > 1:
        return softmax_lines(view, powers, model.present, probabilities, extent)
    formula = f"1 / (1 + e^{operand(-powers[0])})"
    return equation(f"P({view.schema.classes[1]})", formula, decimal(probabilities[1]))
