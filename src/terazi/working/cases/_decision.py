"""From votes or sums to probabilities, and from those to the decision."""

from collections.abc import Sequence

import numpy as np

from terazi.compute.arrays import Bools, Floats
from terazi.messages.abridging import Extent
from terazi.messages.document import Block, Lines, figure
from terazi.messages.translation import gettext
from terazi.messages.wording import listing
from terazi.metrics.policy import TIE
from terazi.working.long_sums import (
    LEFT_OUT,
    abridged,
    dots_note,
    factor,
    has_dots,
    short,
    summation,
)
from terazi.writers.view import View

MOST_CLASSES = 6


def likeliest(probabilities: Floats, extent: Extent) -> list[int]:
    order = np.argsort(-probabilities, kind="stable").tolist()
    return list(extent.first(order, MOST_CLASSES))


def decision(view: View, probabilities: Floats) -> str:
    classes, label = view.schema.classes, view.decide(probabilities[None])[0]
    highest = np.flatnonzero(probabilities >= probabilities.max() - TIE)
    if view.adjustments or view.policy.prior is not None:
        message = gettext("Calibration or the prior then moves these, and the decision is {label}.")
    elif label not in highest or (len(highest) > 1 and not _is_plain(view)):
        message = gettext("The model's costs or threshold make the decision {label}.")
    elif len(highest) > 1:
        return gettext(
            "{classes} tie. A tie goes to the class with more training rows, and then to the"
            " first by name, so the decision is {label}."
        ).format(classes=listing([classes[each] for each in highest]), label=classes[label])
    else:
        message = gettext("So the decision is {label}.")
    return message.format(label=classes[label])


def _is_plain(view: View) -> bool:
    return view.policy.is_zero_one and view.policy.threshold is None


def vote_blocks(
    view: View, labels: Sequence[int], votes: Floats, probabilities: Floats, extent: Extent
) -> list[Block]:
    lines, total = [], short(votes.sum())
    for label in likeliest(probabilities, extent):
        own, name = votes[np.equal(labels, label)], view.schema.classes[label]
        share = f"{short(own.sum())}/{total} = {figure(probabilities[label], 4)}"
        if len(own) > 1 and (votes != 1).any():
            terms = abridged([short(each) for each in own], extent)
            lines += summation(f"  p({name}) = (", terms, f")/{total} = {share}")
        else:
            lines.append(f"  p({name}) = {share}")
    lines += [f"  {LEFT_OUT}"] * (
        extent.count(len(probabilities), MOST_CLASSES) < len(probabilities)
    )
    return [
        gettext("A class's probability is its share of the votes:"),
        Lines(lines),
        *dots_note(has_dots(lines)),
        decision(view, probabilities),
    ]


def softmax_lines(
    view: View, sums: Floats, present: Bools, probabilities: Floats, extent: Extent
) -> list[str]:
    labels = [label for label in likeliest(probabilities, extent) if present[label]]
    powers = [f"e^{factor(each)}" for each in sums[present]]
    lines = []
    for label in labels:
        start = f"  p({view.schema.classes[label]}) = e^{factor(sums[label])} / ("
        lines += summation(
            start, abridged(powers, extent), f") = {figure(probabilities[label], 4)}"
        )
    return lines + [f"  {LEFT_OUT}"] * (len(labels) < len(powers))
