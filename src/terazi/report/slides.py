"""Charts for a projector: wide, with large letters and a caption."""

from collections.abc import Callable, Sequence

import matplotlib as mpl
from matplotlib.axes import Axes
from matplotlib.colors import to_rgb

from terazi.report.charts import Chart, wrapped

WIDTH = 8.4
LETTERS = 12
SMALL_LETTERS = 10
TINT = 0.25
LINE_HEIGHT = 0.18


def slide(
    title: str,
    caption: str,
    draw: Callable[..., None],
    height: float = 4.6,
    panels: Sequence[float] = (1,),
) -> Chart:
    """`draw` takes the axes of each panel. `panels` are their relative widths."""
    heading, caption = wrapped(title, 68), wrapped(caption, 105)

    def draw_slide(whole: Axes) -> None:
        figure = whole.figure
        whole.remove()
        figure.suptitle(heading, x=0.01, ha="left", fontsize=LETTERS + 1.5, weight="bold")
        figure.supxlabel(caption, x=0.01, ha="left", fontsize=SMALL_LETTERS)
        with mpl.rc_context({"font.size": LETTERS}):
            axes = figure.subplots(1, len(panels), squeeze=False, width_ratios=panels)[0]
            for each in axes:
                each.tick_params(labelsize=LETTERS - 1)
            draw(*axes)

    extra_lines = heading.count("\n") + caption.count("\n")
    return Chart(title, height + LINE_HEIGHT * extra_lines, draw_slide, WIDTH)


def tint(colour: str) -> tuple[float, float, float]:
    """A pale shade. It is opaque, since in SVG a see-through fill hides its own hatching."""
    red, green, blue = (1 - TINT * (1 - each) for each in to_rgb(colour))
    return red, green, blue
