"""From callers' labels and scores to the arrays that the formulas take."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from terazi.compute.arrays import Array, Bools, Floats, Ints, totals
from terazi.data.class_names import as_class
from terazi.data.schema import in_order, spelled
from terazi.messages.errors import InputError
from terazi.messages.names import locate
from terazi.messages.translation import gettext, ngettext


def column(values: ArrayLike, argument: str, length: int | None = None) -> Array:
    """`argument` is the name of the caller's argument, which no language changes."""
    array = np.asarray(values)
    if array.ndim != 1 or not len(array):
        message = gettext("{argument} must be a sequence with one entry a row.")
        raise InputError(message.format(argument=argument))
    if length is not None and len(array) != length:
        message = ngettext(
            "{argument} has {count:,} entry for {rows:,} rows.",
            "{argument} has {count:,} entries for {rows:,} rows.",
            len(array),
        )
        raise InputError(message.format(argument=argument, count=len(array), rows=length))
    return array


def numbers(values: ArrayLike, argument: str) -> Floats:
    try:
        array = np.asarray(values, dtype=np.float64)
    except (TypeError, ValueError):
        message = gettext("{argument} must be numbers.")
        raise InputError(message.format(argument=argument)) from None
    if np.isnan(array).any():
        message = gettext("{argument} has blanks. Drop those rows first.")
        raise InputError(message.format(argument=argument))
    return array


def weights_of(weights: ArrayLike | None, length: int) -> Floats:
    if weights is None:
        return np.ones(length)
    array = column(numbers(weights, "weights"), "weights", length)
    if (array < 0).any() or not 0 < array.sum() < np.inf:
        raise InputError(gettext("weights must be finite numbers, none negative and not all zero."))
    return array


def coded(
    actual: ArrayLike, *predicted: ArrayLike, classes: Sequence[Any] | None = None
) -> tuple[dict[str, Any], list[Ints]]:
    """The classes by name with their values as given, and each sequence as places among them."""
    first = column(actual, "actual")
    arrays = [first, *(column(each, "predicted", len(first)) for each in predicted)]
    parts = [_distinct(array) for array in arrays]
    values = {spelled(value): value for distinct, _ in parts[::-1] for value in distinct}
    if classes is None:
        known = {name: values[name] for name in in_order(values)}
    else:
        known = {spelled(value): value for value in classes}
    names = list(known)
    places = [
        [locate(spelled(v), names, gettext("classes lacks {name}.")) for v in distinct]
        for distinct, _ in parts
    ]
    return known, [
        np.array(place, np.int32)[codes] for place, (_, codes) in zip(places, parts, strict=True)
    ]


def _distinct(array: Array) -> tuple[list[Any], Array]:
    if array.dtype == object:
        index: dict[Any, int] = {}
        codes = np.array([index.setdefault(value, len(index)) for value in array])
        distinct = list(index)
    else:
        unique = np.unique(array)
        distinct, codes = unique.tolist(), unique.searchsorted(array)
    if any(value is None or str(value) in ("nan", "<NA>") for value in distinct):
        raise InputError(gettext("The labels have blanks. Drop those rows first."))
    return distinct, codes


def positive_place(
    names: Sequence[str], actual: Ints, weights: Floats, positive: object
) -> int | None:
    """The class named or else, of two, the rarer; if they are even, the later by name."""
    if positive is not None:
        return locate(
            as_class(spelled(positive), names), names, gettext("There is no class {name}.")
        )
    if len(names) != 2:
        return None
    first, second = totals(actual, weights, 2)
    return int(second <= first)


def positives(actual: ArrayLike, positive: object, weights: ArrayLike | None = None) -> Bools:
    """Which rows are of the positive class."""
    labels = column(actual, "actual")
    if positive is not None and labels.dtype.kind in "biuU" and (labels == positive).any():
        return np.asarray(labels == positive)
    known, (codes,) = coded(labels)
    if positive is not None and len(known) == 1 and spelled(positive) not in known:
        return np.zeros(len(codes), dtype=bool)
    place = positive_place(list(known), codes, weights_of(weights, len(codes)), positive)
    if place is None and len(known) > 1:
        raise InputError(gettext("With more than two classes, name the positive one."))
    return np.asarray(codes == (place or 0))
