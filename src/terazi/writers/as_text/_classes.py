"""Which classes a table shows, when a line or a column for each would be too many to read."""

import numpy as np

from terazi.compute.arrays import Floats
from terazi.messages.translation import gettext
from terazi.writers.view import View

MOST_CLASSES_SHOWN_WHOLE = 40
CLASSES_SHOWN_OF_MANY = 8


def likeliest_classes(probabilities: Floats) -> list[int]:
    """All classes in their order or, of many, the few that are likeliest."""
    if len(probabilities) <= MOST_CLASSES_SHOWN_WHOLE:
        return list(range(len(probabilities)))
    return [int(each) for each in np.argsort(-probabilities, kind="stable")[:CLASSES_SHOWN_OF_MANY]]


def commonest_classes(view: View) -> list[int]:
    weights = view.policy.class_weights
    return likeliest_classes(np.ones(len(view.schema.classes)) if weights is None else weights)


def classes_left_out(shown: list[int], n_classes: int) -> list[str]:
    """The sentence that follows such a table, if it needs one."""
    message = gettext(
        "These are the {shown} likeliest of {count:,} classes. The JSON has them all."
    )
    return [message.format(shown=len(shown), count=n_classes)] if len(shown) < n_classes else []
