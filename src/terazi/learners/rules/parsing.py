"""Reading rules that a user typed: one a line, as IF age <= 30 AND job in {a, b} THEN yes."""

import json
import math
import re
from collections import deque
from dataclasses import dataclass

from terazi.data.schema import Column, Schema
from terazi.learners.conditions import Condition, merged
from terazi.messages.errors import InputError
from terazi.messages.names import locate
from terazi.messages.translation import gettext
from terazi.messages.wording import alternatives, quote

BARE_WORD = r"""[^\s"'#,{}<>=!\x00-\x1f]+"""
_TOKEN = re.compile(rf""""(?:[^"\\]|\\.)*+"|'[^']*'|#.*|[<>!=]=|{BARE_WORD}|\S""")
_MIRRORED = {"<": ">", "<=": ">=", ">": "<", ">=": "<="}
_TYPOGRAPHY = str.maketrans({"≤": "<=", "≥": ">=", "≠": "!="})


def parse_rules(text: str, source: str, schema: Schema) -> list[tuple[tuple[Condition, ...], int]]:
    """Each rule's conditions and class. An ELSE, if there is one, comes last and has none."""
    rules: list[tuple[tuple[Condition, ...], int]] = []
    for number, line in enumerate(text.split("\n"), 1):
        tokens = deque(token for token in _TOKEN.findall(line) if token[0] != "#")
        try:
            if tokens and rules and not rules[-1][0]:
                raise InputError(gettext("No rule can follow ELSE."))
            if tokens:
                rules.append(_Line(tokens, schema).rule())
        except InputError as error:
            message = gettext("{source}, line {number}: {problem}")
            raise InputError(message.format(source=source, number=number, problem=error)) from None
    if not rules:
        message = gettext("{source} holds no rule. Write one as: IF age <= 30 THEN yes")
        raise InputError(message.format(source=source))
    return rules


@dataclass
class _Line:
    tokens: deque[str]
    schema: Schema

    def rule(self) -> tuple[tuple[Condition, ...], int]:
        conditions = []
        if self._expect("if", "else") == "if":
            conditions += self._conditions()
            while self._expect("and", "then") == "and":
                conditions += self._conditions()
        label = self._value()
        if self._accept("="):
            locate(
                label, [self.schema.target], gettext("A rule decides the class column, not {name}.")
            )
            label = self._value()
        if self.tokens:
            message = gettext("{token} is left over. Quote values that hold spaces.")
            raise InputError(message.format(token=quote(self.tokens[0])))
        return merged(conditions), self.schema.class_index(label)

    def _accept(self, *options: str) -> str | None:
        token = self.tokens[0].translate(_TYPOGRAPHY).lower() if self.tokens else None
        return token if token in options and self.tokens.popleft() else None

    def _expect(self, *options: str) -> str:
        if token := self._accept(*options):
            return token
        expected = alternatives([option.upper() for option in options])
        if not self.tokens:
            message = gettext("Expected {expected}, but found the end of the line.")
            raise InputError(message.format(expected=expected))
        message = gettext("Expected {expected}, but found {token}.")
        raise InputError(message.format(expected=expected, token=quote(self.tokens[0])))

    def _value(self) -> str:
        if not self.tokens:
            raise InputError(gettext("The rule ends too soon."))
        token = self.tokens.popleft()
        if len(token) > 1 and token[0] in "'\"":
            try:
                return token[1:-1] if token[0] == "'" else str(json.loads(token))
            except ValueError:
                return token[1:-1]
        if not re.fullmatch(BARE_WORD, token):
            message = gettext("Expected a name or a value, but found {token}. Quote it.")
            raise InputError(message.format(token=quote(token)))
        return token

    def _conditions(self) -> list[Condition]:
        first = self._value()
        sign = self._expect(*_MIRRORED, "=", "==", "!=", "in", "not")
        if sign in ("in", "not"):
            return [self._among(first, self._set(sign), negated=sign == "not")]
        second = self._value()
        if sign not in _MIRRORED:
            return self._equal(first, second, negated=sign == "!=")
        if third := self._accept(*_MIRRORED):
            return [
                self._beyond(second, _MIRRORED[sign], first),
                self._beyond(second, third, self._value()),
            ]
        return [self._beyond(first, sign, second)]

    def _set(self, sign: str) -> list[str]:
        if sign == "not":
            self._expect("in")
        self._expect("{")
        values = [self._value()]
        while self._expect(",", "}") == ",":
            values.append(self._value())
        return values

    def _column(self, name: str) -> tuple[int, Column]:
        names = [column.name for column in self.schema.features]
        feature = locate(name, names, gettext("The table has no numeric or nominal column {name}."))
        return feature, self.schema.features[feature]

    def _equal(self, name: str, value: str, *, negated: bool) -> list[Condition]:
        if self._column(name)[1].kind == "nominal" or negated:
            return [self._among(name, [value], negated=negated)]
        return [self._beyond(name, sign, value) for sign in (">=", "<=")]

    def _among(self, name: str, values: list[str], *, negated: bool) -> Condition:
        feature, column = self._column(name)
        if not column.has_levels:
            message = gettext("{column} is numeric: compare it with <, <=, =, >= or >.")
            raise InputError(message.format(column=quote(name)))
        named = {
            locate(
                value, column.levels, gettext("{column} has no value {name}."), column=quote(name)
            )
            for value in values
        }
        levels = {*range(len(column.levels))} - named if negated else named
        if column.kind == "nominal":
            return Condition(feature, levels=tuple(sorted(levels)))
        if not levels or max(levels) - min(levels) >= len(levels):
            message = gettext(
                "{column} is ordinal, so one condition takes only neighbouring levels. Write a"
                " rule for each run of them, or give --nominal {column}."
            )
            raise InputError(message.format(column=quote(name)))
        above = min(levels) - 1.0 if min(levels) else None
        is_open = above is not None and max(levels) == len(column.levels) - 1
        return Condition(feature, above, None if is_open else float(max(levels)))

    def _beyond(self, name: str, sign: str, value: str) -> Condition:
        feature, column = self._column(name)
        if column.kind == "nominal":
            message = gettext("{column} is nominal: test it with =, != or in {{a, b}}.")
            raise InputError(message.format(column=quote(name)))
        bound = column.number(value)
        if sign in ("<", ">="):
            bound = math.nextafter(bound, -math.inf)
        return Condition(feature, up_to=bound) if "<" in sign else Condition(feature, above=bound)
