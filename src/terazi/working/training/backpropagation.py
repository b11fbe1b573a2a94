"""Backpropagation for a row: the forward pass, each unit's error, and the new weights."""

from collections.abc import Iterator
from itertools import islice

from terazi.learners.neural.plain_backpropagation import BackpropagationTrace, Update
from terazi.messages.abridging import Extent, cut_note, dots, dots_note, ended
from terazi.messages.document import Block, Grid, Lines
from terazi.messages.equations import decimal, equation, folded, operand, padded, sum_of_products
from terazi.messages.translation import gettext
from terazi.messages.wording import sentences
from terazi.working.training._rounds import rounds_grid, rounds_shown
from terazi.working.units import MOST_UNITS, forward_lines, unit_names
from terazi.writers.explanation import Explanation

MOST_WEIGHTS = 24
MOST_INPUTS = 6
MOST_EPOCHS = 10


def working(trace: BackpropagationTrace, extent: Extent) -> Explanation:
    widths = [layer.shape[1] for layer in trace.layers]
    names = [trace.names, *unit_names(widths, trace.schema.classes)]
    blocks: list[Block] = [_rule(trace)]
    for update in trace.updates:
        blocks += _update(update, names, trace.rate, extent)
    blocks += dots_note(line for each in blocks if isinstance(each, Lines) for line in each.lines)
    note = gettext("These are the first {shown:,} of {total:,} steps.")
    blocks += cut_note(note, len(trace.updates), trace.n_rows * len(trace.losses))
    shown = rounds_shown(len(trace.losses), extent, MOST_EPOCHS)
    blocks += rounds_grid(
        [gettext("epoch"), "E"],
        gettext("The error by epoch, as the rows' mean of E = ½ Σ (t − o)²:"),
        shown,
        lambda epoch: [str(epoch + 1), padded(trace.losses[epoch])],
    )
    if sum(layer.size for layer in trace.layers) <= MOST_WEIGHTS or extent.whole:
        blocks += _final_weights(trace, names)
    facts = {
        "inputs": extent.first(trace.names, MOST_WEIGHTS),
        "updates": [_facts(update, extent) for update in trace.updates],
        "epochs": [{"epoch": epoch + 1, "loss": trace.losses[epoch]} for epoch in shown],
    }
    return Explanation(blocks, facts)


def _rule(trace: BackpropagationTrace) -> str:
    schema = trace.schema
    if len(schema.classes) == 2:
        target = gettext("The target t is 1 where {column} is {label}, and otherwise 0.")
    else:
        target = gettext("Each class has an output unit, whose target t is 1 for that class.")
    return sentences(
        gettext(
            "Backpropagation takes the rows in their order, with the inputs unscaled, sigmoid"
            " units, squared error and no momentum."
        ),
        target.format(column=schema.target, label=schema.classes[1]),
        gettext("The learning rate η is {rate}.").format(rate=decimal(trace.rate)),
    )


def _update(update: Update, names: list[list[str]], rate: float, extent: Extent) -> list[Block]:
    given = [f"{name} = {decimal(x)}" for name, x in zip(names[0], update.values[0], strict=True)]
    targets = [f"t = {decimal(update.targets[0])}"]
    if len(update.targets) > 1:
        targets = [f"t{names[-1][int(update.targets.argmax())].removeprefix('o')} = 1"]
    inputs = extent.first(given, MOST_INPUTS)
    heading = gettext("Epoch {epoch:,}, row {row:,}: {values}.").format(
        epoch=update.epoch + 1,
        row=update.row + 1,
        values="; ".join([*ended(inputs, len(given)), *targets]),
    )
    layers = zip(update.before, update.values, update.values[1:], names[1:], strict=False)
    forward = [line for each in layers for line in forward_lines(*each, "sigmoid", extent)]
    total = sum(layer.size for layer in update.before)
    changes = list(islice(_changes(update, names, rate), extent.count(total, MOST_WEIGHTS)))
    of_errors = gettext(
        "An output unit's error is δ = o × (1 − o) × (t − o). A hidden unit's is"
        " δ = h × (1 − h) × Σ w × δ, over the units that it feeds."
    )
    weighted = gettext("An output's error is multiplied by the row's weight.")
    return [
        heading,
        gettext("Forward, each unit sums net = Σ w × x + b, and gives 1 / (1 + e^−net)."),
        Lines(forward),
        sentences(of_errors, weighted if _is_weighted(update) else ""),
        Lines(_error_lines(update, names[1:], extent)),
        gettext(
            "Each weight becomes w + η × δ × x, where x is its input, and each bias b + η × δ."
        ),
        Lines([line for each in changes for line in folded(each)] + dots(len(changes), total)),
    ]


def _is_weighted(update: Update) -> bool:
    return abs(update.row_weight - 1) > 1e-9


def _error_lines(update: Update, names: list[list[str]], extent: Extent) -> list[str]:
    lines = []
    for layer in reversed(range(len(names))):
        shown = extent.first(names[layer], MOST_UNITS)
        for unit, name in enumerate(shown):
            output = decimal(update.values[layer + 1][unit])
            if layer == len(names) - 1:
                blame = f"({decimal(update.targets[unit])} − {output})"
                blame += f" × {decimal(update.row_weight)}" if _is_weighted(update) else ""
            else:
                weights, errors = update.before[layer + 1][unit], update.errors[layer + 1]
                blame = f"({sum_of_products(weights, errors, extent)})"
            put_in = f"{output} × (1 − {output}) × {blame}"
            lines += equation(f"δ({name})", put_in, decimal(update.errors[layer][unit]))
        lines += dots(len(shown), len(names[layer]))
    return lines


def _changes(update: Update, names: list[list[str]], rate: float) -> Iterator[str]:
    """From the output back, as the errors went."""
    for layer in reversed(range(len(update.before))):
        for unit, name in enumerate(names[layer + 1]):
            before, after = update.before[layer][:, unit], update.after[layer][:, unit]
            step = f"{decimal(rate)} × {operand(update.errors[layer][unit])}"
            inputs = zip(names[layer], update.values[layer], before, after, strict=False)
            for source, value, old, new in inputs:
                put_in = f"{decimal(old)} + {step} × {operand(value)}"
                yield f"w({source}→{name}) = {put_in} = {decimal(new)}"
            yield f"b({name}) = {decimal(before[-1])} + {step} = {decimal(after[-1])}"


def _final_weights(trace: BackpropagationTrace, names: list[list[str]]) -> list[Block]:
    return [
        Grid(
            [gettext("unit"), *(f"w({source})" for source in names[index]), "b"],
            [
                [name, *map(padded, weights)]
                for name, weights in zip(names[index + 1], layer.T, strict=True)
            ],
            "" if index else gettext("The final weights:"),
        )
        for index, layer in enumerate(trace.layers)
    ]


def _facts(update: Update, extent: Extent) -> dict[str, object]:
    layers = []
    for outputs, errors, after in zip(update.values[1:], update.errors, update.after, strict=True):
        units = slice(extent.count(len(outputs), MOST_UNITS))
        weights = after[: extent.count(len(after) - 1, MOST_WEIGHTS), units].T
        layers.append(
            {
                "outputs": outputs[units],
                "errors": errors[units],
                "weights": weights,
                "biases": after[-1, units],
            }
        )
    return {"epoch": update.epoch + 1, "row": update.row + 1, "layers": layers}
