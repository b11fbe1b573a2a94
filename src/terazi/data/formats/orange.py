"""Orange's headers: rows of types and of roles below the names, or marks as in "cD#name"."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import polars as pl

from terazi.data.cells import Cells
from terazi.data.formats.text_rows import Row
from terazi.data.schema import Column, Kind

# A time may be a date or a time of day, which its cells show.
_KINDS: dict[str, Kind | None] = {
    "continuous": "numeric", "c": "numeric", "discrete": "nominal", "d": "nominal",
    "string": "text", "text": "text", "s": "text", "time": None, "t": None,
}  # fmt: skip
_ROLES = {"class", "c", "meta", "m", "ignore", "i", "weight", "w"}
_MARKED_NAME = re.compile(r"([cmiw]?)([CDST]?)([cmiw]?)(?<=.)#(\S.*)")
_BLANK_MARKS = ["~", "."]


@dataclass(frozen=True)
class OrangeHeader:
    """By place in a row. A role is its first letter, and `line` is the header's last."""

    names: list[str]
    kinds: dict[int, Kind | None]
    roles: dict[int, str]
    line: int

    def applied_to(self, cells: Cells, names: Mapping[int, str]) -> Cells:
        columns = {name: each.replace(_BLANK_MARKS, None) for name, each in cells.columns.items()}
        roles = {names[place]: role for place, role in self.roles.items() if place in names}
        target = next((name for name, role in roles.items() if role == "c"), None)
        kinds = {name: self.kinds.get(place) for place, name in names.items()}
        kinds |= {name: "ignored" for name in roles if name != target}
        declared = {name: Column(name, kind) for name, kind in kinds.items() if kind}
        weights = None
        for name in (name for name, role in roles.items() if role == "w"):
            weights = columns[name].str.strip_chars().cast(pl.Float64, strict=False).to_numpy()
        return replace(cells, columns=columns, declared=declared, target=target, weights=weights)


def orange_header(rows: Sequence[Row]) -> OrangeHeader | None:
    """From the row of names and those below it, if they are Orange's."""
    return _three_rows(rows) or _marked_names(rows[0])


def _three_rows(rows: Sequence[Row]) -> OrangeHeader | None:
    (line, names), by_line = rows[0], dict(rows)
    types, flags = by_line.get(line + 1, []), by_line.get(line + 2, [])
    if not all(not cell or cell in _KINDS or " " in cell for cell in types):  # or a list of values
        return None
    words = [[word for word in re.split(r"(?<!\\) +", cell) if word] for cell in flags]
    if not all(word in _ROLES or "=" in word for cell in words for word in cell):
        return None
    # A table of one-letter values may pass so far, but then its letters come again below.
    body = [cells for number, cells in rows if number > line + 2]
    keywords = [(place, cell) for place, cell in enumerate(types) if cell in _KINDS]
    if "class" not in flags and all(
        any(row[place : place + 1] == [cell] for row in body) for place, cell in keywords
    ):
        return None
    if all(len(cell) == 1 for cell in [*types, *flags]) and len(flags) == len(names):
        return None  # as Orange's it would have no feature
    kinds = {place: _KINDS.get(cell, "nominal") for place, cell in enumerate(types) if cell}
    roles = {place: word[0] for place, cell in enumerate(words) for word in cell if word in _ROLES}
    return OrangeHeader(names, kinds, roles, line + 2)


def _marked_names(header: Row) -> OrangeHeader | None:
    """One mark alone must give a role and a type, since "C#" may begin an ordinary name."""
    line, names = header
    marks = {i: mark for i, name in enumerate(names) if (mark := _MARKED_NAME.fullmatch(name))}
    roles = {place: role for place, mark in marks.items() if (role := mark[1] or mark[3])}
    kinds = {place: _KINDS[mark[2].lower()] for place, mark in marks.items() if mark[2]}
    if not (roles.keys() & kinds.keys() or len(marks) == len(names) or (roles and len(marks) > 1)):
        return None
    names = [marks[place][4] if place in marks else name for place, name in enumerate(names)]
    return OrangeHeader(names, kinds, roles, line)
