"""The perceptron rule, row by row and epoch by epoch."""

from itertools import groupby

from terazi.compute.arrays import Floats
from terazi.learners.neural.classroom import output_classes
from terazi.learners.neural.perceptron_rule import PerceptronRuleTrace, Visit
from terazi.messages.abridging import Extent, cut_note
from terazi.messages.document import Block, Grid, Lines
from terazi.messages.equations import decimal, equation, operand, sum_of_products
from terazi.messages.translation import gettext
from terazi.messages.wording import listing, sentences
from terazi.working.training._mistakes import mistakes_by_epoch
from terazi.working.units import SUBSCRIPTS
from terazi.writers.explanation import Explanation

MOST_INPUTS = 4
MOST_INPUTS_SPELLED_OUT = 3


def working(trace: PerceptronRuleTrace, extent: Extent) -> Explanation:
    names, visits = trace.names[: extent.count(len(trace.names), MOST_INPUTS)], trace.visits
    starting = gettext("The starting weights, for {inputs}:")
    blocks = [
        *_rule(trace),
        _weights(trace, names, visits[0].before, starting.format(inputs=listing(names))),
        *cut_note(
            gettext("These are {shown:,} of the {total:,} inputs."), len(names), len(trace.names)
        ),
    ]
    first_wrong = next((each for each in visits if (each.targets != each.outputs).any()), None)
    for epoch, group in groupby(visits, lambda visit: visit.epoch):
        blocks.append(_epoch(trace, names, list(group), extent))
        if first_wrong and first_wrong.epoch == epoch:
            blocks += _correction(trace, names, first_wrong, extent)
    note = gettext("These are the first {shown:,} of {total:,} steps.")
    blocks += cut_note(note, len(visits), trace.n_rows * len(trace.mistakes))
    updates = [
        {
            "epoch": visit.epoch + 1,
            "row": visit.row + 1,
            "sums": visit.sums,
            "outputs": visit.outputs,
            "errors": visit.targets - visit.outputs,
            "weights": visit.after[: len(names)].T,
            "thresholds": visit.after[-1],
        }
        for visit in visits
    ]
    return (
        Explanation(blocks, {"inputs": names, "updates": updates})
        + mistakes_by_epoch(trace.mistakes, trace.n_rows, extent)
        + Explanation([_weights(trace, names, trace.weights, gettext("The final weights:"))])
    )


def _rule(trace: PerceptronRuleTrace) -> list[Block]:
    classes = output_classes(trace.schema)
    if len(classes) == 1:
        target = gettext("The target t is 1 where {column} is {label}, and otherwise 0.")
    else:
        target = gettext(
            "Each class has a unit, whose target t is 1 for that class and otherwise 0. The unit"
            " furthest above its threshold decides."
        )
    is_weighted = any(abs(visit.rate / trace.rate - 1) > 1e-9 for visit in trace.visits)
    text = sentences(
        gettext("The perceptron rule takes the rows in their order, with the inputs unscaled."),
        target.format(column=trace.schema.target, label=classes[0]),
        gettext("The learning rate η is {rate}.").format(rate=decimal(trace.rate)),
        gettext("It is multiplied by each row's weight.") if is_weighted else "",
    )
    output = gettext("o = 1 if Σ w × x > θ, and otherwise 0")
    return [
        text,
        Lines([f"  {each}" for each in (output, "w ← w + η × (t − o) × x", "θ ← θ − η × (t − o)")]),
    ]


def _symbols(names: list[str]) -> list[str]:
    return [f"w{place + 1}".translate(SUBSCRIPTS) for place in range(len(names))]


def _weights(trace: PerceptronRuleTrace, names: list[str], weights: Floats, caption: str) -> Grid:
    header = [gettext("unit"), *_symbols(names), "θ"]
    cells = [
        [label, *map(decimal, own[: len(names)]), decimal(own[-1])]
        for label, own in zip(output_classes(trace.schema), weights.T, strict=True)
    ]
    return Grid(header, cells, caption)


def _epoch(
    trace: PerceptronRuleTrace, names: list[str], visits: list[Visit], extent: Extent
) -> Grid:
    classes, cells = output_classes(trace.schema), []
    has_units = len(classes) > 1
    for visit in visits:
        for unit, label in enumerate(classes):
            total, after = _comparison(visit, unit), visit.after[:, unit]
            if len(trace.names) <= MOST_INPUTS_SPELLED_OUT:
                terms = sum_of_products(visit.before[:-1, unit], visit.inputs, extent)
                total = f"{terms} = {total}"
            output, target = visit.outputs[unit], visit.targets[unit]
            figures = [output, target, target - output, *after[: len(names)], after[-1]]
            cells.append([str(visit.row + 1), *[label] * has_units, total, *map(decimal, figures)])
    labels = [gettext("row"), *[gettext("unit")] * has_units, "Σ w × x"]
    header = [*labels, "o", "t", "t − o", *_symbols(names), "θ"]
    caption = gettext("Epoch {epoch:,}, with the weights after each row:")
    return Grid(header, cells, caption.format(epoch=visits[0].epoch + 1), labels=len(labels))


def _comparison(visit: Visit, unit: int) -> str:
    """The sum beside the threshold."""
    sign = ">" if visit.outputs[unit] else "≤"
    return f"{decimal(visit.sums[unit])} {sign} {decimal(visit.before[-1, unit])}"


def _correction(
    trace: PerceptronRuleTrace, names: list[str], visit: Visit, extent: Extent
) -> list[Block]:
    unit = int((visit.targets != visit.outputs).argmax())
    before, after = visit.before[:, unit], visit.after[:, unit]
    output, target = visit.outputs[unit], visit.targets[unit]
    terms = sum_of_products(before[:-1], visit.inputs, extent)
    lines = equation("Σ w × x", terms, _comparison(visit, unit))
    step = f"{decimal(visit.rate)} × ({decimal(target)} − {decimal(output)})"
    lines += [
        f"  {name} = {decimal(old)} + {step} × {operand(value)} = {decimal(new)}"
        for name, old, value, new in zip(_symbols(names), before, visit.inputs, after, strict=False)
    ]
    lines.append(f"  θ = {decimal(before[-1])} − {step} = {decimal(after[-1])}")
    message = gettext("The first correction, at row {row:,}, in full:")
    return [message.format(row=visit.row + 1), Lines(lines)]
