"""The numbers on a chart's axes, in the marks of the language in which the chart was made."""

from collections.abc import Sequence

from matplotlib.artist import Artist
from matplotlib.axis import Axis
from matplotlib.ticker import Formatter, LogFormatter, PercentFormatter, ScalarFormatter

from terazi.messages.language import ENGLISH, catalogue, translating
from terazi.messages.number_marks import localised


def localise_ticks(drawn: Artist) -> None:
    """Of a figure or of axes, once drawn. Labels that were given as text stay as they are."""
    for axis in drawn.findobj(Axis):
        for ticker in (axis.major, axis.minor):
            if isinstance(ticker.formatter, ScalarFormatter):  # no 1e6 in the corner
                ticker.formatter.set_scientific(False)
                ticker.formatter.set_useOffset(False)
            if catalogue() is ENGLISH:
                continue
            if isinstance(ticker.formatter, ScalarFormatter | PercentFormatter | LogFormatter):
                ticker.formatter = _LocalMarks(ticker.formatter)


class _LocalMarks(Formatter):
    """matplotlib asks for the labels only when the figure is shown, perhaps in another language."""

    def __init__(self, plain: Formatter) -> None:
        self._plain, self._catalogue = plain, catalogue()

    def __call__(self, value: float, place: int | None = None) -> str:
        return self._localised(self._plain(value, place))

    def set_locs(self, places: Sequence[float]) -> None:
        self._plain.set_locs(list(places))

    def get_offset(self) -> str:
        return self._localised(self._plain.get_offset())

    def _localised(self, number: str) -> str:
        with translating(self._catalogue):
            return localised(number)
