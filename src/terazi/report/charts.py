"""Charts as matplotlib figures. A model has one colour and one line style in all of them."""

import io
import math
import re
import textwrap
import threading
import warnings
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Final

import matplotlib as mpl
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.text import Text

from terazi.compute.arrays import Array, Floats
from terazi.evaluation.groups import GroupScores
from terazi.evaluation.scorer import Score
from terazi.messages.document import amount
from terazi.messages.escaping import harmless
from terazi.messages.translation import gettext
from terazi.report.confusion import MOST_CLASSES_SHOWN
from terazi.report.palette import GREY, INK, Palette
from terazi.report.ticks import localise_ticks

WIDTH = 4.6
CONFUSED_CLASSES_DRAWN = 20
HIGHLIGHT = "#eef5fb"
"""As behind the verdict on a page."""
CAUTION = "#fdf0dc"
STYLE: Any = {
    "text.parse_math": False,
    "font.size": 10,
    "font.sans-serif": ["DejaVu Sans"],
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.edgecolor": GREY,
    "axes.titlelocation": "left",
    "axes.titlesize": 10.5,
    "axes.titleweight": "bold",
    "axes.axisbelow": True,
    "grid.color": "#e6e8ec",
    **dict.fromkeys(["text.color", "axes.labelcolor", "xtick.labelcolor", "ytick.labelcolor"], INK),
    **dict.fromkeys(["xtick.color", "ytick.color"], GREY),
}
_DRAWING = threading.RLock()
"""matplotlib's settings and fonts are shared, and the workbench draws on several threads."""


class _ShownFigure(Figure):
    """A notebook draws a plain figure only after pyplot has been used."""

    def _repr_png_(self) -> bytes:
        stream = io.BytesIO()
        self.savefig(stream, format="png", dpi=120)
        return stream.getvalue()


@dataclass(frozen=True)
class Chart:
    """A figure that is drawn only when it is asked for."""

    title: str
    height: float
    draw: Callable[[Axes], None]
    width: float = WIDTH

    def figure(self) -> Figure:
        with _DRAWING, mpl.rc_context(STYLE):
            figure = _ShownFigure((self.width, self.height), layout="constrained")
            axes = figure.subplots()
            figure.suptitle(
                wrapped(self.title, 46), x=0.01, ha="left", fontsize=10.5, weight="bold"
            )
            self.draw(axes)
            localise_ticks(figure)
            for text in figure.findobj(Text):  # the caller may draw it outside these settings
                text.set_parse_math(False)
        return figure

    def svg(self) -> str:
        stream = io.StringIO()
        settings = STYLE | {"svg.fonttype": "none", "svg.hashsalt": self.title}
        # The browser, not matplotlib's font, will draw the letters.
        with (
            _DRAWING,
            mpl.rc_context(settings),
            warnings.catch_warnings(action="ignore", category=UserWarning),
        ):
            self.figure().savefig(
                stream, format="svg", metadata=dict.fromkeys(["Date", "Creator", "Format", "Type"])
            )
        svg = stream.getvalue()
        # Its one style rule is for "*", which in a page would reach the whole page.
        return re.sub(r"<style.*?</style>", "", svg[svg.index("<svg") :], count=1)


def wrapped(text: str, width: int = 24) -> str:
    return textwrap.fill(harmless(text), width, break_on_hyphens=False)


def _height(names: Iterable[str]) -> float:
    labels = [wrapped(name) for name in names]
    return 0.95 + len(labels) * (0.12 + 0.16 * max(label.count("\n") + 1 for label in labels))


def _name_rows(axes: Axes, names: Sequence[str], title: str) -> None:
    axes.set_yticks(range(len(names)), [wrapped(name) for name in names])
    axes.set(ylim=(len(names) - 0.5, -0.5), xlabel=wrapped(title, 40))
    axes.tick_params(axis="y", length=0)
    axes.locator_params(axis="x", nbins=5)
    axes.grid(axis="x")


