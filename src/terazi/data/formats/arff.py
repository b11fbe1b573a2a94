"""Weka's ARFF: dense and sparse rows, weights, dates, strings, quoting and comments."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

import numpy as np
import polars as pl

from terazi.data.cells import Cells, line_place
from terazi.data.formats.java_dates import DatePattern, UnknownPart
from terazi.data.formats.layout import refuse_repeats
from terazi.data.schema import Column
from terazi.io import limits
from terazi.messages.errors import InputError
from terazi.messages.translation import gettext, ngettext
from terazi.messages.wording import quote

_TOKEN = re.compile(
    r"""'(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+"|%.*|[{},]|[^\s{},%'"][^\s{},%]*|['"]"""
)
_ESCAPES = {"n": "\n", "t": "\t", "r": "\r"}


class _Malformed(Exception):
    """A fault in the line being read; `read_arff` fills the message's {place}."""

    def __init__(self, message: str, **places: object) -> None:
        self.message, self.places = message, places


@dataclass(frozen=True)
class _Attribute:
    column: Column
    date_pattern: DatePattern | None = None

    @property
    def omitted(self) -> str | None:
        """What a sparse row means by leaving this attribute out."""
        if self.column.kind == "numeric":
            return "0"
        return self.column.levels[0] if self.column.levels else None


def read_arff(text: Iterator[str], source: str) -> Cells:
    attributes: list[_Attribute] = []
    rows, weights, lines = [], [], []
    in_data = False
    for number, line in enumerate(map(partial(unicodedata.normalize, "NFC"), text), 1):
        try:
            tokens = _tokens(line)
            if not tokens:
                continue
            if in_data:
                tokens, weight = _take_weight(tokens)
                rows.append((_sparse if tokens[0] == "{" else _dense)(tokens, attributes))
                weights.append(weight)
                lines.append(number)
            elif tokens[0].lower() == "@attribute":
                attributes.append(_attribute(tokens[1:]))
                limits.check_columns(len(attributes), source)
            elif tokens[0].lower() == "@data" and attributes:
                in_data = True
            elif tokens[0].lower() != "@relation":
                message = gettext("{place}: expected @attribute, found {value}.")
                raise _Malformed(message, value=quote(tokens[0]))
        except _Malformed as fault:
            place = line_place(source, number)
            raise InputError(fault.message.format(place=place, **fault.places)) from None
    if not in_data:
        message = gettext("{source} has no @data line, so it holds no rows.")
        raise InputError(message.format(source=source))
    refuse_repeats([attribute.column.name for attribute in attributes], source)
    declared = {attribute.column.name: attribute.column for attribute in attributes}
    cells = Cells(source, {}, np.array(lines, dtype=np.int64), declared, np.array(weights))
    for index, attribute in enumerate(attributes):
        name = attribute.column.name
        values = pl.Series([row[index] for row in rows], dtype=pl.String)
        cells.columns[name] = _as_declared(values, attribute, cells)
    return cells


def _tokens(line: str) -> list[str]:
    tokens = [token for token in _TOKEN.findall(line) if token[0] != "%"]
    if len(line) > limits.CELL_CHARACTERS < max(map(len, tokens), default=0):
        raise _Malformed(
            gettext("{place}: a value is longer than the limit of {limit:,} characters."),
            limit=limits.CELL_CHARACTERS,
        )
    if "'" in tokens or '"' in tokens:
        raise _Malformed(gettext("{place}: a quote is opened and never closed."))
    return tokens


def _unquoted(token: str) -> str:
    if token[0] not in "'\"":
        return token
    return re.sub(r"\\(.)", lambda match: _ESCAPES.get(match[1], match[1]), token[1:-1])


def _value(token: str) -> str | None:
    return None if token == "?" else _unquoted(token).strip()


def _items(tokens: list[str]) -> Iterator[list[str]]:
    """The tokens between commas."""
    item: list[str] = []
    for token in tokens:
        if token in ("{", "}"):
            raise _Malformed(gettext("{place}: a {brace!r} is out of place."), brace=token)
        if token == ",":
            yield item
            item = []
        else:
            item.append(token)
    if item:
        yield item


