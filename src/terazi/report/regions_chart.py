"""A model's decision regions over two columns, with a table's rows on top."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
import scipy  # its parts load on first use
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.colors import Normalize
from matplotlib.lines import Line2D
from matplotlib.markers import MarkerStyle
from matplotlib.patches import Patch

from terazi.compute.arrays import Floats
from terazi.evaluation.regions import MOST_LEVELS, REFERRED, GridAxis, Regions
from terazi.messages.message import retold
from terazi.messages.translation import gettext, pgettext
from terazi.report.charts import Chart, without_middle, wrapped
from terazi.report.palette import COLOURS, GREY, INK
from terazi.report.regions_caption import regions_caption
from terazi.report.slides import LETTERS, SMALL_LETTERS, slide, tint

MARKERS = "o^sDvPX"
"""Their number shares no factor with that of the colours, so 63 classes all look different."""
MOST_CLASSES_NAMED = 20
LINE_LETTERS = 18
FEW_CLASSES = 6
FEW_LEVELS = 10
REFERRED_FILL = (0.87, 0.87, 0.87)
JITTER = 0.32
LABEL_RASTER = 80
LETTERS_ACROSS = 55


@dataclass(frozen=True)
class Look:
    colour: str
    marker: str

    def sample(self) -> Line2D:
        """For the legend."""
        return Line2D([], [], color=self.colour, marker=self.marker, ls="", mec=INK, mew=0.4)


UNKNOWN, OTHER = Look("white", "o"), Look(GREY, "o")


def regions_chart(regions: Regions) -> Chart:
    model = regions.model

    def draw(axes: Axes) -> None:
        (_draw_classes if model.schema.classes else _draw_estimates)(axes, regions)
        axes.set(xlim=regions.x.edges[[0, -1]], ylim=regions.y.edges[[0, -1]])
        axes.spines[:].set_visible(True)
        _label_axis(axes.xaxis, regions.x)
        _label_axis(axes.yaxis, regions.y)

    title = gettext("How {model} predicts {target}")
    title = title.format(model=model.name, target=model.schema.target)
    longest = max((len(without_middle(level)) for level in regions.x.column.levels), default=0)
    return slide(title, regions_caption(regions), draw, 5.4 + 0.04 * longest)


def _folded(text: str) -> str:
    """Where there is room for a few lines."""
    return wrapped(without_middle(text, 3 * LINE_LETTERS), LINE_LETTERS)


def _label_axis(axis: Axis, grid: GridAxis) -> None:
    column, is_across = grid.column, axis.axis_name == "x"  # type: ignore[attr-defined]
    axis.set_label_text(wrapped(column.name, 40))
    if column.has_levels:
        stride = math.ceil(len(grid.values) / MOST_LEVELS)
        places: Any = np.arange(len(grid.values))[::stride]
        labels = [without_middle(column.levels[int(code)]) for code in grid.values[::stride]]
    elif column.kind == "date" or column.is_clock:
        low, high = grid.values[[0, -1]]
        # Whole hours or days, or else minutes where too few of those lie on the axis.
        unit = 1 if high - low >= 4 else 1 / 60 if column.is_clock else 1 / 1440
        places = np.unique(np.linspace(np.ceil(low / unit), high // unit, 4).round()) * unit
        labels = [retold(column.spell(place)) for place in places]
    else:
        return
    axis.set_ticks(places, labels, fontsize=LETTERS - 1 if len(labels) <= 12 else SMALL_LETTERS - 1)
    if is_across and len(labels) * (max(map(len, labels)) + 1) > LETTERS_ACROSS:
        angle = 35 if len(labels) <= FEW_LEVELS else 90
        for label in axis.get_ticklabels():
            label.set(rotation=angle, rotation_mode="anchor", ha="right", va="center")


def _spread(regions: Regions) -> tuple[Floats, Floats, Floats]:
    """The rows' places and actual values. Rows of one level would hide each other."""
    if (rows := regions.rows) is None:
        return np.empty(0), np.empty(0), np.empty(0)
    shifts = np.random.default_rng(0).uniform(-JITTER, JITTER, (2, len(rows.x)))
    x = rows.x + shifts[0] * regions.x.column.has_levels
    y = rows.y + shifts[1] * regions.y.column.has_levels
    return x, y, rows.actual


def _dot_size(n_rows: int) -> float:
    return 55 if n_rows <= 60 else 34 if n_rows <= 300 else 20


def _draw_estimates(axes: Axes, regions: Regions) -> None:
    x, y, actual = _spread(regions)
    known, size = ~np.isnan(actual), _dot_size(len(x))
    values = np.append(regions.decided, actual[known])
    style: Any = {"cmap": "viridis", "norm": Normalize(values.min(), values.max())}
    edges = regions.x.edges, regions.y.edges
    mesh = axes.pcolormesh(*edges, regions.decided, rasterized=True, **style)
    axes.scatter(x[known], y[known], size, actual[known], edgecolors="white", **style)
    axes.scatter(x[~known], y[~known], size, "white", edgecolors=INK)
    axes.figure.colorbar(mesh, ax=axes, label=wrapped(regions.model.schema.target, 36))


