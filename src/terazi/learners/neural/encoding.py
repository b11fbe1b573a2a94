"""Columns as the inputs of a unit."""

from dataclasses import dataclass

import numpy as np

from terazi.compute.arrays import Floats, Ints, offsets, ratio, totals
from terazi.data.schema import Schema
from terazi.data.table import Table
from terazi.learners.moments import known_moments
from terazi.learners.neural.quantiles import quantiles_and_spreads

FARTHEST = 1e4
TAIL = 0.05
SPREADS_TO_BOUND = 5


def columns_with_blanks(numbers: Floats) -> list[int]:
    return [int(column) for column in np.flatnonzero(np.isnan(numbers).any(axis=1))]


@dataclass(frozen=True, eq=False)
class Encoding:
    """Numbers are standardised, with a blank at the mean. Each nominal column, and each numeric one
    that had blanks in training, turns on one flag of its own: the first of them for a blank.

    With `bounds`, which is [least or greatest, column], a number beyond one counts as that bound.
    """

    means: Floats
    scales: Floats
    with_blanks: list[int]
    bounds: Floats | None = None

    @classmethod
    def fit(cls, table: Table, rows: Ints) -> "Encoding":
        numbers = table.numbers.take(rows, axis=1)
        means, deviations = known_moments(numbers, table.weights[rows])
        return cls(means, ratio(1, deviations, 0), columns_with_blanks(numbers))

    @classmethod
    def fit_bounded(cls, table: Table, rows: Ints) -> "Encoding":
        """Bounds lie far outside the bulk of a column. Its moments are taken within them."""
        numbers, weights = table.numbers.take(rows, axis=1), table.weights[rows]
        tails, spreads = quantiles_and_spreads(numbers, weights, [TAIL, 1 - TAIL])
        bounds = tails + np.outer([-SPREADS_TO_BOUND, SPREADS_TO_BOUND], spreads)
        means, deviations = known_moments(numbers.clip(*bounds[:, :, None]), weights)
        return cls(means, ratio(1, deviations, 0), columns_with_blanks(numbers), bounds)

    def flag_starts(self, schema: Schema) -> Ints:
        sizes = [*(count + 1 for count in schema.level_counts), *[2] * len(self.with_blanks)]
        return offsets(sizes).astype(np.int32)

    def numbers(self, table: Table, rows: Ints) -> Floats:
        """[row, numeric column]"""
        numbers = table.numbers.take(rows, axis=1).T
        if self.bounds is not None:
            numbers = numbers.clip(*self.bounds)
        scaled = (numbers - self.means) * self.scales
        return np.ascontiguousarray(np.where(np.isnan(scaled), 0, scaled.clip(-FARTHEST, FARTHEST)))

    def flags(self, table: Table, rows: Ints) -> Ints:
        """[row, column]: the number of the flag that is on."""
        known = ~np.isnan(table.numbers[self.with_blanks].take(rows, axis=1))
        places = np.vstack([table.codes.take(rows, axis=1) + 1, known]).T
        return np.ascontiguousarray(places + self.flag_starts(table.schema)[:-1], dtype=np.int32)

    def flag_means(self, table: Table, rows: Ints) -> Floats:
        """For each flag, the share of the rows' weight that has it on."""
        flags, weights = self.flags(table, rows), table.weights[rows]
        n_flags = int(self.flag_starts(table.schema)[-1])
        return totals(flags.ravel(), weights.repeat(flags.shape[1]), n_flags) / float(weights.sum())
