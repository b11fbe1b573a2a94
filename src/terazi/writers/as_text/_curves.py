"""Learning curves, shortened to a few rows."""

import numpy as np

from terazi.compute.arrays import Floats
from terazi.messages.document import Grid, figure
from terazi.messages.translation import gettext
from terazi.writers.explanation import Explanation


def milestones(count: int) -> list[int]:
    """A few places along a curve, closer together at its start."""
    return sorted({round(each) - 1 for each in np.geomspace(1, count, 10)}) if count else []


def fitness_curve(history: Floats) -> Explanation:
    rows = [[f"{index + 1}", figure(history[index], 4)] for index in milestones(len(history))]
    caption = gettext(
        "The best fitness by generation: the score, negated if lower is better, less a price for"
        " size:"
    )
    header = [gettext("generation"), gettext("fitness")]
    return Explanation([Grid(header, rows, caption)], {"fitness": history})
