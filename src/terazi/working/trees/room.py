"""How much of a tree's working is shown."""

import sys
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TypeVar

from terazi.messages.abridging import Extent
from terazi.messages.document import Block, Lines
from terazi.messages.translation import gettext

MOST_ROWS_ON_PAPER = 30

Item = TypeVar("Item")


@dataclass
class Room:
    """The most that is shown: of the whole tree, then of a node, then of a column or a sum.

    It notes whether anything was left out, so that the way to the rest is told only once.
    """

    splits: int
    nodes: int
    prunings: int
    columns_worked: int
    columns_listed: int
    cuts: int
    terms: int
    is_exceeded: bool = field(default=False, init=False)

    @classmethod
    def of(cls, extent: Extent, n_rows: int) -> "Room":
        """A table that could be worked on paper gets the room to be worked in full."""
        if extent.whole:
            return cls(*[sys.maxsize] * 7)
        if n_rows <= MOST_ROWS_ON_PAPER:
            return cls(8, 30, 12, columns_worked=6, columns_listed=10, cuts=20, terms=8)
        return cls(2, 6, 4, columns_worked=2, columns_listed=6, cuts=5, terms=6)

    def count(self, total: int, most: int) -> int:
        self.is_exceeded |= total > most
        return min(total, most)

    def first(self, items: Sequence[Item], most: int) -> Sequence[Item]:
        return items[: self.count(len(items), most)]

    def closing_note(self) -> list[Block]:
        return [Lines([gettext("Add --all-steps to see the rest.")])] if self.is_exceeded else []
