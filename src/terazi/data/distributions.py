"""How one column's values are spread, class by class, in few enough numbers for a small picture."""

from dataclasses import dataclass

import numpy as np

from terazi.compute.arrays import Array, Floats
from terazi.data.schema import Column
from terazi.data.table import Table
from terazi.data.words import Bag

MOST_BINS = 24
MOST_LEVELS = 5
MOST_ORDERED_LEVELS = 12


@dataclass(frozen=True, eq=False)
class Distribution:
    """`weights` is [bar, class].

    The bars are either named by `labels`, with `n_others` left off, or span `ends` evenly.
    """

    weights: Floats
    labels: tuple[str, ...] = ()
    n_others: int = 0
    ends: tuple[float, float] | None = None


def distribution(table: Table, column: Column, values: Array | Bag) -> Distribution | None:
    """`values` are the column's in `table.by_name()`. None if all are blank."""
    if isinstance(values, Bag):
        by_class = np.zeros((table.n_rows, table.n_classes))
        by_class[table.all_rows, table.labels] = table.weights
        return _commonest((values.counts > 0).T @ by_class, values.words)
    known = values >= 0 if column.has_levels else ~np.isnan(values)
    if not known.any():
        return None

    def weights_of(bars: Array, n_bars: int) -> Floats:
        weights = np.zeros((n_bars, table.n_classes))
        np.add.at(weights, (bars.astype(int), table.labels[known]), table.weights[known])
        return weights

    values = values[known]
    if column.kind == "nominal":
        return _commonest(weights_of(values, len(column.levels)), list(column.levels))
    if column.kind == "ordinal" and len(column.levels) <= MOST_ORDERED_LEVELS:
        return Distribution(weights_of(values, len(column.levels)), column.levels)
    low, high = float(values.min()), float(values.max())
    return Distribution(weights_of(*_bins(values, low, high)), ends=(low, high))


def _bins(values: Floats, low: float, high: float) -> tuple[Array, int]:
    """Each value's bin, and their number. Whole numbers get bins of a whole width, with no gaps."""
    if low == high:
        return values * 0, 1
    if not (values % 1).any():
        bins = (values - low) // np.ceil((high - low + 1) / MOST_BINS)
        return bins, int(bins.max()) + 1
    return np.minimum((values - low) / (high - low) * MOST_BINS, MOST_BINS - 1), MOST_BINS


def _commonest(weights: Floats, names: list[str]) -> Distribution | None:
    sizes = weights.sum(axis=1)
    order = np.argsort(-sizes, kind="stable")[: np.count_nonzero(sizes)]
    shown = order[:MOST_LEVELS]
    labels = tuple(names[place] for place in shown)
    return Distribution(weights[shown], labels, len(order) - len(shown)) if labels else None