def intervals(
    scores: Sequence[Score],
    metric: str,
    palette: Palette,
    baseline: float | None = None,
    recommended: str | None = None,
) -> Chart:
    names = [score.name for score in scores]

    def draw(axes: Axes) -> None:
        for place, score in enumerate(scores):
            colour = palette.colour(score.name)
            axes.plot(score.interval, [place] * 2, color=colour, linewidth=2.5)
            axes.plot(score.value, place, "o", color=colour, markeredgecolor="white", markersize=8)
        if baseline is not None and math.isfinite(baseline):
            axes.axvline(baseline, color=GREY, linestyle=":", linewidth=1)
        _name_rows(axes, names, metric)
        if recommended is not None:
            place = names.index(recommended)
            axes.axhspan(place - 0.5, place + 0.5, color=HIGHLIGHT, zorder=0)
            axes.get_yticklabels()[place].set_fontweight("bold")

    return Chart(gettext("Scores, with 95% intervals"), _height(names), draw)


def groups(scores: GroupScores, metric: str, colour: str) -> Chart:
    """A small group is faint, and one that is served worse is highlighted."""
    names = [group.label for group in scores.groups]

    def draw(axes: Axes) -> None:
        for place, group in enumerate(scores.groups):
            style: Any = {"color": colour, "alpha": 0.35 if group.small else 1}
            axes.plot(group.interval, [place] * 2, linewidth=2.5, **style)
            axes.plot(group.score, place, "o", markeredgecolor="white", markersize=8, **style)
            if group.worse:
                axes.axhspan(place - 0.5, place + 0.5, color=CAUTION, zorder=0)
        _name_rows(axes, names, metric)

    title = gettext("{model} for each {column}, with 95% intervals")
    title = title.format(model=scores.name, column=scores.subgroups.column)
    return Chart(title, _height(names) + 0.2, draw)


def fit(pairs: Mapping[str, tuple[float, float]], metric: str, palette: Palette) -> Chart:
    def draw(axes: Axes) -> None:
        for place, (name, (training, held_out)) in enumerate(pairs.items()):
            colour = palette.colour(name)
            axes.plot([training, held_out], [place] * 2, color=colour, linewidth=1.2)
            axes.plot(training, place, "o", color=colour, markerfacecolor="white", markersize=7)
            axes.plot(held_out, place, "o", color=colour, markersize=5.5)
        _name_rows(axes, list(pairs), metric)

    return Chart(gettext("Training (hollow) and held-out (filled) scores"), _height(pairs), draw)


def dots(
    title: str, values: Mapping[str, float], axis: str, colour: str, *, joined: bool = False
) -> Chart:
    """One figure a name: as bars from 0, or `joined` in a curve."""

    def draw(axes: Axes) -> None:
        if joined:
            axes.plot(list(values.values()), range(len(values)), "o-", color=colour)
        else:
            axes.barh(range(len(values)), list(values.values()), 0.6, color=colour)
        _name_rows(axes, list(values), axis)

    return Chart(title, _height(values) + 0.2, draw)


