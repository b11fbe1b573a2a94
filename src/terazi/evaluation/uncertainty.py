"""How far a held-out score, or a difference of two, may be from the truth.

Rounds share training rows, so their scores are not independent, and testing a row again is no new
evidence. Nadeau and Bengio's correction is therefore applied to the number of different rows
tested, not to the number of rounds: variance = σ² (1/tested + 1/trained).
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from terazi.compute.arrays import Bools, Floats, Longs, totals
from terazi.data.resampling.splits import Splits, units_of
from terazi.data.table import Table
from terazi.metrics.significance import critical_value, wilson

CONFIDENCE = 0.95


@dataclass(frozen=True)
class StandardError:
    """A standard error, its degrees of freedom, and the independent rows that it is worth."""

    size: float
    df: float
    rows: float

    def interval(
        self, value: float, bounds: tuple[float, float], centre: float | None = None
    ) -> tuple[float, float]:
        """Wilson's, over the rows that would give this error; on a log scale if there is no top.

        With no bottom, as for a user's own metric, it is Student's.

        A `centre` is a corrected estimate, which rests on as many rows as `value` does.
        """
        (low, high), critical = bounds, critical_value(CONFIDENCE, self.df)
        centre = value if centre is None else centre
        if math.isnan(value + self.size + critical):
            return math.nan, math.nan
        if high == low:
            return low, high
        if math.isinf(low):
            return centre - critical * self.size, min(
                centre + critical * self.size, max(high, centre)
            )
        if math.isinf(high):
            floor = critical**2 / self.rows
            factor = math.exp(min(critical * self.size / value, 10)) if value > 0 else 1
            return centre / factor, max(centre * factor, floor)
        share, middle = (min(max((each - low) / (high - low), 0), 1) for each in (value, centre))
        spread = share * (1 - share) * (high - low) ** 2
        worth = spread / self.size**2 if min(spread, self.size) > 1e-12 else self.rows
        below, above = wilson(middle, worth, critical)
        return min(low + below * (high - low), centre), max(low + above * (high - low), centre)


@dataclass(frozen=True, eq=False)
class InfluenceSums:
    """All that a standard error needs. Those of a difference are the difference of two."""

    by_unit: Floats
    by_round: Floats

    def __sub__(self, other: "InfluenceSums") -> "InfluenceSums":
        return InfluenceSums(self.by_unit - other.by_unit, self.by_round - other.by_round)


def _defined(influence: Floats) -> Floats:
    return influence if np.isfinite(influence.sum()) else np.nan_to_num(influence)


@dataclass(frozen=True, eq=False)
class Design:
    """How the held-out entries depend on one another. A unit is a row, or a group of rows.

    With `copies`, each entry of a plain test stands for so many identical units. Rounds that are
    not `sound` give no standard error.
    """

    units: Longs
    n_units: int
    rounds: Longs
    round_shares: Floats
    repeats: float
    inflation: float
    grouped: bool
    copies: Floats | None = None
    sound: bool = True

    @classmethod
    def of(cls, table: Table, splits: Splits) -> "Design":
        units, weights = units_of(table, splits.test_rows), table.weights[splits.test_rows]
        tested = np.count_nonzero(np.bincount(splits.test_rows))
        inflation = 1.0  # one round judges one fitted model, whose training rows are given
        if len(splits) > 1:
            inflation += tested / splits.mean_training_size()
        round_shares = np.bincount(splits.rounds, weights) / weights.sum()
        rounds, grouped = splits.rounds.astype(np.int64), table.groups is not None
        repeats = len(units) / tested
        return cls(units, int(units.max()) + 1, rounds, round_shares, repeats, inflation, grouped)

    @classmethod
    def plain(cls, n_entries: int, copies: Floats | None = None) -> "Design":
        units = np.arange(n_entries)
        n_units = n_entries if copies is None else int(copies.sum())
        return cls(units, n_units, units * 0, np.ones(1), 1.0, 1.0, grouped=False, copies=copies)

    def part(self, which: Bools, weights: Floats) -> "Design":
        """Of some of the entries, which have these `weights`."""
        units, rounds = (
            np.unique(each[which], return_inverse=True)[1] for each in (self.units, self.rounds)
        )
        round_shares = np.bincount(rounds, weights) / weights.sum()
        n_units = int(units.max()) + 1
        return replace(self, units=units, n_units=n_units, rounds=rounds, round_shares=round_shares)

    @property
    def is_plain_test(self) -> bool:
        """Whether one model was tested once on each of some independent rows."""
        return len(self.round_shares) == 1 and not self.grouped

    def by_unit(self, influence: Floats) -> Floats:
        return totals(self.units, influence)

    def _by_unit_in_any_order(self, influence: Floats) -> Floats:
        if self.copies is not None:  # n copies share the influence, so their squares sum to 1/n
            return np.asarray(influence / np.sqrt(self.copies))
        return influence if self._has_one_entry_a_unit else self.by_unit(influence)

    @cached_property
    def _has_one_entry_a_unit(self) -> bool:
        return bool(np.bincount(self.units).max() == 1)

    def sums(self, influence: Floats) -> InfluenceSums:
        return InfluenceSums(self._by_unit_in_any_order(influence), totals(self.rounds, influence))

    def covariance(self, influences: Sequence[Floats]) -> Floats:
        """Of the scores that have these influences, from the spread between units."""
        by_unit = np.array([self._by_unit_in_any_order(_defined(each)) for each in influences])
        return np.asarray(np.einsum("au,bu->ab", by_unit, by_unit) * self.inflation)

    def error(self, sums: InfluenceSums, rows_a_term: int) -> StandardError:
        """From the spread between units, or between rounds where an unsteady learner adds to it."""
        variance, rows = float(np.einsum("u,u->", sums.by_unit, sums.by_unit)), self.n_units
        if not self.sound:
            return StandardError(math.nan, math.nan, rows)
        if self.is_plain_test:
            return StandardError(math.sqrt(variance), math.inf, rows)
        if rows < 2:
            return StandardError(math.nan, math.nan, rows)
        variance, df = variance * rows / (rows - 1), float(rows - 1)
        if (n_rounds := len(self.round_shares)) > 1:
            deviations = sums.by_round / rows_a_term
            between = np.sum(deviations**2 / self.round_shares) * self.repeats / (n_rounds - 1)
            if (excess := float(between) - variance) > 1e-24:
                df = between**2 / (variance**2 / df + excess**2 / (n_rounds - 1))  # Satterthwaite
                variance, df = float(between), min(float(df), rows - 1)
        return StandardError(math.sqrt(variance * self.inflation), df, rows / self.inflation)
