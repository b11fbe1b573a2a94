"""Warnings about a table's columns and rows, before any model has seen them."""

from collections.abc import Iterable, Iterator

import numpy as np

from terazi.compute.arrays import Floats, Longs, cross_counts
from terazi.data.observations import row_hashes
from terazi.data.table import Table
from terazi.evaluation.outliers import outlier_notices
from terazi.learners.relevance import LEAST_COLUMNS_TOGETHER, counts_by_value
from terazi.learners.sweeps import sweeps
from terazi.messages.doubts import Doubt, with_doubt
from terazi.messages.errors import Notice
from terazi.messages.translation import gettext
from terazi.messages.wording import quoted

MOST_ROWS_CHECKED = 10_000
LEAST_ROWS_TO_GIVE_AWAY = 20
RARE = 0.1


def table_notices(table: Table) -> list[Notice]:
    return [*_thin_columns(table), *_giveaways(table), *outlier_notices(table)]


def _thin_columns(table: Table) -> Iterator[Notice]:
    constant, blank = [], []
    for feature, (column, values) in enumerate(
        zip(table.schema.features, (*table.numbers, *table.codes), strict=True)
    ):
        known = values[~table.blanks(feature)]
        if len(known) < table.n_rows / 2:
            blank.append(column.name)
        elif known.min() == known.max():
            constant.append(column.name)
    if constant:
        message = gettext(
            "There is only one value in {columns}, which says nothing."
            " Check the export, or --ignore it."
        )
        notice = Notice("constant-column", message.format(columns=quoted(constant)))
        yield with_doubt(notice, Doubt("constant", tuple(constant)))
    if blank:
        message = gettext(
            "Most rows are blank in {columns}. Check that this is meant, or --ignore it."
        )
        notice = Notice("mostly-blank", message.format(columns=quoted(blank)))
        yield with_doubt(notice, Doubt("mostly_blank", tuple(blank)))


def _giveaways(table: Table) -> Iterator[Notice]:
    if table.n_rows < LEAST_ROWS_TO_GIVE_AWAY or table.n_classes < 2:
        return
    rows = np.random.default_rng(0).permutation(table.n_rows)[:MOST_ROWS_CHECKED]
    labels, ones, size = table.labels[rows], np.ones(len(rows)), table.n_classes
    allowed = 0.02 * (len(rows) - np.bincount(labels).max())
    if allowed <= 0.08:  # four rows outside the commonest class prove nothing
        return
    giveaways = []
    for feature in _suspects(table, rows, allowed):
        column = table.schema.features[feature]
        if column.kind == "nominal":
            codes = table.codes[feature - len(table.numbers), rows] + 1
            errors = _errors_by_value(
                cross_counts(codes, labels, ones, (len(column.levels) + 1, size))
            )
        else:
            values = np.nan_to_num(table.numbers[feature, rows], nan=-np.inf, neginf=-np.inf)
            # Stored class by class, since NumPy is slow along a short last axis.
            counts = np.asfortranarray(counts_by_value(values, labels, ones, size)[1])
            errors = min(_errors_by_value(counts), _errors_by_bands(counts))
        if errors <= allowed:
            giveaways.append(column.name)
    if giveaways:
        message = gettext(
            "{columns} alone gives the class away. If it would not be known when you"
            " predict, the scores are too good: leave it out with --ignore."
        )
        notice = Notice("giveaway-column", message.format(columns=quoted(giveaways)))
        yield with_doubt(notice, Doubt("giveaway", tuple(giveaways)))


def _suspects(table: Table, rows: Longs, allowed: float) -> Iterable[int]:
    """The features that could make so few errors. Of a wide table, most are cleared together.

    With the rows in order of value, each error changes the class at most twice.
    """
    if len(table.schema.features) < max(LEAST_COLUMNS_TOGETHER, len(rows) / 4):
        return range(len(table.schema.features))
    values = np.vstack([table.numbers.take(rows, axis=1), table.codes.take(rows, axis=1)])
    labels, suspected = table.labels[rows], []
    for sweep in sweeps(np.nan_to_num(values, copy=False, nan=-np.inf, neginf=-np.inf), 1):
        changes = np.diff(labels[sweep.rows], axis=1) != 0
        ties = sweep.values[:, 1:] == sweep.values[:, :-1]
        by_bands = changes.sum(axis=1) < 2 * allowed + table.n_classes
        seen_once = (~ties[:, 1:] & ~ties[:, :-1]).sum(axis=1)
        suspected.append(by_bands | ((changes & ties).sum(axis=1) / 2 + seen_once <= allowed))
    return map(int, np.flatnonzero(np.concatenate(suspected)))


def _errors_by_value(counts: Floats) -> float:
    """Of giving each value its commonest class. A value seen once proves nothing."""
    sizes = counts.sum(axis=1)
    return float((sizes - counts.max(axis=1)).sum() + (sizes == 1).sum())


def _errors_by_bands(counts: Floats) -> float:
    """Of giving each class one band of the values, in the order of the classes' mean ranks."""
    order = np.argsort(np.arange(len(counts)) @ counts / np.maximum(counts.sum(axis=0), 1))
    right = np.zeros(len(counts) + 1)
    for label in order:
        running = np.append(0, np.cumsum(counts[:, label]))
        right = running + np.maximum.accumulate(right - running)
    return float(counts.sum() - right[-1])


def rare_class_notices(class_weights: Floats, classes: tuple[str, ...]) -> list[Notice]:
    if class_weights.max() < (1 - RARE) * class_weights.sum() - 1e-9:
        return []
    share = class_weights.max() / class_weights.sum()
    common = classes[class_weights.argmax()]
    message = gettext(
        "Always answering {label!r} is {share:.1%} accurate, so accuracy flatters. Look at the"
        " rare class's recall, give costs, or use balanced_accuracy or f1."
    ).format(label=common, share=share)
    return [Notice("rare-class", message)]


def duplicate_share(table: Table, tested: slice) -> float:
    """The share of the `tested` rows that have a copy, class and all, in an earlier row.

    Rows that were written out from counts are separate cases, however alike.
    """
    if table.is_counted:
        return 0.0
    hashes = row_hashes(table, table.labels)
    if tested.start:
        return float(np.isin(hashes[tested], hashes[: tested.start]).mean())
    return float((np.diff(np.sort(hashes)) == 0).sum() / table.n_rows)
