"""Contributions as charts: one row's waterfall, and the columns that matter over many rows."""

from typing import Final

import numpy as np
from matplotlib.axes import Axes

from terazi.messages.document import number
from terazi.messages.message import retold
from terazi.messages.translation import gettext
from terazi.reasons.one_row import Breakdown
from terazi.reasons.overview import Overview
from terazi.report.charts import Chart, wrapped
from terazi.report.dot_charts import (
    values_chart,
)
from terazi.report.palette import COLOURS, GREY, INK
from terazi.report.reasons import MOST_COLUMNS, percentage, shown_parts

RAISING, LOWERING = COLOURS[5], COLOURS[0]
MOST_STEPS = 9
MOST_LETTERS = 26


def waterfall(breakdown: Breakdown, title: str) -> Chart:
    """From the average training row to this one, a column at a time."""
    parts, is_share = shown_parts(breakdown, MOST_STEPS), breakdown.label is not None
    steps = np.array([each for *_, each in parts]) * (100 if is_share else 1)
    levels = breakdown.base * (100 if is_share else 1) + np.append(0, steps.cumsum())
    ends = [
        percentage(x) if is_share else number(x, ".4g") for x in (breakdown.base, breakdown.total)
    ]
    names = [f"{column}: {retold(value)}" if value else column for column, value, _ in parts]
    names = [gettext("starting point"), *names, gettext("this row")]
    names = [wrapped(name, MOST_LETTERS) for name in names]

    def draw(axes: Axes) -> None:
        places, last = np.arange(1, len(parts) + 1), len(parts) + 1
        colours = [RAISING if step > 0 else LOWERING for step in steps]
        axes.vlines(levels, np.arange(last), np.arange(last) + 1, color=GREY, linewidth=0.8)
        axes.barh(places, steps, 0.6, levels[:-1], color=colours, zorder=2)
        axes.plot(levels[[0, -1]], [0, last], "o", color=INK)
        notes = [
            ends[0],
            *(number(step, "+z.1f") if is_share else number(step, "+.3g") for step in steps),
        ]
        rights = [levels[0], *np.maximum(levels[:-1], levels[1:]), levels[-1]]
        offset: Final = "offset points"  # not a message
        for place, (note, right) in enumerate(zip([*notes, ends[1]], rights, strict=True)):
            axes.annotate(note, (right, place), (6, 0), textcoords=offset, va="center")
        span = np.ptp(levels) or 1
        axes.set_yticks(range(len(names)), names)
        axes.set(xlim=(levels.min() - span / 15, levels.max() + span / 2), ylim=(last + 0.5, -0.5))
        if is_share:
            axis = gettext("probability of {label}, in %").format(label=breakdown.label)
            axes.set_xlabel(wrapped(axis, 26))
        axes.tick_params(axis="y", length=0)
        axes.locator_params(axis="x", nbins=4)
        axes.grid(axis="x")

    lines = max(2, *(name.count("\n") + 1 for name in names))
    return Chart(title, 1.1 + 0.17 * lines * len(names), draw)


def overview_charts(overview: Overview, model: str, colour: str) -> dict[str, Chart]:
    if not overview.influences:
        return {}
    sizes = {each.column: 100 * each.size for each in overview.influences[:MOST_COLUMNS]}
    title = gettext("What moves {model}").format(model=model)
    axis = gettext("points of probability moved in a row, on average")
    by_name = {"contributions": values_chart(title, sizes, axis, colour)}
    titles = {
        "example_high": gettext("A typical row where {label} is likeliest"),
        "example_low": gettext("A typical row where {label} is least likely"),
    }
    for (name, title), example in zip(titles.items(), overview.examples, strict=False):
        by_name[name] = waterfall(example, title.format(label=example.label))
    return by_name
