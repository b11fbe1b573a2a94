"""A summary of the training rows, and noticing that rows to predict look unlike them."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace

import numpy as np

from terazi.compute.arrays import Floats, shares, totals
from terazi.data.bands import band_codes
from terazi.data.schema import Column, Schema
from terazi.data.table import Table
from terazi.data.words import Bag
from terazi.messages.errors import Notice
from terazi.messages.translation import gettext
from terazi.messages.wording import quoted
from terazi.models.value_range import ValueRange

QUANTILES = (0.01, 0.25, 0.5, 0.75, 0.99)
MOVED = 0.3
LEAST_ROWS = 3
MOST_ROWS_COUNTED = 5000
"""Of one block. A sample of this size gives each share to within about 0.01."""


@dataclass(frozen=True, eq=False)
class Profile:
    """Each feature's training shares: of blanks, then of its levels or its bands at `cuts`.

    `ranges` go with `cuts`. `text_cuts` and `text_shares` are of each text's number of words. A
    model of release 1.0 has none of these three. `group_size` is the mean rows of a group.
    `prior_shares` are `shares` and then `text_shares` at a prior's shares of classes, if any.
    """

    cuts: list[Floats]
    shares: list[Floats]
    ranges: list[ValueRange | None] = field(default_factory=list)
    text_cuts: list[Floats] = field(default_factory=list)
    text_shares: list[Floats] = field(default_factory=list)
    group_size: float = 1.0
    prior_shares: list[Floats] = field(default_factory=list)

    @classmethod
    def of(cls, table: Table, prior_ratios: Floats | None = None) -> "Profile":
        known = [values[~np.isnan(values)] for values in table.numbers]
        lengths = [each[~np.isnan(each)] for each in map(_word_counts, table.texts)]
        n_groups = table.n_rows if table.groups is None else len(np.unique(table.groups))
        bands = cls(
            cuts=[_cuts(values) for values in known],
            shares=[],
            ranges=[
                ValueRange.of(values, whole=column.kind == "date")
                for column, values in zip(table.schema.numeric, known, strict=True)
            ],
            text_cuts=[_cuts(values) for values in lengths],
            group_size=table.n_rows / n_groups if n_groups else 1.0,
        )
        own = [shares(each) for each in bands.tally_all(table)]
        n_features = len(table.schema.features)
        profile = replace(bands, shares=own[:n_features], text_shares=own[n_features:])
        if prior_ratios is None:
            return profile
        in_use = bands.tally_all(table, prior_ratios[table.labels])
        return replace(profile, prior_shares=[shares(each) for each in in_use])

    def tally(self, table: Table, factors: Floats | None = None) -> list[Floats]:
        """The rows in each of the parts that `shares` are of, each counted `factors` times."""
        weights = _multiples(table, factors)
        levels = zip(table.codes, table.schema.level_counts, strict=True)
        return [
            *_band_counts(table.numbers, self.cuts, weights),
            *(totals(codes + 1, weights, count + 1) for codes, count in levels),
        ]

    def tally_all(self, table: Table, factors: Floats | None = None) -> list[Floats]:
        """Of the features, and then of the texts."""
        lengths = map(_word_counts, table.texts if self.text_cuts else ())
        of_texts = _band_counts(lengths, self.text_cuts, _multiples(table, factors))
        return [*self.tally(table, factors), *of_texts]

    def value_ranges(self, schema: Schema) -> list[ValueRange | None]:
        """Without `ranges`, from the 1st to the 99th percentile."""
        return self.ranges or list(map(_range_of_cuts, schema.numeric, self.cuts))


def _range_of_cuts(column: Column, cuts: Floats) -> ValueRange | None:
    """Quartiles of whole numbers are whole, or lie a quarter or a half from a whole number."""
    if not len(cuts):
        return None
    least, greatest = float(np.nextafter(cuts[0], np.inf)), float(cuts[-1])
    seems_whole = greatest - least >= 1 and not (cuts[1:-1] % 0.25).any()
    return ValueRange.between(least, greatest, whole=column.kind == "date" or seems_whole)


def _cuts(values: Floats) -> Floats:
    cuts = np.quantile(values, QUANTILES) if len(values) else np.empty(0)
    cuts[:1] = np.nextafter(cuts[:1], -np.inf)  # so that the least value is not "below"
    return cuts


def _word_counts(bag: Bag) -> Floats:
    """Blank for a cell without words."""
    counts = np.asarray(bag.counts.sum(axis=1), dtype=np.float64)
    return np.where(counts > 0, counts, np.nan)


def _multiples(table: Table, factors: Floats | None) -> Floats | None:
    """A bundle of counted rows stands for them all. A relative weight adds no rows."""
    if not table.is_counted:
        return factors
    return table.weights if factors is None else table.weights * factors


def _band_counts(
    columns: Iterable[Floats], cuts: list[Floats], weights: Floats | None
) -> list[Floats]:
    return [
        totals(band_codes(values, own) + 1, weights, len(own) + 2)
        for values, own in zip(columns, cuts, strict=True)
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
