"""Saying how a table was read."""

from collections import Counter

import numpy as np

from terazi.compute.arrays import Array
from terazi.data.reading.dataset import Dataset
from terazi.data.schema import Kind
from terazi.data.table import Table
from terazi.data.weighting import weighting_blocks
from terazi.messages.document import Block, number
from terazi.messages.translation import gettext, ngettext, pgettext
from terazi.messages.wording import listing, sentences


def dataset_blocks(dataset: Dataset, positive: int | None) -> list[Block]:
    classes = dataset.table.schema.classes
    return [
        _size(dataset),
        *weighting_blocks(dataset.table.weighting),
        sentences(_target(dataset), positive_sentence(positive, classes)),
    ]


def positive_sentence(positive: int | None, classes: tuple[str, ...]) -> str:
    if positive is None:
        return ""
    return gettext("The positive class is {name}.").format(name=classes[positive])


def kind_label(kind: Kind) -> str:
    return {
        "numeric": pgettext("column kind", "numeric"),
        "nominal": pgettext("column kind", "nominal"),
        "ordinal": pgettext("column kind", "ordinal"),
        "text": pgettext("column kind", "text"),
        "date": pgettext("column kind", "date"),
        "ignored": pgettext("column kind", "ignored"),
    }[kind]


def _size(dataset: Dataset) -> str:
    columns, rows = dataset.table.schema.columns, dataset.table.n_cases
    kinds = Counter(column.kind for column in columns if column.kind != "ignored")
    ignored = [column.name for column in columns if column.kind == "ignored"]
    blanks = sum(count for name, count in dataset.missing.items() if name not in ignored)
    weighting = dataset.table.weighting
    unused = [name for name in ignored if weighting is None or name != weighting.column]
    counts = [
        ngettext("{count:,} row", "{count:,} rows", rows).format(count=rows),
        *(_column_count(kind, count) for kind, count in kinds.most_common()),
        ngettext("{count:,} blank", "{count:,} blanks", blanks).format(count=blanks),
    ]
    return sentences(
        gettext("{source}: {counts}.").format(source=dataset.source, counts=", ".join(counts)),
        gettext("Left out: {columns}.").format(columns=listing(unused, 5)) if unused else "",
    )


def _column_count(kind: str, count: int) -> str:
    return {
        "numeric": ngettext("{count:,} numeric column", "{count:,} numeric columns", count),
        "nominal": ngettext("{count:,} nominal column", "{count:,} nominal columns", count),
        "ordinal": ngettext("{count:,} ordinal column", "{count:,} ordinal columns", count),
        "text": ngettext("{count:,} text column", "{count:,} text columns", count),
        "date": ngettext("{count:,} date column", "{count:,} date columns", count),
    }[kind].format(count=count)


def class_sizes(table: Table) -> Array:
    """In rows, whatever their relative weights."""
    return np.bincount(table.labels, table.weights if table.is_counted else None, table.n_classes)


def _target(dataset: Dataset) -> str:
    table, schema = dataset.table, dataset.table.schema
    sizes = class_sizes(table)
    order = np.argsort(-sizes, kind="stable")
    classes = listing(
        [f"{schema.classes[label]} ({number(sizes[label], ',.0f')})" for label in order], 4
    )
    if dataset.target_given:
        message = gettext("Predicting {target}: {classes}.")
    else:
        message = gettext("Predicting {target} (the last column): {classes}.")
    return message.format(target=schema.target, classes=classes)
