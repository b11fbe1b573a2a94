"""Which columns move a model's probabilities over a table, and which way."""

from dataclasses import dataclass

import numpy as np
import polars as pl

from terazi.compute.arrays import MISSING, Array, Floats, Ints, ratio, totals
from terazi.data.bands import band_codes
from terazi.data.schema import Column
from terazi.data.table import Table
from terazi.data.words import Bag
from terazi.reasons.contributions import Explainer
from terazi.reasons.one_row import NEGLIGIBLE, Breakdown, spelled_number

MOST_ROWS = 500
FEWEST_ROWS = 50
MOST_CELLS = 10_000
LEAST_GROUP = 10
"""A typical row is made of at least so many, so that it gives none of them away."""
LEAST_SHARE = 0.02
MOST_INFLUENCES = 1000


@dataclass(frozen=True)
class Values:
    """Some of a column's values: a `level`, or those above `low` and up to `high`, or blanks."""

    level: str | None = None
    low: str | None = None
    high: str | None = None


@dataclass(frozen=True)
class Influence:
    """`size` is the mean probability that the column moves in a row.

    `raising` and `lowering` are the values that do most for the class `label`, and against it.
    """

    column: str
    size: float
    label: str
    raising: Values | None
    lowering: Values | None


@dataclass(frozen=True)
class Overview:
    """`influences` come greatest first, and were measured on `n_rows` rows. Of very many columns,
    only the greatest are there."""

    n_rows: int
    influences: list[Influence]
    examples: list[Breakdown]
    why_empty: str = ""

    @classmethod
    def of(cls, explainer: Explainer, table: Table, focus: int) -> "Overview":
        """With more than two classes, a column is told by the class that it moves most."""
        count = int(np.clip(MOST_CELLS // max(len(table.schema.used), 1), FEWEST_ROWS, MOST_ROWS))
        table = table.take(np.sort(np.random.default_rng(0).permutation(table.all_rows)[:count]))
        parts = np.concatenate([block for _, block in explainer.blocks(table)])
        sizes, influences = np.average(np.abs(parts), axis=0, weights=table.weights), []
        encoded = table.by_name()
        greatest = np.argsort(-sizes.sum(axis=1), kind="stable")[:MOST_INFLUENCES]
        for place in np.sort(greatest).tolist():
            column = table.schema.used[place]
            label = focus if table.n_classes == 2 else int(sizes[place].argmax())
            # What one class gains the others lose, so the sum counts each move twice.
            if (size := float(sizes[place].sum() / 2)) > NEGLIGIBLE:
                ends = _directions(
                    column, encoded[column.name], parts[:, place, label], table.weights
                )
                influences.append(Influence(column.name, size, table.schema.classes[label], *ends))
        influences.sort(key=lambda each: -each.size)
        scores = parts[:, :, focus].sum(axis=1)
        examples = _examples(explainer, table, scores, focus) if influences else []
        return cls(table.n_rows, influences, examples)


def _directions(
    column: Column, values: Array, parts: Floats, row_weights: Floats
) -> tuple[Values | None, Values | None]:
    """The values that add most to a row, and those that take most away. Rare ones are left out."""
    if column.kind == "text":
        return None, None
    codes, groups = grouped(column, values)
    parts = parts - np.average(parts, weights=row_weights)
    weights = totals(codes - MISSING, row_weights, len(groups))
    means = ratio(totals(codes - MISSING, row_weights * parts, len(groups)), weights, 0)
    means[weights < LEAST_SHARE * weights.sum()] = 0
    return (
        groups[means.argmax()] if means.max() > NEGLIGIBLE else None,
        groups[means.argmin()] if means.min() < -NEGLIGIBLE else None,
    )


def grouped(column: Column, values: Array) -> tuple[Ints, list[Values]]:
    """Each row's level or quarter, and the values of each, after those of the blanks."""
    if column.has_levels:
        codes = np.nan_to_num(values, nan=MISSING).astype(np.int32)
        return codes, [Values(), *map(Values, column.levels)]
    known = values[~np.isnan(values)]
    if not len(known):
        return band_codes(values, known), [Values()]
    quartiles = np.quantile(known, [0, 0.25, 0.5, 0.75], method="lower")
    cuts = np.unique(_rounded(column, quartiles[1:]))
    if not len(cuts := cuts[cuts < known.max()]):  # most rows have the greatest value
        cuts = _rounded(column, np.array([known[known < known.max()].max(initial=quartiles[0])]))
    ends = [spelled_number(column, cut) for cut in cuts]
    bands = zip([None, *ends], [*ends, None], strict=True)
    return band_codes(values, cuts), [Values(), *(Values(None, *band) for band in bands)]


def _rounded(column: Column, values: Floats) -> Floats:
    """To whole days or minutes, or to three digits but never beyond the units."""
    if column.kind == "date":
        return np.floor(values)
    if column.is_clock:
        return np.round(values * 60) * 60 / 3600
    return np.array([round(each) if abs(each) >= 100 else float(f"{each:.3g}") for each in values])


def _examples(explainer: Explainer, table: Table, scores: Floats, focus: int) -> list[Breakdown]:
    """A row made from the fifth of the rows that score highest, and one from the lowest.

    A rarer class takes only as many rows as it has, or other classes' values would outvote its own.
    """
    fifth, order = max(table.n_rows // 5, LEAST_GROUP), table.all_rows[np.argsort(scores)]
    if table.n_rows < 2 * fifth or not table.schema.features:
        return []
    n_own = int(np.count_nonzero(table.labels == focus))
    n_high, n_low = np.clip([n_own, table.n_rows - n_own], LEAST_GROUP, fifth)
    high, low = (
        Breakdown.of(explainer, _typical_row(table.take(rows)), focus)
        for rows in (order[-n_high:], order[:n_low])
    )
    # Unlike rows can make one that is like none of them, and that would belie its title.
    return [high, low] if high.total > high.base > low.total else []


def _typical_row(table: Table) -> Table:
    """Each column's median or commonest level, and no text."""
    schema, columns = table.schema, table.by_name()
    for column in schema.numeric:
        known = columns[column.name][~np.isnan(columns[column.name])]
        is_mostly_known = 2 * len(known) >= table.n_rows
        middle = np.quantile(known, [0.5], method="lower") if is_mostly_known else None
        columns[column.name] = [np.nan] if middle is None else _rounded(column, middle)
    for column in schema.nominal:
        columns[column.name] = [np.bincount(columns[column.name] - MISSING).argmax() + MISSING]
    for column in schema.texts:
        columns[column.name] = Bag.of(pl.Series([""]))
    return table.take(table.all_rows[:1]).rebuilt(schema, columns)
