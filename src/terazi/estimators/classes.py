"""The classes of a `y`, kept in the type that they came in."""

import math
from collections.abc import Mapping
from datetime import date
from numbers import Real
from typing import Any

import numpy as np
from sklearn.utils.multiclass import check_classification_targets

from terazi.compute.arrays import Array
from terazi.data.schema import spelled
from terazi.messages.errors import InputError
from terazi.messages.translation import gettext
from terazi.messages.wording import listing
from terazi.options.decisions import Costs


def target_array(y: Any) -> Array:
    """Before scikit-learn sees it, which would make floats of pandas' integers and booleans."""
    if _has_blanks(y):
        raise InputError(gettext("y has blanks or NaN. Drop those rows, or fill them in."))
    values = np.asarray(y)
    if values.dtype == object and all(isinstance(each, Real | np.bool_) for each in values.flat):
        return np.array(values.tolist())
    return values


def _has_blanks(y: Any) -> bool:
    if hasattr(y, "isna"):
        return bool(np.any(y.isna()))
    if hasattr(y, "has_nulls"):
        return bool(y.has_nulls())
    # Among a list's strings, NumPy would take NaN for the word.
    values = np.asarray(y, dtype=object if isinstance(y, list | tuple) else None)
    if values.dtype != object:
        return bool(np.any(values != values))  # NaN and NaT differ from themselves
    return any(
        each is None or (isinstance(each, float) and math.isnan(each)) for each in values.flat
    )


def classes_and_labels(target: Array) -> tuple[Array, Array]:
    """The sorted classes, as scikit-learn's metrics expect them, and each row's place there."""
    if target.dtype != object:
        check_classification_targets(target)
        return np.unique(target, return_inverse=True)
    # NumPy and scikit-learn would each sort all rows' objects, one comparison at a time.
    try:
        places = {value: place for place, value in enumerate(sorted(set(target)))}
    except TypeError:
        message = gettext("The classes in y cannot be sorted, being {types}. Make them all text.")
        types = sorted({type(each).__name__ for each in target})
        raise InputError(message.format(types=listing(types))) from None
    labels = np.fromiter(map(places.get, target), dtype=np.intp)
    check_classification_targets(labels)
    return np.fromiter(places, dtype=object), labels


def costs_by_name(costs: Costs | None, classes: Array) -> Costs | None:
    """A key that equals a class gets its name, as 1 does for True, or a date for a datetime64."""
    if not isinstance(costs, Mapping):
        return costs
    names = {each: spelled(each) for each in classes}

    def name(label: object) -> object:
        if classes.dtype.kind == "M" and isinstance(label, date):
            return next(map(spelled, classes[classes == np.datetime64(label)]), label)
        return names.get(label, label)

    named: dict[Any, float | str] = {
        tuple(map(name, pair)) if isinstance(pair, tuple) else pair: cost
        for pair, cost in costs.items()
    }
    return named