def _draw_classes(axes: Axes, regions: Regions) -> None:
    decided, (x, y, actual) = regions.decided.astype(int), _spread(regions)
    classes, looks = regions.model.schema.classes, _looks(regions, actual)
    fills = np.ones((len(classes) + 1, 3))
    fills[REFERRED] = REFERRED_FILL
    for label, look in looks.items():
        fills[label] = tint(look.colour)
    axes.pcolormesh(regions.x.edges, regions.y.edges, fills[decided], rasterized=True)
    _draw_borders(axes, regions)
    named = dict(list(looks.items())[:MOST_CLASSES_NAMED])
    marks = [UNKNOWN if np.isnan(each) else named.get(int(each), OTHER) for each in actual]
    _draw_marks(axes, x, y, marks)
    spell = without_middle if len(named) > FEW_CLASSES else _folded
    names = {label: spell(classes[label]) for label in sorted(named)}
    key: dict[Any, str] = {}
    for label, name in names.items():
        patch = Patch(facecolor=tint(named[label].colour))
        key[(patch, named[label].sample()) if label in actual else patch] = name
    for look, name in ((UNKNOWN, gettext("class not known")), (OTHER, gettext("other classes"))):
        if look in marks:
            key[look.sample()] = spell(name)
    if (decided == REFERRED).any():
        names[REFERRED] = spell(pgettext("a decision", "referred"))
        key[Patch(facecolor=REFERRED_FILL)] = names[REFERRED]
    _name_regions(axes, regions, names, x, y)
    is_long = len(key) > 10
    axes.legend(
        list(key),
        list(key.values()),
        loc=2,
        bbox_to_anchor=(1, 1.02),
        frameon=False,
        fontsize=SMALL_LETTERS - 1 if is_long else LETTERS,
        labelspacing=0.15 if is_long else 0.5,
        handleheight=1.2,
    )


def _draw_marks(axes: Axes, x: Floats, y: Floats, marks: list[Look]) -> None:
    """In the rows' own order: a scatter for each class would bury the first under the last."""
    if not marks:
        return
    colours = [each.colour for each in marks]
    dots = axes.scatter(x, y, _dot_size(len(x)), colours, edgecolors=INK, linewidths=0.4)
    styles = (MarkerStyle(each.marker) for each in marks)
    dots.set_paths([style.get_path().transformed(style.get_transform()) for style in styles])


def _looks(regions: Regions, actual: Floats) -> dict[int, Look]:
    """A few classes keep their looks in every picture. Of many, the largest regions go first."""
    n_classes = len(regions.model.schema.classes)
    labels = list(range(n_classes))
    if n_classes > len(COLOURS):
        area, rows = (
            np.bincount(each[each >= 0].astype(int), minlength=n_classes)
            for each in (regions.decided, actual)
        )
        shown = (label for label in labels if area[label] or rows[label])
        labels = sorted(shown, key=lambda label: (-area[label], -rows[label]))
    return {
        label: Look(COLOURS[place % len(COLOURS)], MARKERS[place % len(MARKERS)])
        for place, label in enumerate(labels)
    }


def _draw_borders(axes: Axes, regions: Regions) -> None:
    x, y, decided = regions.x.edges, regions.y.edges, regions.decided
    style: Any = {"color": INK, "linewidth": 1, "capstyle": "projecting", "zorder": 1}
    up, across = np.nonzero(np.diff(decided, axis=1))
    axes.vlines(x[across + 1], y[up], y[up + 1], **style)
    up, across = np.nonzero(np.diff(decided, axis=0))
    axes.hlines(y[up + 1], x[across], x[across + 1], **style)


def _name_regions(
    axes: Axes, regions: Regions, names: dict[int, str], x: Floats, y: Floats
) -> None:
    """Pale colours look alike, so a region with room has its name, clear of the rows."""
    limits = [axis.edges[[0, -1]] for axis in (regions.y, regions.x)]
    up, across = (np.arange(LABEL_RASTER) * size // LABEL_RASTER for size in regions.decided.shape)
    raster = regions.decided[np.ix_(up, across)]
    is_free = np.histogram2d(y, x, LABEL_RASTER, limits)[0] == 0
    for label, name in names.items():
        # In units of the name's own half height and half width.
        lines, inside = name.split("\n"), raster == label
        scale = (1 / (1 + 2 * len(lines)), 1 / (1 + 1.1 * max(map(len, lines))))
        room, clearance = (
            scipy.ndimage.distance_transform_edt(np.pad(each, 1), scale)[1:-1, 1:-1]
            for each in (inside, inside & is_free)
        )
        if room.max() >= 1:
            row, column = np.unravel_index(np.argmax(clearance * (room >= 1)), raster.shape)
            axes.text(
                (column + 0.5) / LABEL_RASTER,
                (row + 0.5) / LABEL_RASTER,
                name,
                ha="center",
                va="center",
                weight="bold",
                fontsize=LETTERS - 1,
                transform=axes.transAxes,
                bbox={"facecolor": "white", "edgecolor": "none", "alpha": 0.6, "pad": 1.5},
            )
