"""The effect of each of a row's columns and words, strongest first."""

from collections.abc import Mapping
from typing import TypeVar

from terazi.compute.arrays import Floats
from terazi.data.table import Table
from terazi.messages.document import Grid
from terazi.messages.translation import gettext
from terazi.writers.explanation import Explanation

Key = TypeVar("Key")


def strongest(sizes: Mapping[Key, float], most: int | None = 15) -> list[Key]:
    return sorted(sizes, key=lambda name: -abs(sizes[name]))[:most]


def effects_table(
    row: Table, effects: Floats, caption: str, words: Mapping[tuple[str, str], float] | None = None
) -> Explanation:
    """`effects` has one for each feature, and `words` one for each (column, word)."""
    cells = [(each.name, row.cell(index, 0)) for index, each in enumerate(row.schema.features)]
    sizes = dict(zip(cells, effects.tolist(), strict=True)) | dict(words or {})
    rows = [[*key, f"{sizes[key]:+z.3f}"] for key in strongest(sizes)]
    facts = [
        {"column": column, "value": value, "effect": sizes[column, value]}
        for column, value in strongest(sizes, None)
    ]
    header = [gettext("column"), gettext("value"), gettext("effect")]
    return Explanation([Grid(header, rows, caption, labels=2)], {"effects": facts})
