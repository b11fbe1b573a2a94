"""How many observations a table's rows and their weights stand for."""

from dataclasses import replace

import numpy as np

from terazi.compute.arrays import Array, Floats, Ints, Longs, totals
from terazi.data.table import Table

LEAST_MEAN_WEIGHT = 0.99
"""Just under 1, since weights that were scaled to average 1 are often rounded afterwards."""
FEW_COPIES = 1.5
FEW_OBSERVATIONS = 50
LEAST_MIXED_SHARE = 0.1
LEAST_SINGLE_SHARE = 0.25


def with_light_weights_scaled(table: Table) -> Table:
    """Weights that average under 1 cannot be counts of rows, so only their ratios are kept.

    Left as they are, a whole table could weigh less than the smallest leaf of a tree.
    """
    mean = table.weights.mean()
    return table if mean >= LEAST_MEAN_WEIGHT else replace(table, weights=table.weights / mean)


def evidence_weights(table: Table) -> Floats:
    """The weights, scaled for judging whether a pattern in the rows is more than chance.

    A row that is repeated 10,000 times, by its weight or in copies, is still one observation.
    Separate observations betray themselves: the same cells come with several classes, or many
    rows come only once. Without either sign, the weights are scaled down to add up to the number
    of distinct rows.
    """
    weights, total = table.weights, table.weights.sum()
    hashes = row_hashes(table)
    observations = max(1 + int(np.count_nonzero(np.diff(np.sort(hashes)))), FEW_OBSERVATIONS)
    if total < FEW_COPIES * observations:
        return weights
    _, first_row, pattern = np.unique(hashes, return_index=True, return_inverse=True)
    if np.mean(totals(pattern, weights) <= 1) >= LEAST_SINGLE_SHARE:
        return weights
    differs = table.labels != table.labels[first_row][pattern]
    is_mixed = totals(pattern, 1.0 * differs) > 0
    if weights[is_mixed[pattern]].sum() >= LEAST_MIXED_SHARE * total:
        return weights
    return np.asarray(weights * (observations / total))


def row_hashes(table: Table, *more_columns: Array) -> Array:
    """A number for each row, equal where the cells are equal. The class is not among them."""
    texts = (bag.cells.hash().to_numpy() >> 12 for bag in table.texts)
    hashes = np.zeros(table.n_rows, dtype=np.uint64)
    lines = (*more_columns, *table.numbers, *table.codes, *texts)
    odds = np.random.default_rng(0).integers(2**63, size=len(lines), dtype=np.uint64) | np.uint64(1)
    half = np.uint64(32)
    for line, odd in zip(lines, odds, strict=True):
        hashes ^= line.astype(np.float64, copy=False).view(np.uint64)
        # A small whole number has only high bits, which a product alone would push out.
        hashes ^= hashes >> half
        hashes *= odd
    return hashes


def distinct_rows(table: Table, rows: Ints, *more_columns: Array) -> tuple[Ints, Longs]:
    """One of each set of `rows` whose cells are equal, and for each row the place of its set.

    Counts that are written out make large sets, and a costly answer need be found only once a set.
    """
    hashes = row_hashes(table.take(rows), *(column[rows] for column in more_columns))
    _, firsts, places = np.unique(hashes, return_index=True, return_inverse=True)
    return rows[firsts], places
