"""From votes or sums to probabilities."""

from collections.abc import Sequence

import numpy as np

from terazi.compute.arrays import Bools, Floats
from terazi.messages.abridging import Extent, dots, dots_note
from terazi.messages.document import Block, Lines
from terazi.messages.equations import decimal, equation, fraction, operand, short_sum
from terazi.messages.translation import gettext
from terazi.working.cases._decision import shown_classes
from terazi.writers.view import View


def vote_blocks(
    view: View, labels: Sequence[int], votes: Floats, probabilities: Floats, extent: Extent
) -> list[Block]:
    lines, shown = [], shown_classes(view, probabilities, extent)
    for label in shown:
        own, put_in = votes[np.equal(labels, label)], ""
        if len(own) > 1 and (votes != 1).any():
            put_in = (
                f"({short_sum([decimal(each) for each in own], extent)})/{decimal(votes.sum())}"
            )
        share, result = fraction(own.sum(), votes.sum()), decimal(probabilities[label])
        lines += equation(f"P({view.schema.classes[label]})", put_in, share, result)
    lines += dots(len(shown), len(probabilities))
    return [
        gettext("A class's probability is its share of the votes:"),
        Lines(lines),
        *dots_note(lines),
    ]


def softmax_lines(
    view: View, sums: Floats, present: Bools, probabilities: Floats, extent: Extent
) -> list[str]:
    shown = [label for label in shown_classes(view, probabilities, extent) if present[label]]
    total, lines = short_sum([f"e^{operand(each)}" for each in sums[present]], extent), []
    for label in shown:
        name, put_in = f"P({view.schema.classes[label]})", f"e^{operand(sums[label])} / ({total})"
        lines += equation(name, put_in, decimal(probabilities[label]))
    return lines + dots(len(shown), int(present.sum()))
