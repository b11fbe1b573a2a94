"""Noticing that rows to predict look unlike the training rows."""

from dataclasses import dataclass

import numpy as np

from terazi.compute.arrays import Floats, shares, totals
from terazi.data.bands import band_codes
from terazi.data.schema import Schema
from terazi.data.table import Table
from terazi.messages.errors import Notice
from terazi.messages.translation import gettext
from terazi.messages.wording import quoted

QUANTILES = (0.01, 0.25, 0.5, 0.75, 0.99)
MOVED = 0.3
LEAST_ROWS = 3
MOST_ROWS_COUNTED = 5000
"""Of one block. A sample of this size gives each share to within about 0.01."""


@dataclass(frozen=True, eq=False)
class Profile:
    """Each feature's training shares: of blanks, then of its levels or its bands at `cuts`."""

    cuts: list[Floats]
    shares: list[Floats]

    @classmethod
    def of(cls, table: Table) -> "Profile":
        known = [values[~np.isnan(values)] for values in table.numbers]
        cuts = [np.quantile(each, QUANTILES) if len(each) else np.empty(0) for each in known]
        for each in cuts:
            each[:1] = np.nextafter(each[:1], -np.inf)  # so that the least value is not "below"
        return cls(cuts, [shares(each) for each in cls(cuts, []).tally(table)])

    def tally(self, table: Table) -> list[Floats]:
        banded = [
            band_codes(values, cuts) for values, cuts in zip(table.numbers, self.cuts, strict=True)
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


class DriftMonitor:
    """Counts new rows by a profile's bands and levels, block after block."""

    def __init__(self, profile: Profile, schema: Schema) -> None:
        self._profile, self._schema = profile, schema
        self._n_rows = 0
        self._counts: list[Floats] = []

    def add(self, table: Table) -> None:
        if not self._n_rows and table.n_rows < LEAST_ROWS:
            return
        self._n_rows += table.n_rows
        scale = max(table.n_rows / MOST_ROWS_COUNTED, 1)
        if scale > 1:
            rows = np.random.default_rng(0).choice(table.all_rows, MOST_ROWS_COUNTED, replace=False)
            table = table.take(np.sort(rows))
        counts = [scale * each for each in self._profile.tally(table)]
        self._counts = list(map(np.add, self._counts, counts)) if self._counts else counts

    def notices(self) -> list[Notice]:
        """Where more of the rows have moved than their number can explain."""
        moved = []
        columns = zip(self._schema.features, self._profile.shares, self._counts, strict=False)
        for column, before, counts in columns:
            noise = np.sqrt(before * (1 - before) / self._n_rows).sum()
            if np.abs(counts / self._n_rows - before).sum() / 2 > MOVED + noise:
                moved.append(column.name)
        message = gettext(
            "These rows differ much from the training rows in {columns}. Check the units,"
            " spellings and blanks; if they are right, train on rows like these."
        )
        return [Notice("unlike-training", message.format(columns=quoted(moved)))] if moved else []
