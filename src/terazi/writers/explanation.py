"""The form of a model's explanation of itself or of one row."""

from dataclasses import dataclass, field
from typing import Any

from terazi.messages.document import Block


@dataclass(frozen=True)
class Explanation:
    """`blocks` are for people, and `facts` for JSON."""

    blocks: list[Block]
    facts: dict[str, Any] = field(default_factory=dict)

    def __add__(self, other: "Explanation") -> "Explanation":
        return Explanation(self.blocks + other.blocks, self.facts | other.facts)
