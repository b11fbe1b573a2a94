"""Charts that give each model, group or column a line of its own, with a dot or a bar on it."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from matplotlib.axes import Axes

from terazi.evaluation.groups import GroupScores
from terazi.evaluation.scorer import Score
from terazi.messages.translation import gettext
from terazi.report.charts import CAUTION, HIGHLIGHT, Chart, wrapped
from terazi.report.palette import GREY, INK, Palette


def _height(names: Iterable[str]) -> float:
    labels = [wrapped(name) for name in names]
    return 0.95 + len(labels) * (0.12 + 0.16 * max(label.count("\n") + 1 for label in labels))


def _name_rows(axes: Axes, names: Sequence[str], title: str) -> None:
    axes.set_yticks(range(len(names)), [wrapped(name) for name in names])
    axes.set(ylim=(len(names) - 0.5, -0.5), xlabel=wrapped(title, 40))
    axes.tick_params(axis="y", length=0)
    axes.locator_params(axis="x", nbins=5)
    axes.grid(axis="x")


def scores_chart(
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

    has_intervals = any(math.isfinite(score.interval[0]) for score in scores)
    title = gettext("Scores, with 95% intervals") if has_intervals else gettext("Scores alone")
    return Chart(title, _height(names), draw)


def groups_chart(scores: GroupScores, metric: str, colour: str) -> Chart:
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

    if any(math.isfinite(group.interval[0]) for group in scores.groups):
        title = gettext("{model} for each {column}, with 95% intervals")
    else:
        title = gettext("{model} for each {column}")
    title = title.format(model=scores.name, column=scores.subgroups.column)
    return Chart(title, _height(names) + 0.2, draw)


def fit_chart(pairs: Mapping[str, tuple[float, float]], metric: str, palette: Palette) -> Chart:
    def draw(axes: Axes) -> None:
        for place, (name, (training, held_out)) in enumerate(pairs.items()):
            colour = palette.colour(name)
            axes.plot([training, held_out], [place] * 2, color=colour, linewidth=1.2)
            axes.plot(training, place, "o", color=colour, markerfacecolor="white", markersize=7)
            axes.plot(held_out, place, "o", color=colour, markersize=5.5)
        _name_rows(axes, list(pairs), metric)

    return Chart(gettext("Training (hollow) and held-out (filled) scores"), _height(pairs), draw)


def values_chart(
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


def critical_difference_chart(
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
