"""A table's columns, ranked by what they say about the class."""

from collections.abc import Mapping

import numpy as np

from terazi.compute.arrays import Floats
from terazi.data.reading.dataset import Dataset
from terazi.data.schema import Column
from terazi.learners.relevance import Relevance
from terazi.messages.document import Block, Grid, figure, number
from terazi.messages.many_columns import first_columns
from terazi.messages.translation import gettext, ngettext
from terazi.report.dataset import dataset_blocks, kind_label
from terazi.report.labels import range_label


def description_blocks(
    dataset: Dataset,
    positive: int | None,
    ranking: Mapping[str, Relevance],
    entropy: float,
    gini: float,
) -> list[Block]:
    columns = {column.name: column for column in dataset.table.schema.columns}
    schema = dataset.table.schema
    numbers = dict(zip((each.name for each in schema.numeric), dataset.table.numbers, strict=True))
    shown, note = first_columns(list(dict.fromkeys([*ranking, *columns])))
    rows = [
        [
            name,
            kind_label(columns[name].kind),
            _values(columns[name], numbers.get(name)),
            number(dataset.missing[name], ","),
            *(_measures(ranking[name]) if name in ranking else [""] * 4),
        ]
        for name in shown
    ]
    header = [
        gettext("column"),
        gettext("kind"),
        gettext("values"),
        gettext("blanks"),
        gettext("gain"),
        gettext("gain ratio"),
        gettext("Gini gain"),
        gettext("chi-square"),
    ]
    caption = gettext(
        "The class has entropy {entropy} and Gini {gini}."
        " Columns by information gain, numbers at their best cut:"
    ).format(entropy=figure(entropy, 4), gini=figure(gini, 4))
    return [*dataset_blocks(dataset, positive), Grid(header, rows, caption, labels=3), *note]


def _measures(relevance: Relevance) -> list[str]:
    gains = [
        figure(gain, 4) for gain in (relevance.gain, relevance.gain_ratio, relevance.gini_gain)
    ]
    return [*gains, figure(relevance.chi_square, 1)]


def _values(column: Column, numbers: Floats | None) -> str:
    if column.kind == "nominal":
        shown, count = ", ".join(column.levels), len(column.levels)
        if len(shown) <= 20:
            return shown
        return ngettext("{count:,} level", "{count:,} levels", count).format(count=count)
    if column.kind == "ordinal":
        shown = " < ".join(column.levels)
        return shown if len(shown) <= 30 else range_label(column.levels[0], column.levels[-1])
    if numbers is None or np.isnan(numbers).all():
        return ""
    ends = np.nanmin(numbers), np.nanmax(numbers)
    low, high = (
        column.spell(end) if column.kind == "date" or column.is_clock else number(end, ".7g")
        for end in ends
    )
    return range_label(low, high)
