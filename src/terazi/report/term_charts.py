"""A chart for each term of an additive model. Columns share one scale, and so do pairs."""

from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.image import AxesImage
from matplotlib.lines import Line2D
from matplotlib.ticker import MaxNLocator

from terazi.compute.arrays import Floats
from terazi.drawing.terms import ShownTerm, TermSheet
from terazi.messages.document import amount
from terazi.messages.translation import gettext
from terazi.report.charts import Chart, wrapped
from terazi.report.palette import GREY, Palette
from terazi.report.term_axes import LETTERS, Ruler, label_x, label_y, ruler_of, slots

WIDTH, HEIGHT = 4.0, 3.5
MOST_LINES = 6
"""With more classes than this, a term is a heat map with a row for each."""
SPREAD_COLOUR = "#c3c9d4"
SPREAD_SHARE = 0.2
LEGEND_COLUMNS = 3


@dataclass(frozen=True)
class Reach:
    """The least and the greatest effect among terms that share a scale."""

    low: float
    high: float

    @classmethod
    def of(cls, terms: list[ShownTerm]) -> "Reach":
        low = min((each.effects.min() for each in terms), default=0)
        high = max((each.effects.max() for each in terms), default=0)
        return cls(min(low, -0.01), max(high, 0.01))


def term_charts(sheet: TermSheet) -> list[Chart]:
    """The columns, strongest first, and then each pair for each class."""
    singles = [term for term in sheet.terms if len(term.scales) == 1]
    pairs = [term for term in sheet.terms if len(term.scales) == 2]
    classes, reach, pair_reach = sheet.classes, Reach.of(singles), Reach.of(pairs)
    draw, height = _draw_lines, HEIGHT
    if len(classes) > MOST_LINES:
        draw, height = _draw_strips, max(HEIGHT, 1.6 + 0.12 * len(classes))
    charts = [
        Chart(term.title, height, partial(draw, term, classes, reach), WIDTH) for term in singles
    ]
    for term in pairs:
        for output, label in enumerate(classes):
            title = gettext("{term}, for {label}").format(term=term.title, label=label)
            pair = partial(_draw_pair, term, output, label, pair_reach)
            charts.append(Chart(title if len(classes) > 1 else term.title, HEIGHT, pair, WIDTH))
    return charts


def _effect_title(classes: list[str]) -> str:
    if len(classes) > 1:
        return wrapped(gettext("effect on each class's score"), 30)
    return wrapped(gettext("effect on the score of {label}").format(label=classes[0]), 30)


