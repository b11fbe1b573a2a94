"""What a fitted model needs in order to explain itself, and the form of its answer."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from terazi.arrays import Floats
from terazi.data.schema import Schema
from terazi.data.table import Table
from terazi.document import Block, Grid
from terazi.metrics.decision import DecisionRule


@dataclass(frozen=True, eq=False)
class View:
    """`adjust` is what wrappers do to a model's probabilities before the rule sees them."""

    schema: Schema
    rule: DecisionRule
    adjust: Callable[[Floats], Floats] | None = None

    def decide(self, probabilities: Floats) -> list[int]:
        """The decisions actually taken, which costs can turn from the likeliest class."""
        adjusted = probabilities if self.adjust is None else self.adjust(probabilities)
        return [int(label) for label in self.rule.decide(adjusted)]

    def by_class(self, values: Floats) -> dict[str, float]:
        return dict(zip(self.schema.classes, values.tolist(), strict=True))


@dataclass(frozen=True)
class Explanation:
    """`blocks` are for people, and `facts` for JSON."""

    blocks: list[Block]
    facts: dict[str, Any] = field(default_factory=dict)

    def __add__(self, other: "Explanation") -> "Explanation":
        return Explanation(self.blocks + other.blocks, self.facts | other.facts)

    @classmethod
    def of_effects(cls, row: Table, effects: Floats, caption: str) -> "Explanation":
        """One row's columns, by the size of the effect that each had."""
        places = {column.name: index for index, column in enumerate(row.schema.features)}
        named = dict(zip(places, effects.tolist(), strict=True))
        lines = [
            [name, row.cell(places[name], 0), f"{named[name]:+z.3f}"] for name in strongest(named)
        ]
        return cls(
            [Grid(["column", "value", "effect"], lines, caption, labels=2)], {"effects": named}
        )


def strongest(sizes: Mapping[str, float], most: int = 15) -> list[str]:
    return sorted(sizes, key=lambda name: -abs(sizes[name]))[:most]
