"""A confusion matrix as a grid."""

from typing import Literal

import numpy as np

from terazi.compute.arrays import Floats
from terazi.evaluation.summaries import per_class
from terazi.messages.document import Grid, amount, figure
from terazi.messages.translation import N_, gettext, pgettext
from terazi.metrics.catalog import METRICS

MOST_CLASSES_IN_A_MATRIX = 8
MOST_MISTAKES_SHOWN = 5
MOST_CLASSES_SHOWN = 40
WORST_CLASSES_SHOWN = 20

Counted = Literal["plain", "held-out", "repeated"]
"""What the caption says of the rows that a matrix counts."""

_MATRIX_CAPTIONS = {
    "plain": N_("{model}:"),
    "held-out": N_("{model} on held-out rows:"),
    "repeated": N_("{model} on held-out rows, averaged over the repeats:"),
}
_MISTAKES_CAPTIONS = {
    "plain": N_("{model}, its commonest mistakes (--json has all {count:,} classes):"),
    "held-out": N_(
        "{model} on held-out rows, its commonest mistakes (--json has all {count:,} classes):"
    ),
    "repeated": N_(
        "{model} on held-out rows, averaged over the repeats, its commonest mistakes"
        " (--json has all {count:,} classes):"
    ),
}


def confusion_grid(
    matrix: Floats, classes: tuple[str, ...], model: str, counted: Counted = "plain"
) -> Grid:
    """The matrix with each class's scores or, if that would not fit a screen, its worst cells."""
    if len(classes) > MOST_CLASSES_IN_A_MATRIX:
        caption = gettext(_MISTAKES_CAPTIONS[counted]).format(model=model, count=len(classes))
        return commonest_mistakes(matrix, classes, caption)
    scores = per_class(matrix, classes)
    numbered = sum(len(name) + 2 for name in classes) + max(map(len, classes)) > 55
    heads = [f"({index + 1})" if numbered else name for index, name in enumerate(classes)]
    rows = [
        [
            f"{head} {name}" if numbered else name,
            *map(_count, counts),
            *map(figure, scores[name].values()),
        ]
        for head, name, counts in zip(heads, classes, matrix, strict=True)
    ]
    header = [gettext("actual \\ predicted"), *heads, *per_class_titles()]
    return Grid(header, rows, gettext(_MATRIX_CAPTIONS[counted]).format(model=model))


def per_class_grid(matrix: Floats, classes: tuple[str, ...]) -> Grid:
    """Each class's scores or, of many classes, those of the ones with the most mistakes."""
    scores, names, caption = per_class(matrix, classes), list(classes), ""
    if len(classes) > MOST_CLASSES_SHOWN:
        missed = matrix.sum(axis=1) - np.diag(matrix)
        names = [classes[n] for n in np.argsort(-missed, kind="stable")[:WORST_CLASSES_SHOWN]]
        caption = gettext(
            "The {shown} classes with the most mistakes, of {count:,} (--json has them all):"
        ).format(shown=len(names), count=len(classes))
    rows = [[name, *map(figure, scores[name].values())] for name in names]
    return Grid([gettext("class"), *per_class_titles()], rows, caption)


def per_class_titles() -> list[str]:
    return [METRICS[name].title for name in ("precision", "recall", "specificity", "f1")]


def commonest_mistakes(matrix: Floats, classes: tuple[str, ...], caption: str) -> Grid:
    wrong = matrix * (1 - np.eye(len(classes)))
    cells = np.flatnonzero(wrong)
    commonest = cells[np.argsort(-wrong.flat[cells], kind="stable")[:MOST_MISTAKES_SHOWN]]
    rows = [
        [
            classes[actual],
            classes[decided],
            _count(wrong[actual, decided]),
            _count(matrix[actual].sum()),
        ]
        for actual, decided in zip(*np.unravel_index(commonest, wrong.shape), strict=True)
    ]
    header = [
        gettext("actual"),
        gettext("predicted"),
        gettext("rows"),
        pgettext("rows of the class", "of"),
    ]
    return Grid(header, rows, caption, labels=2)


def _count(rows: float) -> str:
    return amount(round(rows, 1))