def _draw_lines(term: ShownTerm, classes: list[str], reach: Reach, axes: Axes) -> None:
    """Steps for a number and bars for levels and blanks, above the training rows' spread."""
    scale, palette = term.scales[0], Palette(map(str, range(len(classes))))
    ruler, span = ruler_of(scale, term.counts), reach.high - reach.low
    bars = np.arange(len(term.counts) if scale.edges is None else 1)
    bars = bars[int(not term.counts[0]) :]
    handles = []
    for output, effects in enumerate(term.effects.T):
        colour = palette.colour(str(output))
        width = 0.8 * (ruler.rights - ruler.lefts)[bars] / len(classes)
        places = ruler.centres[bars] + (output - (len(classes) - 1) / 2) * width
        axes.bar(places, effects[bars], width, color=colour)
        dashes: Any = "-" if scale.edges is None else palette.dashes(str(output))
        if scale.edges is not None:
            ends = np.column_stack([ruler.lefts, ruler.rights])[1:].ravel()
            axes.plot(ends, effects[1:].repeat(2), color=colour, linestyle=dashes, linewidth=1.5)
        handles.append(Line2D([], [], color=colour, linestyle=dashes, linewidth=2))
    floor, top = reach.low - (SPREAD_SHARE + 0.05) * span, reach.high + 0.04 * span
    _draw_spread(axes, term, ruler, floor, SPREAD_SHARE * span)
    if len(classes) > 1:
        names = [wrapped(label, 14) for label in classes]
        lines = max(name.count("\n") + 1 for name in names) * -(-len(names) // LEGEND_COLUMNS)
        top += 0.13 * span * lines
        axes.legend(
            handles,
            names,
            loc=9,
            ncols=LEGEND_COLUMNS,
            frameon=False,
            fontsize=LETTERS,
            borderpad=0,
        )
    ticks = np.asarray(MaxNLocator(6, steps=[1, 2, 5, 10]).tick_values(reach.low, reach.high))
    axes.set_yticks(ticks[(ticks >= reach.low) & (ticks <= reach.high)])
    axes.set(ylim=(floor, top), ylabel=_effect_title(classes))
    axes.axhline(0, color=GREY, linewidth=0.8)
    axes.grid(axis="y")
    label_x(axes, ruler)


def _draw_strips(term: ShownTerm, classes: list[str], reach: Reach, axes: Axes) -> None:
    ruler, rows = slots(term.scales[0], term.counts), len(classes)
    image = _heat_map(axes, term.effects[ruler.first :].T, ruler, (rows, 0), reach)
    _draw_spread(axes, term, ruler, rows * (1.02 + SPREAD_SHARE), -rows * SPREAD_SHARE)
    axes.set_yticks(
        np.arange(rows) + 0.5, [wrapped(each, 40) for each in classes], fontsize=LETTERS
    )
    axes.set_ylim(rows * (1.02 + SPREAD_SHARE), 0)
    label_x(axes, ruler, narrow=True)
    _colour_bar(axes, image, classes)


def _draw_pair(term: ShownTerm, output: int, label: str, reach: Reach, axes: Axes) -> None:
    across = slots(term.scales[0], term.counts.sum(axis=1))
    up = slots(term.scales[1], term.counts.sum(axis=0))
    effects = term.effects[across.first :, up.first :, output].T[::-1]
    image = _heat_map(axes, effects, across, up.limits, reach)
    label_x(axes, across, term.scales[0].column, narrow=True)
    label_y(axes, up, term.scales[1].column)
    _colour_bar(axes, image, [label])


def _heat_map(
    axes: Axes, effects: Floats, across: Ruler, vertical: tuple[float, float], reach: Reach
) -> AxesImage:
    most = max(-reach.low, reach.high)
    return axes.imshow(
        effects,
        cmap="RdBu",
        vmin=-most,
        vmax=most,
        aspect="auto",
        interpolation="nearest",
        extent=(*across.limits, *vertical),
    )


def _colour_bar(axes: Axes, image: AxesImage, classes: list[str]) -> None:
    bar = axes.figure.colorbar(image, cax=axes.inset_axes((1.03, 0, 0.04, 1)))
    bar.set_label(_effect_title(classes), fontsize=LETTERS)
    bar.ax.tick_params(labelsize=LETTERS)


def _draw_spread(axes: Axes, term: ShownTerm, ruler: Ruler, floor: float, height: float) -> None:
    """A histogram of the training rows, with the count of each level and of the blanks."""
    bounds, counts = ruler.histogram(term.counts)
    named, tallest = [0] if term.counts[0] else [], counts.max() or 1
    if term.scales[0].edges is None:
        named, tallest = [*named, *range(1, len(term.counts))], term.counts.max() or 1
    else:
        tops = floor + height * counts / tallest
        axes.stairs(tops, bounds, baseline=floor, fill=True, color=SPREAD_COLOUR)
    widths = 0.8 * (ruler.rights - ruler.lefts)[named]
    # Many blanks would flatten a histogram, so their bar stops at the full height.
    heights = height * np.minimum(term.counts[named] / tallest, 1)
    axes.bar(ruler.centres[named], heights, widths, floor, color=SPREAD_COLOUR)
    for place in named if len(named) <= 20 else ():
        axes.text(
            ruler.centres[place],
            floor + 0.06 * height,
            amount(round(term.counts[place], 1)),
            ha="center",
            va="bottom",
            fontsize=LETTERS,
            rotation=90 if len(named) > 8 else 0,
            in_layout=False,
        )
