"""A grid with more to show on a page than in a terminal."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from terazi.messages.document import Grid


@dataclass(frozen=True)
class AnnotatedGrid(Grid):
    """`notes` stand under their cells, by (row, column). The `marked` row stands out."""

    notes: Mapping[tuple[int, int], str] = field(default_factory=dict)
    marked: int | None = None
