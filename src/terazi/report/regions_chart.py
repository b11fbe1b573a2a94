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
from terazi.data.schema import Column
from terazi.evaluation.regions import MOST_LEVELS, REFERRED, GridAxis, Regions
from terazi.messages.document import number
from terazi.messages.escaping import harmless
from terazi.messages.message import retold
from terazi.messages.translation import gettext, ngettext, pgettext
from terazi.messages.wording import listing, sentences
from terazi.report.charts import Chart, wrapped
from terazi.report.palette import COLOURS, GREY, INK
from terazi.report.slides import LETTERS, SMALL_LETTERS, slide, tint

MARKERS = "o^sDvPX"
"""Their number shares no factor with that of the colours, so 63 classes all look different."""
MOST_CLASSES_NAMED = 20
MOST_VALUES_NAMED = 4
MOST_LETTERS = 28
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
    longest = max((len(_shortened(level)) for level in regions.x.column.levels), default=0)
    return slide(title, _caption(regions), draw, 5.4 + 0.04 * longest)


def _shortened(text: str, most: int = MOST_LETTERS) -> str:
    """Names often differ only at their ends, so a long one loses its middle."""
    text, half = harmless(text), most // 2
    return text if len(text) <= most else f"{text[:half]}…{text[1 - half :]}"


def _folded(text: str) -> str:
    """Where there is room for a few lines."""
    return wrapped(_shortened(text, 3 * LINE_LETTERS), LINE_LETTERS)


def _label_axis(axis: Axis, grid: GridAxis) -> None:
    column, is_across = grid.column, axis.axis_name == "x"  # type: ignore[attr-defined]
    axis.set_label_text(wrapped(column.name, 40))
    if column.has_levels:
        stride = math.ceil(len(grid.values) / MOST_LEVELS)
        places: Any = np.arange(len(grid.values))[::stride]
        labels = [_shortened(column.levels[int(code)]) for code in grid.values[::stride]]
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
    spell = _shortened if len(named) > FEW_CLASSES else _folded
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


def _caption(regions: Regions) -> str:
    return sentences(*_about_colours(regions), *_about_rows(regions), *_about_columns(regions))


def _about_colours(regions: Regions) -> list[str]:
    model, rows = regions.model, regions.rows
    if not model.schema.classes:
        notes = [gettext("The background is the model's estimate.")]
    elif model.policy.threshold is not None:
        message = gettext("The background is the model's decision, at a threshold of {value:.3g}.")
        notes = [message.format(value=model.policy.threshold)]
    elif model.policy.is_zero_one:
        notes = [gettext("The background is the model's decision.")]
    else:
        notes = [gettext("The background is the model's decision, with its costs.")]
    if rows is not None and not np.isnan(rows.actual).all():
        message = gettext("Each mark is a row, with its actual {target}.")
        notes.append(message.format(target=model.schema.target))
    elif rows is not None:
        notes.append(gettext("Each mark is a row."))
    return notes


def _about_rows(regions: Regions) -> list[str]:
    notes: list[str] = []
    if (rows := regions.rows) is None:
        return notes
    if len(rows.x) < rows.n_placed:
        message = gettext("A random {shown:,} of {count:,} rows are drawn.")
        notes.append(message.format(shown=len(rows.x), count=rows.n_placed))
    if count := rows.n_given - rows.n_placed:
        message = ngettext(
            "{count:,} row is left out, being blank or off the axes.",
            "{count:,} rows are left out, being blank or off the axes.",
            count,
        )
        notes.append(message.format(count=count))
    return notes


def _about_columns(regions: Regions) -> list[str]:
    notes, schema = [], regions.model.schema
    for axis in (regions.x, regions.y):
        if axis.column.has_levels and len(axis.values) < len(axis.column.levels):
            message = gettext("Only the {shown} commonest values of {column} are drawn.")
            notes.append(message.format(shown=len(axis.values), column=axis.column.name))
    held = [
        f"{_shortened(column.name)} = {_held_value(column, regions.held.get(column, math.nan))}"
        for column in schema.used
        if column not in (regions.x.column, regions.y.column)
    ]
    if held:
        message = gettext(
            "The other columns are held at typical values ({values}), so a row's own prediction"
            " may differ from its background."
        )
        notes.append(message.format(values=listing(held, MOST_VALUES_NAMED)))
    return notes


def _held_value(column: Column, value: float) -> str:
    if math.isnan(value):
        return pgettext("an empty cell", "blank")
    if column.has_levels:
        return _shortened(column.levels[int(value)])
    return column.spell(value) if column.kind == "date" or column.is_clock else number(value, ".6g")
