"""What all charts share: one style, and becoming a figure, an SVG or a file."""

import io
import re
import textwrap
import threading
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

import matplotlib as mpl
from matplotlib.axes import Axes
from matplotlib.backends.backend_svg import FigureCanvasSVG
from matplotlib.figure import Figure
from matplotlib.text import Text

from terazi.io.files import PathLike, replacing
from terazi.messages.escaping import harmless
from terazi.options.charts import picture_format
from terazi.report.palette import GREY, INK
from terazi.report.ticks import localise_ticks

WIDTH = 4.6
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
        with saving_settings(self.title):
            # `savefig` would draw it twice, the first time only to lay it out.
            FigureCanvasSVG(self.figure()).print_svg(  # type: ignore[no-untyped-call]
                stream, metadata=dict.fromkeys(["Date", "Creator", "Format", "Type"])
            )
        svg = stream.getvalue()
        # Its one style rule is for "*", which in a page would reach the whole page.
        return re.sub(r"<style.*?</style>", "", svg[svg.index("<svg") :], count=1)


@contextmanager
def saving_settings(title: str) -> Iterator[None]:
    """An SVG keeps its letters as text, and takes its ids from the `title`, not from chance."""
    with (
        _DRAWING,
        mpl.rc_context(STYLE | {"svg.fonttype": "none", "svg.hashsalt": title}),
        warnings.catch_warnings(action="ignore", category=UserWarning),  # letters the font lacks
    ):
        yield


def save_chart(chart: Chart, path: PathLike) -> None:
    form = picture_format(path)
    with saving_settings(chart.title), replacing(path) as stream:
        chart.figure().savefig(stream, format=form, dpi=150)


def wrapped(text: str, width: int = 24) -> str:
    return textwrap.fill(harmless(text), width, break_on_hyphens=False)


def without_middle(text: str, most: int = 28) -> str:
    """Names often differ only at their ends, so a long one loses its middle."""
    text, half = harmless(text), most // 2
    return text if len(text) <= most else f"{text[:half]}…{text[1 - half :]}"
