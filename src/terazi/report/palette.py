"""One colour and line style a model.

The colours are Okabe and Ito's and Tol's, which colour-blind readers can tell apart. Line styles
vary too, for print.
"""

from collections.abc import Iterable
from typing import Any

from terazi.learners.catalog import BASELINE

INK, GREY = "#1d2433", "#7a8394"
COLOURS = (
    "#0072b2",
    "#e69f00",
    "#009e73",
    "#cc79a7",
    "#56b4e9",
    "#d55e00",
    "#332288",
    "#999933",
    "#882255",
)
DASHES = ("-", (0, (5, 1.5)), (0, (1.5, 1.2)), (0, (6, 1.5, 1.5, 1.5)))


class Palette:
    def __init__(self, names: Iterable[str]) -> None:
        self._places = {name: place for place, name in enumerate(n for n in names if n != BASELINE)}

    def colour(self, name: str) -> str:
        return COLOURS[self._places[name] % len(COLOURS)] if name in self._places else GREY

    def dashes(self, name: str) -> Any:
        return DASHES[self._places.get(name, 0) % len(DASHES)]