def _values(tokens: list[str]) -> list[str | None]:
    if "," not in tokens:  # ARFF lets spaces and tabs separate values too
        return [_value(token) for item in _items(tokens) for token in item]
    return [
        _value(item[0]) if len(item) == 1 else " ".join(map(_unquoted, item)) or None
        for item in _items(tokens)
    ]


def _attribute(tokens: list[str]) -> _Attribute:
    if len(tokens) < 2:
        raise _Malformed(gettext("{place}: an attribute needs a name and a type."))
    name, kind = _unquoted(tokens[0]).strip(), tokens[1].lower()
    if kind == "{" and "}" in tokens[2:]:
        levels = _values(tokens[2 : tokens.index("}", 2)])
        return _Attribute(Column(name, "nominal", tuple(dict.fromkeys(filter(None, levels)))))
    if kind in ("numeric", "real", "integer"):
        return _Attribute(Column(name, "numeric"))
    if kind == "string":
        return _Attribute(Column(name, "text"))
    if kind == "date":
        pattern = " ".join(map(_unquoted, tokens[2:])) or "yyyy-MM-dd'T'HH:mm:ss"
        return _Attribute(Column(name, "date"), _date_pattern(pattern))
    message = gettext(
        "{place}: the type of {name} must be numeric, string, date or a list such as {{a, b}}."
    )
    raise _Malformed(message, name=quote(name))


def _date_pattern(pattern: str) -> DatePattern:
    try:
        return DatePattern(pattern.strip())
    except UnknownPart as unknown:
        message = gettext("{place}: {part} in a date pattern is not supported.")
        raise _Malformed(message, part=quote(str(unknown))) from None


def _take_weight(tokens: list[str]) -> tuple[list[str], float]:
    if len(tokens) < 4 or tokens[-3] != "{" or tokens[-1] != "}":
        return tokens, 1.0
    try:
        return tokens[: -4 if tokens[-4] == "," and len(tokens) > 4 else -3], float(tokens[-2])
    except ValueError:
        raise _Malformed(
            gettext("{place}: the weight {value} is not a number."), value=quote(tokens[-2])
        ) from None


def _dense(tokens: list[str], attributes: list[_Attribute]) -> list[str | None]:
    values = _values(tokens)
    if len(values) != len(attributes):
        message = ngettext(
            "{place}: the row has {count:,} value, but the header declares {declared:,}.",
            "{place}: the row has {count:,} values, but the header declares {declared:,}.",
            len(values),
        )
        raise _Malformed(message, count=len(values), declared=len(attributes))
    return values


def _sparse(tokens: list[str], attributes: list[_Attribute]) -> list[str | None]:
    if tokens[-1] != "}":
        raise _Malformed(gettext("{place}: a sparse row must end with '}}'."))
    values = [attribute.omitted for attribute in attributes]
    for item in _items(tokens[1:-1]):
        if len(item) != 2 or not re.fullmatch("[0-9]{1,9}", item[0]) or int(item[0]) >= len(values):
            message = gettext("{place}: {value} is not an attribute's number and a value.")
            raise _Malformed(message, value=quote(" ".join(item)))
        values[int(item[0])] = _value(item[1])
    return values


def _as_declared(values: pl.Series, attribute: _Attribute, cells: Cells) -> pl.Series:
    column = attribute.column
    if column.kind == "numeric":
        typed = values.cast(pl.Float64, strict=False)
        problem = gettext("{place}: {value} in {column} is not a number.")
    elif column.kind == "nominal":
        typed = values.cast(pl.Enum(column.levels), strict=False)
        problem = gettext(
            "{place}: {value} in {column} is not one of the values that the header declares."
        )
    elif pattern := attribute.date_pattern:
        problem = gettext("{place}: {value} in {column} is not a date as the header spells them.")
        moments = {text: pattern.parse(text) for text in values.drop_nulls().unique()}
        typed = pl.Series([moments.get(text) for text in values], dtype=pl.Datetime("us"))
    else:
        return values
    for row in (typed.is_null() & values.is_not_null()).arg_true().head(1):
        value, name = quote(values[row]), quote(column.name)
        raise InputError(problem.format(place=cells.place(row), value=value, column=name))
    return typed
