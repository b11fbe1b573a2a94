"""A curve for each model, on shared axes."""

from collections.abc import Mapping, Sequence
from typing import Any, Final

from matplotlib.axes import Axes

from terazi.compute.arrays import Array
from terazi.report.charts import Chart, wrapped
from terazi.report.palette import GREY, INK, Palette


def line_chart(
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
