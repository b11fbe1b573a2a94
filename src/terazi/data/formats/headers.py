"""Headers of more than one row, and notes in the margin beside a table."""

from collections import Counter
from collections.abc import Sequence
from itertools import accumulate, zip_longest
from typing import NamedTuple

from terazi.data.cells import BLANK_MARKS
from terazi.data.formats.text_rows import NUMBER, Row

MOST_NAMES_JUDGED = 2000


class Merged(NamedTuple):
    """Cells of a sheet that are merged: its first and last lines, and places in a row."""

    top: int
    bottom: int
    left: int
    right: int


def filled_at(place: int, body: Sequence[list[str]]) -> list[str]:
    return [row[place] for row in body if any(row[place : place + 1])]


def header_rows(rows: Sequence[Row], first: int, merged: Sequence[Merged]) -> range:
    """Which of the `rows` make the header, if `first` is the first one that is mostly filled."""
    line = rows[first][0]
    for each in merged:
        if each.top <= line <= each.bottom and each.top < each.bottom and each.left == each.right:
            spanned = [i for i, row in enumerate(rows) if each.top <= row[0] <= each.bottom]
            return range(spanned[0], spanned[-1] + 1)
    if first and _is_pair(rows[first - 1 :], merged):
        upper, lower = rows[first - 1][1], rows[first][1]
        names = [name for name in lower if name]
        completes = any(above and not name for above, name in zip_longest(upper, lower))
        if sum(map(bool, upper)) > 1 and (completes or len(set(names)) < len(names)):
            return range(first - 1, first + 1)
    return range(first, first + 1 + _is_pair(rows[first:], merged))


def _is_pair(rows: Sequence[Row], merged: Sequence[Merged]) -> bool:
    """Whether the first row names a group of columns, and the second names those columns."""
    if len(rows) < 3 or rows[1][0] != rows[0][0] + 1:
        return False
    (line, upper), (_, lower), body = rows[0], rows[1], [cells for _, cells in rows[2:]]
    if len(upper) != len(lower):
        return False
    grouped = [
        place
        for i in range(1, len(upper))
        if upper[i - 1] and not upper[i] and lower[i - 1] and lower[i]
        for place in (i - 1, i)
    ]
    if not grouped or any(
        name and (name in BLANK_MARKS or NUMBER.fullmatch(name) or name in filled_at(place, body))
        for place, name in enumerate(lower)
    ):
        return False
    below = (filled_at(place, body) for place in grouped)
    return any(each.top == line and each.left in grouped for each in merged) or any(
        cells and all(map(NUMBER.fullmatch, cells)) for cells in below
    )


def looks_like_data(header: list[str], body: Sequence[list[str]]) -> bool:
    """Whether most of its cells are like those below them: numbers, or levels that recur.

    Its own copies are no evidence, since joined files repeat their header. But a header is never
    most of a file, as the first row of a sorted table may be.
    """
    if not body or header[:3] == ["0", "1", "2"]:  # as pandas names an array's columns
        return False
    others = [row for row in body if [cell.lstrip("\ufeff") for cell in row] != header]
    if len(body) - len(others) > max(len(others), 1):
        return True
    like_data = []
    for place, name in list(enumerate(header))[:: 1 + len(header) // MOST_NAMES_JUDGED]:
        below = filled_at(place, others)
        if name and below and all(map(NUMBER.fullmatch, below)):
            like_data.append(bool(NUMBER.fullmatch(name)))
        elif name and len(set(below)) < len(below):
            like_data.append(name in below)
    return sum(like_data) > len(like_data) / 2


def stacked_names(rows: Sequence[list[str]]) -> list[str]:
    """Each column's lowest name, with those of its groups where that alone does not tell it."""
    if len(rows) == 1:
        return rows[0]
    stacks = list(zip_longest(*rows, fillvalue=""))
    lowest = [next(filter(None, reversed(stack)), "") for stack in stacks]
    uses = Counter(lowest)
    return [
        " ".join(filter(None, stack)) if name and (uses[name] > 1 or name.isdigit()) else name
        for name, stack in zip(lowest, accumulate(stacks, _with_groups), strict=True)
    ]


def _with_groups(left: tuple[str, ...], stack: tuple[str, ...]) -> tuple[str, ...]:
    """A group's name stands only above its first column."""
    first_named = next((depth for depth, name in enumerate(stack) if name), 0)
    return left[:first_named] + stack[first_named:]


def margin_places(header: list[str], body: Sequence[list[str]], used: Sequence[int]) -> list[int]:
    """The last of the `used` places, if they are mostly blank and unnamed or stand apart."""
    start = len(used)
    for index in range(len(used) - 1, 0, -1):
        place = used[index]
        if len(filled_at(place, body)) >= len(body) / 2:
            break
        if place > used[index - 1] + 1 or (start == index + 1 and not header[place]):
            start = index
    margin = list(used[start:])
    # An empty column with a short name may be waiting for its classes.
    has_notes = any(filled_at(place, body) or header[place].count(" ") > 1 for place in margin)
    return margin if has_notes else []
