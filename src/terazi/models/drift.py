"""Noticing that rows to predict look unlike the training rows."""

from dataclasses import dataclass

import numpy as np

from terazi.compute.arrays import Floats, shares, totals
from terazi.data.bands import band_codes
from terazi.data.schema import Schema
from terazi.data.table import Table
from terazi.learners.validation import distributions, length, require, shaped
from terazi.messages.errors import Notice
from terazi.messages.wording import quoted

QUANTILES = (0.01, 0.25, 0.5, 0.75, 0.99)
MOVED = 0.3


@dataclass(frozen=True, eq=False)
class Profile:
    """Each feature's training shares: of blanks, then of its levels or its bands at `cuts`."""

    cuts: list[Floats]
    shares: list[Floats]

    @classmethod
    def of(cls, table: Table) -> "Profile":
        known = [line[~np.isnan(line)] for line in table.numbers]
        cuts = [np.quantile(each, QUANTILES) if len(each) else np.empty(0) for each in known]
        for each in cuts:
            each[:1] = np.nextafter(each[:1], -np.inf)  # so that the least value is not "below"
        return cls(cuts, [shares(each) for each in cls(cuts, []).tally(table)])

    def tally(self, table: Table) -> list[Floats]:
        banded = [
            band_codes(line, cuts) for line, cuts in zip(table.numbers, self.cuts, strict=True)
        ]
        return [
            totals(codes + 1, None, size)
            for codes, size in zip([*banded, *table.codes], self._sizes(table.schema), strict=True)
        ]

    def _sizes(self, schema: Schema) -> list[int]:
        return [
            *(len(each) + 2 for each in self.cuts),
            *(count + 1 for count in schema.level_counts),
        ]

    def notices(self, schema: Schema, tally: list[Floats]) -> list[Notice]:
        """Where more of the rows have moved than their number can explain."""
        moved = []
        for column, before, counts in zip(schema.features, self.shares, tally, strict=False):
            chance = np.sqrt(before * (1 - before) / max(counts.sum(), 1)).sum()
            if counts.sum() > 2 and np.abs(shares(counts) - before).sum() / 2 > MOVED + chance:
                moved.append(column.name)
        message = (
            f"These rows differ much from the training rows in {quoted(moved)}. Check the units,"
            " spellings and blanks; if they are right, train on rows like these."
        )
        return [Notice("unlike-training", message)] if moved else []

    def check(self, schema: Schema) -> None:
        require(
            (len(self.cuts), len(self.shares)) == (len(schema.numeric), len(schema.features)),
            "a profile is missing",
        )
        for cuts in self.cuts:
            shaped(cuts, length(cuts))
        for each, size in zip(self.shares, self._sizes(schema), strict=True):
            distributions(each, size)
