"""A line for each epoch or generation, cut short in the middle."""

from collections.abc import Callable, Sequence

from terazi.messages.abridging import LEFT_OUT, Extent, dots_note
from terazi.messages.document import Block, Grid

MOST_ROUNDS = 20


def rounds_shown(total: int, extent: Extent, most: int = MOST_ROUNDS) -> list[int]:
    """The first ones, and the last."""
    return [*range(extent.count(total, most) - 1), total - 1] if total else []


def rounds_grid(
    header: Sequence[str], caption: str, shown: list[int], cells: Callable[[int], list[str]]
) -> list[Block]:
    rows = [cells(index) for index in shown]
    if shown and shown[-1] >= len(shown):
        rows.insert(-1, [LEFT_OUT, *[""] * (len(header) - 1)])
    return [Grid(header, rows, caption), *dots_note(row[0] for row in rows)]
