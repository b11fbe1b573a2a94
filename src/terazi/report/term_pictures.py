"""An additive model's charts together: as one picture in a file, or on a page."""

import math

from matplotlib.figure import Figure
from matplotlib.transforms import Bbox

from terazi.drawing.terms import TermSheet
from terazi.io.files import PathLike, display_name, extension, replacing
from terazi.messages.document import number
from terazi.messages.errors import InputError
from terazi.messages.translation import gettext
from terazi.messages.wording import figures_by_class, listing, sentences
from terazi.report import markup
from terazi.report.charts import Chart, saving_settings, wrapped
from terazi.report.term_charts import HEIGHT, WIDTH, term_charts
from terazi.report.ticks import localise_ticks

MOST_CHARTS_ON_A_PAGE = 60
MOST_CHARTS_IN_A_FILE = 1000
MOST_PIXELS = 4e7
MARGIN = 0.12
LINE_HEIGHT = 0.19


def sheet_html(sheet: TermSheet) -> str:
    charts = term_charts(sheet)
    shown = [markup.picture(each.svg(), each.title) for each in charts[:MOST_CHARTS_ON_A_PAGE]]
    words = [_caption(sheet)]
    if len(shown) < len(charts):
        message = gettext(
            "These are the first {shown} of {count:,} charts. terazi explain MODEL --output"
            " terms.pdf draws them all."
        )
        words.append(message.format(shown=len(shown), count=len(charts)))
    return f'{markup.blocks(words)}<div class="charts">{"".join(shown)}</div>'


def save_sheet(sheet: TermSheet, title: str, path: PathLike) -> None:
    form, charts = extension(path), term_charts(sheet)
    if form not in ("svg", "png", "pdf"):
        message = gettext("An additive model is drawn as .svg, .png or .pdf, not as {file}.")
        raise InputError(message.format(file=display_name(path)))
    if len(charts) > MOST_CHARTS_IN_A_FILE:
        message = gettext("A drawing is limited to {limit:,} charts. Use the json format.")
        raise InputError(message.format(limit=MOST_CHARTS_IN_A_FILE))
    with saving_settings(title):
        figure = _figure(charts, title, _caption(sheet))
        dpi = min(110, math.sqrt(MOST_PIXELS / figure.get_size_inches().prod()))
        with replacing(path) as stream:
            figure.savefig(stream, format=form, dpi=dpi)


def _caption(sheet: TermSheet) -> str:
    scores = zip(sheet.classes, sheet.intercept, strict=True)
    named = figures_by_class((label, number(value, "+z.3f")) for label, value in scores)
    intercepts = listing(named, len(named))
    starts = gettext("The intercepts are {intercepts}.").format(intercepts=intercepts)
    charts = gettext(
        "The strongest columns come first, and any pairs last. Grey bars show where the training"
        " rows lie. Past its ends, a curve stays level."
    )
    pairs = gettext("In a pair's map, each step of a number is drawn equally wide.")
    return sentences(
        sheet.guide,
        starts if len(sheet.classes) > 1 else "",
        charts if sheet.terms else "",
        pairs if any(len(term.scales) == 2 for term in sheet.terms) else "",
    )


def _figure(charts: list[Chart], title: str, caption: str) -> Figure:
    """A grid under a heading. matplotlib's own layout would take minutes for hundreds of charts."""
    columns = max(2, min(len(charts), max(4, math.isqrt(len(charts) // 2))))
    rows = [charts[start : start + columns] for start in range(0, len(charts), columns)]
    heights = [max(chart.height for chart in row) + 0.15 * HEIGHT for row in rows]
    heading, caption = wrapped(title, 32 * columns), wrapped(caption, min(50 * columns, 170))
    title_height = 0.2 + 0.27 * (heading.count("\n") + 1)
    top = title_height + LINE_HEIGHT * (caption.count("\n") + 2)
    figure = Figure((WIDTH * columns, top + sum(heights)))
    height = figure.get_figheight()
    placing = {"va": "top", "transform": figure.dpi_scale_trans}
    figure.text(MARGIN, height - MARGIN, heading, None, fontsize=14, weight="bold", **placing)
    figure.text(
        MARGIN, height - title_height, caption, None, fontsize=10, linespacing=1.3, **placing
    )
    for row, row_height in zip(rows, heights, strict=True):
        top += row_height
        _draw_row(row, figure, height - top, row_height)
    return figure


def _draw_row(charts: list[Chart], figure: Figure, bottom: float, height: float) -> None:
    """Fits each chart with its labels into a cell. Their axes are level, to compare by eye."""
    inches, titles = figure.dpi_scale_trans, [wrapped(chart.title, 40) for chart in charts]
    room = height - 2 * MARGIN - LINE_HEIGHT * max(title.count("\n") + 1 for title in titles)
    fitted = {}
    for column, (chart, title) in enumerate(zip(charts, titles, strict=True)):
        left, top = column * WIDTH + MARGIN, bottom + height - MARGIN
        figure.text(left, top, title, va="top", weight="bold", transform=inches)
        cell = Bbox.from_bounds(left, bottom + MARGIN, WIDTH - 2 * MARGIN, room)
        cell = cell.transformed(inches - figure.transFigure)
        axes, corners = figure.add_axes(cell.bounds), cell.get_points()
        chart.draw(axes)
        localise_ticks(axes)
        labelled = axes.get_tightbbox(for_layout_only=True)
        assert labelled is not None
        overhang = labelled.transformed(figure.transFigure.inverted()).get_points() - corners
        size = corners[1] - corners[0]  # however long its labels, a chart keeps some of this
        fitted[axes] = Bbox(corners - overhang.clip(-0.5 * size, 0.3 * size))
    floor, ceiling = max(box.y0 for box in fitted.values()), min(box.y1 for box in fitted.values())
    for axes, box in fitted.items():
        axes.set_position(Bbox.from_extents(box.x0, floor, box.x1, ceiling))
