"""The classes for which a step derives a column."""

import numpy as np

from terazi.compute.arrays import Ints
from terazi.data.schema import Schema
from terazi.messages.translation import gettext
from terazi.modelfile.validation import require


def read_classes(classes: list[int], schema: Schema) -> Ints:
    require(
        classes == sorted(set(classes) & set(range(len(schema.classes)))),
        gettext("A step names a class twice, out of order, or that does not exist."),
    )
    return np.array(classes, dtype=np.int32)
