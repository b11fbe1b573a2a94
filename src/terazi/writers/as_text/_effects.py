"""The effect of each of a row's columns and words, strongest first."""

from collections.abc import Mapping
from typing import TypeVar

from terazi.compute.arrays import Floats
from terazi.data.table import Table
from terazi.messages.document import Block, Grid, figure, number
from terazi.messages.translation import gettext, pgettext
from terazi.messages.wording import truncated
from terazi.writers.explanation import Explanation
from terazi.writers.unwrapping import PreparedRows
from terazi.writers.view import View

MOST_LETTERS = 40
Key = TypeVar("Key")


def strongest(sizes: Mapping[Key, float], most: int | None = 15) -> list[Key]:
    return sorted(sizes, key=lambda name: -abs(sizes[name]))[:most]


def ranking(view: View, importance: Mapping[str, float], caption: str) -> list[Block]:
    """A model's own measure of its columns, unless it would be a second ranking."""
    if not view.ranks_columns:
        return []
    rows = [[name, figure(importance[name])] for name in strongest(importance)]
    no_direction = gettext(
        "These shares do not say which way a column pushes. Explain a row, or read the report of a"
        " comparison."
    )
    return [Grid([gettext("column"), gettext("share")], rows, caption), no_direction]


def effects_table(
    row: Table, effects: Floats, caption: str, words: Mapping[tuple[str, str], float] | None = None
) -> Explanation:
    """`effects` has one for each feature, and `words` one for each (column, word).

    The effect of a derived column goes to the user's columns that it comes from.
    """
    cells = _cells(row.original if isinstance(row, PreparedRows) else row)
    sizes = {(name, cells[name]): size for name, size in row.schema.by_source(effects).items()}
    sizes |= words or {}
    texts = {column.name for column in row.schema.texts}
    rows = [
        [
            name,
            truncated(value, MOST_LETTERS) if name in texts else value,
            number(sizes[name, value], "+z.3f"),
        ]
        for name, value in strongest(sizes)
    ]
    facts = [
        {"column": column, "value": value, "effect": sizes[column, value]}
        for column, value in strongest(sizes, None)
    ]
    header = [gettext("column"), gettext("value"), gettext("effect")]
    return Explanation([Grid(header, rows, caption, labels=2)], {"effects": facts})


def rough_effects(row: Table, effects: Floats, caption: str, steps: bool) -> Explanation:
    """Effects that could seem to contradict the row's reasons are printed only as working."""
    table = effects_table(row, effects, caption)
    return table if steps else Explanation([], table.facts)


def _cells(row: Table) -> dict[str, str]:
    cells = {each.name: row.cell(index, 0) for index, each in enumerate(row.schema.features)}
    for column, bag in zip(row.schema.texts, row.texts, strict=True):
        cells[column.name] = bag.cells[0] or pgettext("an empty cell", "blank")
    return cells
