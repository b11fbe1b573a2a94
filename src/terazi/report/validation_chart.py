"""Training and held-out error against a setting, with the sides that underfit and overfit."""

import math
from itertools import groupby

from matplotlib.axes import Axes

from terazi.evaluation.validation_curves import ValidationCurve
from terazi.messages.escaping import harmless
from terazi.messages.message import Numerals
from terazi.messages.translation import gettext
from terazi.messages.wording import sentences
from terazi.report.charts import CAUTION, HIGHLIGHT, Chart, wrapped
from terazi.report.labels import metric_label
from terazi.report.palette import COLOURS, INK
from terazi.report.slides import slide
from terazi.report.validation import reading_guide

HELD_OUT, TRAINING = COLOURS[5], COLOURS[0]
LETTERS_ACROSS = 52


def validation_chart(curve: ValidationCurve) -> Chart:
    """Values are evenly spaced, which suits both 1/2/3 and 1/10/100."""
    values, places = [point.value for point in curve.points], range(len(curve.points))
    best = values.index(curve.best)

    def draw(axes: Axes) -> None:
        held_out = [point.score for point in curve.points]
        training = [point.train_score for point in curve.points]
        low, high = zip(*(point.interval for point in curve.points), strict=True)
        axes.vlines(places, low, high, color=HELD_OUT, alpha=0.4, linewidth=2)
        handles = [
            *axes.plot(places, held_out, "o-", color=HELD_OUT, linewidth=2.5),
            *axes.plot(places, training, "s--", color=TRAINING, linewidth=2.5, mfc="white"),
            *axes.plot(best, held_out[best], "*", color=INK, markersize=17),
        ]
        mark = gettext("best value: {value}").format(value=Numerals(curve.best))
        names = [gettext("on held-out rows"), gettext("on training rows"), mark]
        axes.legend(
            handles,
            [wrapped(name, 16) for name in names],
            loc=(1.02, 0.4),
            frameon=False,
            labelspacing=1,
        )
        _mark_sides(axes, curve)
        stride = math.ceil(len(values) * (max(map(len, values)) + 1) / LETTERS_ACROSS)
        labels = [harmless(Numerals(value)) for value in values]
        axes.set_xticks(places[best % stride :: stride], labels[best % stride :: stride])
        axes.set_xlim(-0.5, len(values) - 0.5)
        axes.set(xlabel=harmless(curve.setting), ylabel=wrapped(metric_label(curve.metric), 32))
        axes.grid(axis="y")

    title = gettext("{model} on training rows and held-out rows, by {setting}")
    title = title.format(model=curve.model.partition(":")[0], setting=curve.setting)
    bars = gettext("Upright bars are 95% intervals.")
    return slide(title, sentences(bars, reading_guide([curve])), draw)


def _mark_sides(axes: Axes, curve: ValidationCurve) -> None:
    """Each run of values is shaded, and the longest of its kind is named."""
    by_fit = groupby(range(len(curve.points)), lambda place: curve.points[place].fit)
    runs = [(fit, list(places)) for fit, places in by_fit]
    sides = {
        "overfit": (gettext("overfitting"), CAUTION),
        "underfit": (gettext("underfitting"), HIGHLIGHT),
    }
    for side, (name, colour) in sides.items():
        if not (own := [places for fit, places in runs if fit == side]):
            continue
        for places in own:
            axes.axvspan(places[0] - 0.5, places[-1] + 0.5, color=colour, zorder=0)
        longest = max(own, key=len)
        is_left = longest[0] + longest[-1] < len(curve.points) - 1
        axes.text(
            longest[0] - 0.5 if is_left else longest[-1] + 0.5,
            1.02,
            name,
            ha="left" if is_left else "right",
            weight="bold",
            transform=axes.get_xaxis_transform(),
        )