def lines(
    title: str,
    series: Mapping[str, Sequence[Array]],
    labels: tuple[str, str],
    palette: Palette,
    chance: Sequence[Sequence[float]] = (),
    marker: str = "",
    mark: float | None = None,
) -> Chart:
    """`series` are (x, y) by model, with any second y drawn faintly. `chance` is a guide line.

    An upright line stands at the `mark`.
    """
    names = [wrapped(name, 44) for name in series]
    columns = max(1, min(3, 46 // (max(map(len, names), default=0) + 6)))

    def draw(axes: Axes) -> None:
        if chance:
            axes.plot(*chance, color=GREY, linestyle=":", linewidth=1)
        if mark is not None:
            axes.axvline(mark, color=INK, linewidth=0.8)
        handles = []
        for name, (x, y, *faint) in series.items():
            style: Any = {
                "color": palette.colour(name),
                "linestyle": palette.dashes(name),
                "linewidth": 1.5,
            }
            handles += axes.plot(x, y, marker=marker, markersize=3, **style)
            for each in faint:
                axes.plot(x, each, alpha=0.3, **style)
        axes.set(xlabel=wrapped(labels[0], 50), ylabel=wrapped(labels[1], 36))
        axes.grid()
        position: Final = "outside lower center"  # not a message
        axes.figure.legend(handles, names, loc=position, ncols=columns, frameon=False)

    rows = -(-sum(name.count("\n") + 1 for name in names) // columns)
    return Chart(title, 3.5 + 0.21 * rows, draw)


def most_confused(matrix: Floats) -> list[int]:
    """The classes of the commonest mistakes, in their own order."""
    wrong = matrix - np.diag(np.diag(matrix))
    cells = np.argsort(-wrong, None, "stable")[: CONFUSED_CLASSES_DRAWN**2]
    pairs = np.transpose(np.unravel_index(cells, wrong.shape))
    return sorted(list(dict.fromkeys(pairs.ravel().tolist()))[:CONFUSED_CLASSES_DRAWN])


def confusion(name: str, matrix: Floats, classes: Sequence[str]) -> Chart:
    title = gettext("Confusion matrix of {model}").format(model=name)
    sizes = matrix.sum(axis=1, keepdims=True)
    if len(classes) > MOST_CLASSES_SHOWN:
        shown = most_confused(matrix)
        title = gettext(
            "Confusion matrix of {model}: the {shown} most confused of {count:,} classes"
        )
        title = title.format(model=name, shown=len(shown), count=len(classes))
        matrix, sizes = matrix[np.ix_(shown, shown)], sizes[shown]
        classes = [classes[label] for label in shown]

    def draw(axes: Axes) -> None:
        shares = matrix / np.maximum(sizes, 1e-300)
        axes.pcolormesh(*[np.arange(len(classes))] * 2, shares, cmap="Blues", vmin=0, vmax=1.6)
        size = 7 if len(classes) > 8 else 10
        for row, column in np.argwhere(matrix >= 0.5):
            count = amount(round(matrix[row, column]))
            axes.text(column, row, count, ha="center", va="center", size=size)
        names = [harmless(each) for each in classes]
        axes.set_xticks(range(len(names)), names, rotation=90 if sum(map(len, names)) > 30 else 0)
        axes.set_yticks(range(len(names)), names)
        axes.set(
            xlabel=gettext("predicted"), ylabel=gettext("actual"), ylim=(len(names) - 0.5, -0.5)
        )

    side = min(3 + 0.27 * len(classes) + 0.06 * max(map(len, classes)), 30)
    return Chart(title, side, draw, side)


def critical_difference(
    mean_ranks: Mapping[str, float],
    difference: float,
    differ: Callable[[str, str], bool],
    palette: Palette,
) -> Chart:
    """Demšar's diagram: a bar joins each largest set of models that cannot be told apart."""
    names, size = list(mean_ranks), len(mean_ranks)
    ends = [max(j for j in range(i, size) if not differ(names[i], names[j])) for i in range(size)]
    groups = [(i, end) for i, end in enumerate(ends) if end > i and (not i or end > ends[i - 1])]

    def draw(axes: Axes) -> None:
        top = -len(groups) * 0.5 - 0.7
        for place, name in enumerate(names):
            axes.plot(
                [1, mean_ranks[name], mean_ranks[name]],
                [place, place, top],
                color=palette.colour(name),
                linewidth=1.3,
            )
            axes.plot(mean_ranks[name], place, "o", color=palette.colour(name))
        for level, (first, last) in enumerate(groups):
            span = [mean_ranks[names[first]] - 0.04, mean_ranks[names[last]] + 0.04]
            axes.plot(span, [top + 0.4 + level * 0.5] * 2, color=INK, linewidth=4)
        axis = gettext("mean rank (1 is best); the critical difference is {difference:.2f}")
        _name_rows(axes, names, axis.format(difference=difference))
        axes.set(xlim=(0.9, size + 0.1), ylim=(size - 0.5, top), xticks=range(1, size + 1))

    return Chart(
        gettext("A bar joins models that cannot be told apart"),
        _height(names) + 0.5 + 0.15 * len(groups),
        draw,
    )
