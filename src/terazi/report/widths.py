"""How much room a table or a picture needs, so that the style sheet can keep it legible."""

import math
import re

from terazi.messages.document import Grid

PHONE_PIXELS = 366
"""A screen of 390 pixels, less the page's margins."""
PHONE_EMS = PHONE_PIXELS / 13
SMALLEST_LETTERS = 11
LETTER_EMS, PADDING_EMS = 0.62, 0.8

_WIDTH = re.compile(r'viewBox="\S+ \S+ (\S+) ')
# Graphviz gives a size as an attribute, and matplotlib in a style.
_FONT_SIZE = re.compile(r'<text [^>]*?font-size(?:="|: )([\d.]+)')


def table_ems(grid: Grid, *, upright_heads: bool = False) -> float:
    """An estimate, with headings and names wrapped at spaces and hyphens."""

    def letters(cell: str, *, wraps: bool) -> int:
        return max(map(len, re.split(r"(?<=[a-z]-)(?=[a-z])| ", cell))) if wraps else len(cell)

    total = 0.0
    for place, head in enumerate(grid.header):
        is_name = place < grid.labels
        cells = [letters(row[place], wraps=is_name) for row in grid.rows if place < len(row)]
        heading = 2 if upright_heads and not is_name else letters(head, wraps=True)
        total += LETTER_EMS * max([heading, *cells]) + PADDING_EMS
    return total


def legible_pixels(svg: str) -> int:
    """The least width at which the picture's smallest letters can be read."""
    width, sizes = _WIDTH.search(svg), _FONT_SIZE.findall(svg)
    if not width or not sizes:
        return 0
    return math.ceil(float(width[1]) * SMALLEST_LETTERS / min(map(float, sizes)))
