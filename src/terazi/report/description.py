"""A table's columns, ranked by what they say about the class."""

from collections.abc import Mapping

import numpy as np

from terazi.data.dataset import Dataset
from terazi.data.schema import Column
from terazi.data.table import Table
from terazi.learners.relevance import Relevance
from terazi.messages.document import Block, Grid, figure
from terazi.messages.wording import counted
from terazi.report.tables import dataset_blocks


def description_blocks(
    dataset: Dataset,
    positive: int | None,
    ranking: Mapping[str, Relevance],
    entropy: float,
    gini: float,
) -> list[Block]:
    columns = {column.name: column for column in dataset.table.schema.columns}
    rows = [
        [
            name,
            columns[name].kind,
            _values(dataset.table, columns[name]),
            f"{dataset.missing[name]:,}",
            *(_measures(ranking[name]) if name in ranking else [""] * 4),
        ]
        for name in dict.fromkeys([*ranking, *columns])
    ]
    header = ["column", "kind", "values", "blanks", "gain", "gain ratio", "Gini gain", "chi-square"]
    caption = (
        f"The class has entropy {figure(entropy, 4)} and Gini {figure(gini, 4)}."
        " Columns by information gain, numbers at their best cut:"
    )
    return [*dataset_blocks(dataset, positive), Grid(header, rows, caption, labels=3)]


def _measures(of: Relevance) -> list[str]:
    gains = [figure(gain, 4) for gain in (of.gain, of.gain_ratio, of.gini_gain)]
    return [*gains, figure(of.chi_square, 1)]


def _values(table: Table, column: Column) -> str:
    if column.kind == "nominal":
        shown = ", ".join(column.levels)
        return shown if len(shown) <= 20 else counted(len(column.levels), "level")
    if column not in table.schema.numeric:
        return ""
    numbers = table.numbers[table.schema.numeric.index(column)]
    if np.isnan(numbers).all():
        return ""
    ends = np.nanmin(numbers), np.nanmax(numbers)
    return " to ".join(column.spell(end) if column.kind == "date" else f"{end:.7g}" for end in ends)
