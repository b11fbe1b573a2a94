"""What a fitted model needs in order to explain itself, and the form of its answer."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, TypeVar

import numpy as np

from terazi.compute.arrays import Floats
from terazi.data.schema import Schema
from terazi.data.table import Table
from terazi.messages.document import Block, Grid
from terazi.metrics.policy import DecisionPolicy

Key = TypeVar("Key")


@dataclass(frozen=True, eq=False)
class View:
    """`adjust` is what wrappers do to a model's probabilities before the policy sees them."""

    schema: Schema
    policy: DecisionPolicy
    adjust: Callable[[Floats], Floats] | None = None

    def decide(self, probabilities: Floats) -> list[int]:
        """The decisions actually taken, which costs can turn from the likeliest class."""
        adjusted = probabilities if self.adjust is None else self.adjust(probabilities)
        return [int(label) for label in self.policy.decide(adjusted)]

    def contest(self, chances: Floats) -> tuple[int, int]:
        """One row's decision, and the likeliest other class."""
        chosen = self.decide(chances[None])[0]
        return chosen, int(np.argmax(np.where(np.arange(len(chances)) == chosen, -1, chances)))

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
    def of_effects(
        cls,
        row: Table,
        effects: Floats,
        caption: str,
        words: Mapping[tuple[str, str], float] | None = None,
    ) -> "Explanation":
        """One row's features, and its `words` by (column, word), by the size of their effects."""
        cells = [(each.name, row.cell(index, 0)) for index, each in enumerate(row.schema.features)]
        sizes = dict(zip(cells, effects.tolist(), strict=True)) | dict(words or {})
        lines = [[*key, f"{sizes[key]:+z.3f}"] for key in strongest(sizes)]
        facts = [
            {"column": key[0], "value": key[1], "effect": sizes[key]}
            for key in strongest(sizes, None)
        ]
        return cls(
            [Grid(["column", "value", "effect"], lines, caption, labels=2)], {"effects": facts}
        )

    @classmethod
    def of_words(
        cls, schema: Schema, vocabularies: list[list[str]], scores: list[Floats]
    ) -> "Explanation":
        """For each text column and class, the words with the highest `scores` [word, class]."""
        found = {
            column.name: {
                label: [
                    vocabulary[place]
                    for place in np.argsort(-line, kind="stable")[:12]
                    if line[place] > 0
                ]
                for label, line in zip(schema.classes, each.T, strict=True)
            }
            for column, vocabulary, each in zip(schema.texts, vocabularies, scores, strict=True)
        }
        blocks: list[Block] = [
            Grid(
                ["class", "words"],
                [[label, " ".join(words)] for label, words in its.items()],
                f"The words in {name} that speak most for each class:",
                2,
            )
            for name, its in found.items()
        ]
        return cls(blocks, {"words": found})


def word_lines(
    row: Table, vocabularies: list[list[str]], lines: list[Floats]
) -> dict[tuple[str, str], Floats]:
    """For each (column, word) in the row, the word's line of figures times its count."""
    found = {}
    for column, bag, vocabulary, its in zip(
        row.schema.texts, row.texts, vocabularies, lines, strict=True
    ):
        counts = bag.over(vocabulary, row.all_rows)
        for place, count in zip(counts.indices, counts.data, strict=True):
            found[column.name, vocabulary[place]] = its[place] * count
    return found


def strongest(sizes: Mapping[Key, float], most: int | None = 15) -> list[Key]:
    return sorted(sizes, key=lambda name: -abs(sizes[name]))[:most]


def milestones(count: int) -> list[int]:
    """A few places along a curve, closer together at its start."""
    return sorted({round(each) - 1 for each in np.geomspace(1, count, 10)}) if count else []
