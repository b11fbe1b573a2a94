"""The options that say how a table is to be read."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields
from typing import Any, Literal, Self

from terazi.messages.errors import InputError, whole
from terazi.messages.names import locate
from terazi.messages.translation import gettext


@dataclass(frozen=True, kw_only=True)
class FileOptions:
    """How a file is written.

    Parameters
    ----------
    missing
        A further mark for a blank cell. Repeatable.
    encoding
        The text's encoding, if it is not UTF-8: cp1254, cp1252, utf-16, ...
    separator
        The character between cells, or "tab". By default it is detected.
    decimal
        The decimal mark, where a number such as 1.234 leaves it in doubt.
    dates
        Which comes first, where a date such as 01/02/2024 leaves it in doubt.
    sheet
        The sheet of a workbook. By default the first that has cells.
    header
        Whether the first row holds the columns' names, if that is in doubt.
    skip
        The number of a line to leave out, such as a title, units or totals. Repeatable.
    """

    missing: Sequence[str] = ()
    encoding: str | None = None
    separator: str | None = None
    decimal: Literal[".", ","] | None = None
    dates: Literal["day_first", "month_first"] | None = None
    sheet: str | None = None
    header: bool | None = None
    skip: Sequence[int] = ()

    def __post_init__(self) -> None:
        if self.decimal not in (None, ".", ","):
            raise InputError(f"The decimal mark is '.' or ',', not {self.decimal!r}.")
        if self.dates not in (None, "day_first", "month_first"):
            raise InputError(f"dates is 'day_first' or 'month_first', not {self.dates!r}.")
        for line in self.skip:
            whole("skip", line, 1)

    @classmethod
    def from_keywords(cls, keywords: Mapping[str, Any]) -> Self:
        """From a Python call, where one name may stand for a list of one."""
        defaults = {field.name: field.default for field in fields(cls)}
        settled = {}
        for key, value in keywords.items():
            name = list(defaults)[
                locate(key, list(defaults), gettext("There is no option {name}."))
            ]
            if defaults[name] == ():
                many = isinstance(value, list | tuple | set)
                value = () if value is None else tuple(value if many else [value])
                value = value if name == "skip" else tuple(map(str, value))
            settled[name] = value
        return cls(**settled)


@dataclass(frozen=True, kw_only=True)
class TableOptions(FileOptions):
    """What a table's columns mean.

    Parameters
    ----------
    target
        The class column. By default the last.
    ignore
        A column to leave out. Repeatable.
    nominal
        A column to read as categories. Repeatable.
    numeric
        A column to read as numbers. Repeatable.
    text
        A column to read as free text, by its words. Repeatable.
    weight
        A column that holds each row's weight.
    """

    target: str | None = None
    ignore: Sequence[str] = ()
    nominal: Sequence[str] = ()
    numeric: Sequence[str] = ()
    text: Sequence[str] = ()
    weight: str | None = None
