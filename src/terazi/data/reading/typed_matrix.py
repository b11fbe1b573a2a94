"""A typed confusion matrix, as the predictions that it counts."""

from collections.abc import Sequence
from dataclasses import dataclass
from string import ascii_uppercase

import numpy as np

from terazi.compute.arrays import Floats
from terazi.data.cells import Cells
from terazi.data.class_names import class_key
from terazi.data.reading.predictions import Predictions
from terazi.io import limits
from terazi.messages.errors import InputError
from terazi.messages.language import in_english
from terazi.messages.translation import gettext
from terazi.messages.wording import quoted

SOURCE = "--matrix"


@dataclass(frozen=True, eq=False)
class TypedMatrix(Predictions):
    """An entry for each cell that has rows, weighted by their number. Classes are as typed."""

    @property
    def n_cases(self) -> int:
        return int(self.weights.sum())

    @property
    def copies(self) -> Floats:
        return self.weights

    @classmethod
    def of(cls, counts: list[list[int]], names: Sequence[str]) -> "TypedMatrix":
        limits.check_classes(len(counts), SOURCE)
        if not 0 < sum(map(sum, counts)) <= limits.COUNT_TOTAL:
            message = gettext("The counts of the matrix must add up to between 1 and {limit:,}.")
            raise InputError(message.format(limit=limits.COUNT_TOTAL))
        classes = _checked(names, len(counts)) if names else _usual_names(len(counts))
        matrix = np.array(counts, dtype=np.float64)
        actual, decided = (each.astype(np.int32) for each in matrix.nonzero())
        weights = matrix[actual, decided]
        with in_english():  # they are names in the JSON, and are translated when they are shown
            truth, answer = gettext("actual"), gettext("prediction")
        return cls(Cells(SOURCE, {}), truth, classes, actual, weights, {answer: decided}, {})


def _usual_names(size: int) -> tuple[str, ...]:
    if size == 2:
        return "yes", "no"
    if size <= len(ascii_uppercase):
        return tuple(ascii_uppercase[:size])
    return tuple(str(place + 1) for place in range(size))


def _checked(names: Sequence[str], size: int) -> tuple[str, ...]:
    if len(names) != size or not all(names) or len(set(map(class_key, names))) < size:
        message = gettext(
            "The matrix has {size:,} classes, so --classes needs {size:,} different names with"
            " commas between them, not {names}."
        )
        raise InputError(message.format(size=size, names=quoted(names)))
    return tuple(names)
