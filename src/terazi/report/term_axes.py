"""Where the bins of a term's column lie along a chart's axis, and how they are labelled."""

from dataclasses import dataclass

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from terazi.compute.arrays import Floats
from terazi.data import clock
from terazi.drawing.terms import Scale
from terazi.messages.document import number
from terazi.messages.escaping import harmless
from terazi.messages.translation import gettext
from terazi.report.charts import wrapped

MOST_NUMBER_TICKS = 6
MOST_LEVEL_TICKS = 32
FEW_STEPS = 20
HISTOGRAM_BARS = 30
LETTERS_ACROSS = 44
LEAST_SHARE_OF_THE_BULK = 0.25
LETTERS = 8.7
"""In points. On a phone that is 11 pixels."""


@dataclass(frozen=True, eq=False)
class Ruler:
    """Each bin runs from its place in `lefts` to that in `rights`.

    Bins are shown from the `first`, which is 1 where no training row was blank.
    """

    lefts: Floats
    rights: Floats
    first: int
    ticks: dict[float, str]
    notes: list[str]

    @property
    def centres(self) -> Floats:
        return (self.lefts + self.rights) / 2

    @property
    def limits(self) -> tuple[float, float]:
        return self.lefts[self.first], self.rights[-1]

    def histogram(self, counts: Floats) -> tuple[Floats, Floats]:
        """The bounds and counts of bars for all but the blanks."""
        bounds = np.append(self.lefts[1:], self.rights[-1])
        if len(bounds) <= FEW_STEPS:
            return bounds, counts[1:]
        even = np.linspace(bounds[0], bounds[-1], min(HISTOGRAM_BARS + 1, len(bounds)))
        return even, np.diff(np.interp(even, bounds, np.append(0, counts[1:].cumsum())))


def slots(scale: Scale, counts: Floats) -> Ruler:
    """Every bin equally wide."""
    size, first = len(counts), int(not counts[0])
    most = MOST_LEVEL_TICKS if scale.edges is None else MOST_NUMBER_TICKS
    named = np.linspace(1, size - 1, min(most, size - 1)).round().astype(int).tolist()
    if not first:
        named = [0, *named[int(scale.edges is not None and size > 2 * most) :]]
    lefts = np.arange(size, dtype=np.float64)
    ticks = {place + 0.5: scale.labels[place] for place in named}
    return Ruler(lefts, lefts + 1, first, ticks, [scale.note] if scale.note else [])


def ruler_of(scale: Scale, counts: Floats) -> Ruler:
    """A true number line, unless a few far values would crush the rest of the curve."""
    if scale.edges is None or scale.edges[0] == scale.edges[-1]:
        return slots(scale, counts)
    low, high = scale.edges[0], scale.edges[-1]
    bounds = (scale.edges - low) / (high - low)
    ticks = {(value - low) / (high - low): text for value, text in _ticks(scale, low, high).items()}
    notes = [scale.note] if scale.note else []
    if len(bounds) > 4 and np.ptp(np.quantile(bounds, [0.1, 0.9])) < LEAST_SHARE_OF_THE_BULK:
        even = slots(scale, counts)
        bounds = np.linspace(0, 1, len(bounds))
        ticks = {(at - 1) / (len(bounds) - 1): text for at, text in even.ticks.items() if at > 1}
        notes.append(gettext("uneven scale: each step is drawn equally wide"))
    elif 2 < len(bounds) <= FEW_STEPS:  # the end values belong in the middle of their steps
        bounds[0], bounds[-1] = -bounds[1], 2 - bounds[-2]
    width = bounds[-1] - bounds[0]
    lefts = np.append(bounds[0] - 0.24 * width, bounds[:-1])
    rights = np.append(bounds[0] - 0.12 * width, bounds[1:])
    if counts[0]:
        ticks = {(lefts[0] + rights[0]) / 2: scale.labels[0]} | ticks
    return Ruler(lefts, rights, int(not counts[0]), ticks, notes)


def _ticks(scale: Scale, low: float, high: float) -> dict[float, str]:
    if scale.is_date:
        unit, parts = ("D", 1) if high - low >= 4 else ("m", 24 * 60)
        moments = np.linspace(np.ceil(low * parts), np.floor(high * parts), 4).clip(-1e10, 1e10)
        return {
            moment / parts: str(np.array(moment, f"datetime64[{unit}]")).replace("T", " ")
            for moment in moments.astype(np.int64).tolist()
        }
    whole = all(float(end).is_integer() for end in (low, high))
    locator = MaxNLocator(MOST_NUMBER_TICKS, steps=[1, 2, 5, 10], integer=whole)
    values = np.asarray(locator.tick_values(low, high)).tolist()
    spell = clock.spell if scale.is_clock else lambda value: number(value, "z.12g")
    return {value: spell(value) for value in values if low <= value <= high}


def label_x(axes: Axes, ruler: Ruler, column: str = "", *, narrow: bool = False) -> None:
    labels = [_tick_label(text) for text in ruler.ticks.values()]
    longest = max((len(line) for label in labels for line in label.split("\n")), default=0)
    room = LETTERS_ACROSS * (0.5 if narrow else 1)
    axes.set_xticks(list(ruler.ticks), labels, fontsize=LETTERS if len(labels) <= 20 else 6.5)
    if (longest + 1) * len(labels) > room:
        for label in axes.get_xticklabels():
            angle = 40 if len(labels) <= 12 else 90
            label.set(rotation=angle, rotation_mode="anchor", ha="right", va="center")
    axes.set_xlim(ruler.limits)
    axes.set_xlabel(_axis_title(ruler, column), fontsize=LETTERS)


def label_y(axes: Axes, ruler: Ruler, column: str) -> None:
    labels = [_tick_label(text) for text in ruler.ticks.values()]
    axes.set_yticks(list(ruler.ticks), labels, fontsize=LETTERS if len(labels) <= 20 else 6.5)
    axes.set_ylabel(_axis_title(ruler, column), fontsize=LETTERS)


def _axis_title(ruler: Ruler, column: str) -> str:
    """A pair's axes are named. Their notes are on the columns' own charts."""
    return wrapped(column, 30) if column else "\n".join(wrapped(each, 54) for each in ruler.notes)


def _tick_label(text: str) -> str:
    """Levels often differ only at their ends, so a long one loses its middle."""
    text = harmless(text)
    return text if len(text) <= 30 else f"{text[:16]}…{text[-13:]}"
