"""Cost matrices from costs named by class."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from terazi.compute.arrays import Floats
from terazi.data.class_names import as_class
from terazi.messages.errors import InputError
from terazi.messages.names import find, locate
from terazi.messages.translation import gettext
from terazi.messages.typed_numbers import typed_number
from terazi.messages.wording import quote
from terazi.options.decisions import LARGEST_COST, Costs


class Cost(NamedTuple):
    """A number or, with a `column`, so many times a row's amount in it."""

    factor: float
    column: str | None = None


def cost_matrix(costs: Costs | None, classes: Sequence[str], right: float = 0) -> Floats:
    """Indexed [actual, predicted]. Errors that are not named cost 1, and right answers 0."""
    costs = costs if isinstance(costs, Mapping) else _sentences(costs)  # an iterator is read once
    if columns := amount_columns(costs):
        message = gettext("There is no column {column} here, so each cost must be a number.")
        raise InputError(message.format(column=quote(columns[0])))
    return cost_matrices(costs, classes, (), right)[0]


def cost_matrices(
    costs: Costs | None, classes: Sequence[str], columns: Sequence[str], right: float = 0
) -> tuple[Floats, Floats]:
    """The costs that are numbers, as in `cost_matrix`, and a matrix of factors for each column."""
    fixed = np.where(np.eye(len(classes), dtype=bool), right, 1.0)
    factors = np.zeros((len(columns), *fixed.shape))
    for (actual, predicted), cost in _by_cell(costs, classes).items():
        fixed[actual, predicted] = cost.factor if cost.column is None else 0
        if cost.column is not None:
            place = locate(cost.column, columns, gettext("A cost names no known column: {name}."))
            factors[place, actual, predicted] = cost.factor
    return fixed, factors


def amount_columns(costs: Costs | None) -> list[str]:
    """The columns that costs are multiples of, as typed. They are known before any class is."""
    if isinstance(costs, Mapping):
        values: list[object] = list(costs.values())
    else:
        values = [each.rpartition("=")[2] for each in _sentences(costs) if "=" in each]
    columns = (_cost(value).column for value in values)
    return list(dict.fromkeys(column for column in columns if column is not None))


def class_named(label: object, classes: Sequence[str], problem: str) -> int:
    name = as_class(str(label), classes)
    if find(name, classes) is None:
        name = name.removesuffix(".0")
    return locate(name, classes, problem)


def _sentences(costs: Iterable[str] | None) -> list[str]:
    return [costs] if isinstance(costs, str) else [] if costs is None else list(map(str, costs))


def _by_cell(costs: Costs | None, classes: Sequence[str]) -> dict[tuple[int, int], Cost]:
    entries: list[tuple[object, object]]
    if isinstance(costs, Mapping):
        entries = list(costs.items())
    else:
        entries = [_parse(sentence, classes) for sentence in _sentences(costs)]
    named: dict[tuple[int, int], Cost] = {}
    for pair, value in entries:
        if not isinstance(pair, tuple) or len(pair) != 2:
            message = gettext("A cost's key is a pair (actual, predicted), not {key!r}.")
            raise InputError(message.format(key=pair))
        problem = gettext("A cost names no known class: {name}.")
        actual, predicted = (class_named(label, classes, problem) for label in pair)
        cost = _cost(value)
        if named.setdefault((actual, predicted), cost) != cost:
            message = gettext("{actual!r} as {predicted!r} is given two different costs.")
            raise InputError(message.format(actual=pair[0], predicted=pair[1]))
    return named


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


def _cost(value: object) -> Cost:
    """From 5, 0.6*amount or amount*0.6."""
    text = str(value)
    if (number := _number(text)) is not None:
        return Cost(number)
    for factor, _, column in (text.partition("*"), text.rpartition("*")[::-1]):
        if (number := _number(factor)) is not None and column.strip():
            return Cost(number, column.strip())
    message = gettext(
        "A cost must be a number such as 5 or 2.5, or a multiple of a column such as 0.6*amount or"
        " 1*amount, not {cost}."
    )
    raise InputError(message.format(cost=quote(text)))


def _number(text: str) -> float | None:
    value = typed_number(text)
    return value if value is not None and abs(value) < LARGEST_COST else None
