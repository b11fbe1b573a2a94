"""A confusion matrix as a heat map."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes

from terazi.compute.arrays import Floats
from terazi.messages.document import amount
from terazi.messages.escaping import harmless
from terazi.messages.translation import gettext
from terazi.report.charts import Chart
from terazi.report.confusion import MOST_CLASSES_SHOWN

CONFUSED_CLASSES_DRAWN = 20


def most_confused(matrix: Floats) -> list[int]:
    """The classes of the commonest mistakes, in their own order."""
    wrong = matrix - np.diag(np.diag(matrix))
    cells = np.argsort(-wrong, None, "stable")[: CONFUSED_CLASSES_DRAWN**2]
    pairs = np.transpose(np.unravel_index(cells, wrong.shape))
    return sorted(list(dict.fromkeys(pairs.ravel().tolist()))[:CONFUSED_CLASSES_DRAWN])


def confusion_chart(name: str, matrix: Floats, classes: Sequence[str]) -> Chart:
    title = gettext("Confusion matrix of {model}").format(model=name)
    sizes = matrix.sum(axis=1, keepdims=True)
    if len(classes) > MOST_CLASSES_SHOWN:
        shown = most_confused(matrix)
        title = gettext(
            "Confusion matrix of {model}: the {shown} most confused of {count:,} classes"
        )
        title = title.format(model=name, shown=len(shown), count=len(classes))
        matrix, sizes = matrix[np.ix_(shown, shown)], sizes[shown]
        classes = [classes[label] for label in shown]

    def draw(axes: Axes) -> None:
        shares = matrix / np.maximum(sizes, 1e-300)
        axes.pcolormesh(*[np.arange(len(classes))] * 2, shares, cmap="Blues", vmin=0, vmax=1.6)
        size = 7 if len(classes) > 8 else 10
        for row, column in np.argwhere(matrix >= 0.5):
            count = amount(round(matrix[row, column]))
            axes.text(column, row, count, ha="center", va="center", size=size)
        names = [harmless(each) for each in classes]
        axes.set_xticks(range(len(names)), names, rotation=90 if sum(map(len, names)) > 30 else 0)
        axes.set_yticks(range(len(names)), names)
        axes.set(
            xlabel=gettext("predicted"), ylabel=gettext("actual"), ylim=(len(names) - 0.5, -0.5)
        )

    side = min(3 + 0.27 * len(classes) + 0.06 * max(map(len, classes)), 30)
    return Chart(title, side, draw, side)
