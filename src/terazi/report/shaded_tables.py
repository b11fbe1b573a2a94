"""Tables with shaded cells, for a page: a confusion matrix, and each model against each other."""

from collections.abc import Sequence

import numpy as np

from terazi.compute.arrays import Floats
from terazi.evaluation.comparison import Evaluation
from terazi.evaluation.confidence_set import SIGNIFICANCE
from terazi.messages.document import Grid, amount
from terazi.messages.translation import gettext
from terazi.report import markup
from terazi.report.confusion import (
    MOST_CLASSES_IN_A_MATRIX,
    MOST_CLASSES_SHOWN,
    commonest_mistakes,
    confusion_grid,
    per_class_grid,
)
from terazi.report.given_predictions import tests_grid
from terazi.report.markup import blocks, details
from terazi.report.widths import PHONE_EMS, table_ems

_STYLES = {"better": "background:rgba(0,114,178,.25)", "worse": "background:rgba(213,94,0,.25)"}


def mistakes_html(model: str, matrix: Floats, classes: tuple[str, ...]) -> str:
    by_class = blocks([per_class_grid(matrix, classes)])
    if len(classes) > MOST_CLASSES_SHOWN:
        return blocks([confusion_grid(matrix, classes, model)]) + by_class
    many = len(classes) > MOST_CLASSES_IN_A_MATRIX
    rows, styles = [], []
    for actual, (name, row) in enumerate(zip(classes, matrix, strict=True)):
        rows.append([name, *(amount(round(n, 1)) if n or not many else "" for n in row)])
        styles.append(["", *_shades(row, actual)])
    table = _matrix(Grid([gettext("actual \\ predicted"), *classes], rows), styles)
    if not many:
        return f'<div class="pair">{table}{by_class}</div>'
    worst = commonest_mistakes(matrix, classes, gettext("Its commonest mistakes:"))
    return blocks([worst] if worst.rows else []) + table + by_class


def _matrix(grid: Grid, styles: Sequence[Sequence[str]]) -> str:
    """Where the headings would make it wide, they stand upright."""
    is_wide = table_ems(grid) > PHONE_EMS and max(map(len, grid.header[1:])) > 2
    kind = "matrix upright" if is_wide else "matrix"  # not a message
    return markup.grid(grid, styles=styles, kind=kind)


def _shades(counts: Floats, actual: int) -> list[str]:
    """Blue for the right answer and orange for the others, deeper for a greater share."""
    shades = [""] * len(counts)
    for decided in np.flatnonzero(counts):
        colour = "0,114,178" if decided == actual else "213,94,0"
        depth = 0.45 * (counts[decided] / counts.sum()) ** 0.5
        shades[decided] = f"background:rgba({colour},{depth:.2f})"
    return shades


def pairs_html(evaluation: Evaluation) -> str:
    names = evaluation.ranking
    outcomes = {(name, name): "same" for name in names}
    for test in evaluation.all_tests:
        if test.p_adjusted < SIGNIFICANCE:
            outcomes[test.a, test.b], outcomes[test.b, test.a] = "better", "worse"
    labels = {"better": gettext("better"), "worse": gettext("worse"), "same": "", "unproven": "·"}
    cells = {a: [outcomes.get((a, b), "unproven") for b in names] for a in names}
    rows = [[name, *(labels[cell] for cell in row)] for name, row in cells.items()]
    styles = [["", *(_STYLES.get(cell, "") for cell in row)] for row in cells.values()]
    caption = gettext(
        "Each row against each column. A dot means that they are not shown to differ, allowing"
        " for the number of pairs."
    )
    table = markup.grid(Grid(["", *names], rows, caption), styles=styles, kind="matrix")
    return table + details(gettext("Every test"), markup.grid(tests_grid(evaluation.all_tests)))
