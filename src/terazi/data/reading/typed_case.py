"""One case, typed as COL=VALUE, as the cells of a table of one row."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from terazi.data.cells import Cells
from terazi.data.formats.frames import read_frame
from terazi.data.schema import Schema
from terazi.messages.errors import InputError
from terazi.messages.names import find, locate, split_assignment
from terazi.messages.translation import gettext
from terazi.messages.typed_numbers import check_typed_cell
from terazi.messages.wording import quote
from terazi.options import checks

Values = Mapping[str, Any] | Sequence[str]


def table_or_case(schema: Schema, data: object, values: Values | None) -> object:
    """Whichever of the two was given, or None."""
    if values is None:
        return data
    if data is not None:
        checks.refuse_together("--set", "DATA", gettext("Type one case, or give a table."))
    return typed_case(schema, values)


def typed_case(schema: Schema, values: Values) -> Cells:
    """With every column of the training table but the class. Those not named are blank."""
    names = [column.name for column in schema.columns]
    given: dict[str, Any] = {}
    for wanted, value in _pairs(values, names):
        if find(wanted, names) is None and find(wanted, [schema.target]) is not None:
            message = gettext("{column} is what the model predicts, so --set cannot give it.")
            raise InputError(message.format(column=quote(schema.target)))
        name = names[locate(wanted, names, gettext("The model has no column {name}."))]
        if name in given:
            message = gettext("--set gives {column} twice. Give each column once.")
            raise InputError(message.format(column=quote(name)))
        given[name] = value
    for column in schema.columns:
        value = given.get(column.name)
        if isinstance(value, str) and column.kind == "numeric" and column.decimal != ",":
            check_typed_cell(value)
    cells = read_frame({name: [given.get(name)] for name in names}, "--set")
    return replace(cells, is_typed_case=True)


def _pairs(values: Values, names: list[str]) -> Iterable[tuple[str, Any]]:
    if isinstance(values, Mapping):
        return [(str(name), value) for name, value in values.items()]
    return [_split(text, names) for text in checks.names("set", values)]


def _split(text: str, names: list[str]) -> tuple[str, str]:
    if (pair := split_assignment(text, names)) is None:
        message = gettext("Write --set as COL=VALUE, not as {text}.")
        raise InputError(message.format(text=quote(text)))
    return pair[0], pair[1].strip()
