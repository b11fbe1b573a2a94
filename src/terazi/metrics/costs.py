"""Cost matrices from costs named by class."""

import math
import re
from collections.abc import Mapping, Sequence

import numpy as np

from terazi.compute.arrays import Floats
from terazi.messages.errors import InputError
from terazi.messages.names import find, locate
from terazi.messages.translation import gettext
from terazi.messages.wording import quote
from terazi.options.decisions import Costs


def cost_matrix(costs: Costs | None, classes: Sequence[str], right: float = 0) -> Floats:
    """Indexed [actual, predicted]. Errors that are not named cost 1, and right answers 0."""
    entries: list[tuple[object, object]]
    if isinstance(costs, Mapping):
        entries = list(costs.items())
    else:
        sentences = [costs] if isinstance(costs, str) else [] if costs is None else costs
        entries = [_parse(str(sentence), classes) for sentence in sentences]
    matrix = np.where(np.eye(len(classes), dtype=bool), right, 1.0)
    named: dict[tuple[int, ...], float] = {}
    for pair, cost in entries:
        if not isinstance(pair, tuple) or len(pair) != 2:
            message = gettext("A cost's key is a pair (actual, predicted), not {key!r}.")
            raise InputError(message.format(key=pair))
        cell = tuple(_class_index(label, classes) for label in pair)
        matrix[cell] = _finite(cost)
        if named.setdefault(cell, matrix[cell]) != matrix[cell]:
            message = gettext("{actual!r} as {predicted!r} is given two different costs.")
            raise InputError(message.format(actual=pair[0], predicted=pair[1]))
    return matrix


def _class_index(label: object, classes: Sequence[str]) -> int:
    name = str(label)
    if find(name, classes) is None:
        name = name.removesuffix(".0")
    return locate(name, classes, gettext("A cost names no known class: {name}."))


def _parse(sentence: str, classes: Sequence[str]) -> tuple[tuple[str, str], str]:
    """A class may itself hold " as " or "=", so the reading that names two classes wins."""
    pair, equals, cost = sentence.rpartition("=")
    readings = [
        (pair[: match.start()].strip(), pair[match.end() :].strip())
        for match in re.finditer(r"\sas(?=\s)", pair, re.IGNORECASE)
    ]
    if not equals or not readings:
        example = f"{classes[0]} as {classes[-1]}=5"
        message = gettext('The cost {cost} should read "ACTUAL as PREDICTED=N", as in {example!r}.')
        raise InputError(message.format(cost=quote(sentence), example=example))
    known = [pair for pair in readings if all(find(name, classes) is not None for name in pair)]
    return (known or readings)[0], cost


def _finite(cost: object) -> float:
    try:
        value = float(str(cost))
    except ValueError:
        value = math.nan
    if not abs(value) < 1e100:
        message = gettext("A cost must be a number such as 5 or 2.5, not {cost}.")
        raise InputError(message.format(cost=quote(str(cost))))
    return value
