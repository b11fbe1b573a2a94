"""Columns as the inputs of a multilayer network."""

from dataclasses import dataclass

import numpy as np

from terazi.compute.arrays import MISSING, Floats, Ints, Longs, offsets, ratio
from terazi.data.schema import Schema
from terazi.data.table import Table
from terazi.learners.neural.backpropagation import Inputs
from terazi.learners.neural.encoding import Encoding, columns_with_blanks
from terazi.learners.neural.quantiles import SortedColumn, quantiles_and_spreads
from terazi.learners.neural.ramps import Ramps

SOFT_LIMIT = 3
MOST_RAMPS_A_COLUMN = 12
MOST_RAMPS = 240
MOST_RAMP_CELLS = 5 * 10**7
LEAST_ROWS_FOR_A_FLAG = 5
MOST_FLAGS_A_COLUMN = 32


@dataclass(frozen=True, eq=False)
class NetworkEncoding:
    """The numbers of `basic`, then the `ramps`, then flags.

    With `clips_smoothly`, a scaled number z becomes z / √(1 + (z / SOFT_LIMIT)²). With
    `common_codes`, only those of each nominal column have flags of their own, in that order, after
    one that all its other values share.
    """

    basic: Encoding
    clips_smoothly: bool
    ramps: Ramps
    common_codes: list[list[int]] | None

    @classmethod
    def fit_plain(cls, table: Table, rows: Ints) -> "NetworkEncoding":
        return cls(Encoding.fit_bounded(table, rows), False, Ramps.fit([], 0), None)

    @classmethod
    def fit_rich(cls, table: Table, rows: Ints) -> "NetworkEncoding":
        """Numbers are scaled by their medians and quartiles."""
        numbers, weights = table.numbers.take(rows, axis=1), table.weights[rows]
        (medians,), spreads = quantiles_and_spreads(numbers, weights, [0.5])
        basic = Encoding(medians, ratio(1, spreads, 0), columns_with_blanks(numbers))
        n_ramps = min(MOST_RAMPS, MOST_RAMP_CELLS // len(rows))
        per_column = min(MOST_RAMPS_A_COLUMN, n_ramps // max(len(numbers), 1))
        columns = [SortedColumn.of(values, weights) for values in numbers] if per_column else []
        ramps = Ramps.fit(columns, per_column)
        return cls(basic, True, ramps, [_common(codes[rows]) for codes in table.codes])

    @property
    def n_numbers(self) -> int:
        return len(self.basic.means) + len(self.ramps)

    def flag_counts(self, schema: Schema) -> list[int]:
        """For each nominal column, and then each numeric one that had blanks."""
        own = schema.level_counts if self.common_codes is None else map(len, self.common_codes)
        return [*(int(count) + 1 for count in own), *[2] * len(self.basic.with_blanks)]

    def sources(self, schema: Schema) -> Longs:
        """The feature that each number, and then each flag, is made from."""
        n_numeric = len(schema.numeric)
        flagged = np.array([*range(n_numeric, len(schema.features)), *self.basic.with_blanks], int)
        flags = flagged.repeat(self.flag_counts(schema))
        return np.concatenate([np.arange(n_numeric), self.ramps.columns, flags])

    def inputs(self, table: Table, rows: Ints) -> Inputs:
        weights = table.weights[rows]
        numbers = np.empty((len(rows), self.n_numbers), dtype=np.float32)
        numbers[:, : len(table.numbers)] = self._scaled(table, rows)
        numbers[:, len(table.numbers) :] = self.ramps.values(table.numbers.take(rows, axis=1)).T
        labels = table.labels[rows].clip(0)
        return Inputs(numbers, self._flags(table, rows), labels, weights / weights.mean())

    def _scaled(self, table: Table, rows: Ints) -> Floats:
        scaled = self.basic.numbers(table, rows)
        return scaled / np.sqrt(1 + (scaled / SOFT_LIMIT) ** 2) if self.clips_smoothly else scaled

    def _flags(self, table: Table, rows: Ints) -> Ints:
        """[row, column]: the number of the flag that is on."""
        flags, schema = self.basic.flags(table, rows), table.schema
        if self.common_codes is None:
            return flags
        # Renumber the basic flags, of which each level has one.
        old_starts, new_starts = self.basic.flag_starts(schema), offsets(self.flag_counts(schema))
        renumbered = new_starts[:-1].repeat(np.diff(old_starts)).astype(np.int32)
        own_codes = [*self.common_codes, *[[0]] * len(self.basic.with_blanks)]
        for start, codes in zip(old_starts[:-1], own_codes, strict=True):
            renumbered[start - MISSING + np.array(codes, int)] += np.arange(1, len(codes) + 1)
        return renumbered[flags]


def _common(codes: Ints) -> list[int]:
    counts = np.bincount(codes - MISSING)
    commonest = np.argsort(-counts, kind="stable")[:MOST_FLAGS_A_COLUMN]
    return sorted(
        int(each) + MISSING for each in commonest if counts[each] >= LEAST_ROWS_FOR_A_FLAG
    )
