"""Finding values so far from the rest of their column that they flatten it, as a typo does."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from terazi.compute.arrays import Floats
from terazi.data.schema import Column
from terazi.data.table import Table
from terazi.messages.document import exact
from terazi.messages.doubts import Doubt, with_doubt
from terazi.messages.errors import Notice
from terazi.messages.translation import gettext, ngettext
from terazi.messages.wording import quote, quoted, sentences

LEAST_GAP = 10
"""The empty stretch before an outlier, as a multiple of the range of the other values."""
LEAST_DISTINCT_VALUES = 10
MOST_SHARE_OF_ROWS = 0.25
SAMPLE_ROWS = 2000
MOST_COLUMNS_DETAILED = 3


@dataclass(frozen=True)
class Outliers:
    """`count` rows lie outside `low` to `high`, the range of the others."""

    column: Column
    count: int
    farthest: float
    low: float
    high: float

    @property
    def gap(self) -> float:
        return max(self.farthest - self.high, self.low - self.farthest) / (self.high - self.low)


def outlier_notices(table: Table) -> Iterator[Notice]:
    columns = zip(table.schema.numeric, table.numbers, strict=True)
    found = filter(None, (_outliers(each, values) for each, values in columns if not each.levels))
    worst_first = sorted(found, key=lambda outliers: -outliers.gap)
    for outliers in worst_first[:MOST_COLUMNS_DETAILED]:
        yield _notice(outliers)
    if others := [each.column.name for each in worst_first[MOST_COLUMNS_DETAILED:]]:
        message = gettext("There are also values far from the rest in {columns}.")
        yield Notice("outlier", message.format(columns=quoted(others)))


def _notice(outliers: Outliers) -> Notice:
    value, low, high = _spelled(outliers)
    finding = ngettext(
        "{column} has {count:,} value, {value}, far from the others, which lie from {low} to"
        " {high}.",
        "{column} has {count:,} values, such as {value}, far from the others, which lie from"
        " {low} to {high}.",
        outliers.count,
    ).format(
        column=quote(outliers.column.name),
        count=outliers.count,
        value=value,
        low=low,
        high=high,
    )
    remedy = gettext(
        "Such a value can hide the column from nb and knn. Correct it if it is a mistake, or give"
        " it to --missing if it stands for a blank."
    )
    # Only a whole number is sure to match its cells, however they were written.
    column = outliers.column
    is_plain = column.kind == "numeric" and not (column.is_clock or column.percent)
    mark = exact(outliers.farthest) if is_plain and outliers.farthest.is_integer() else ""
    doubt = Doubt("outlier", (column.name,), mark, finding=finding)
    return with_doubt(Notice("outlier", sentences(finding, remedy)), doubt)


def _spelled(outliers: Outliers) -> list[str]:
    """The farthest value and the others' ends, to four digits of the others' range."""
    column, farthest, ends = outliers.column, outliers.farthest, [outliers.low, outliers.high]
    if column.kind == "numeric" and not column.is_clock:
        decimals = max(3 - math.floor(math.log10(outliers.high - outliers.low)), 0)
        ends = [round(end, decimals) + 0.0 for end in ends]
        farthest = round(farthest, max(decimals, 4))  # so that a mark such as -999.999 stays whole
    return [column.spell(value) for value in (farthest, *ends)]


def _outliers(column: Column, values: Floats) -> Outliers | None:
    """A long tail climbs by steps. An outlier lies beyond one jump that dwarfs all before it."""
    if not _may_have_outliers(values):
        return None
    distinct = _distinct(values)
    if len(distinct) < LEAST_DISTINCT_VALUES:
        return None
    low, high = -_last_before_jump(-distinct[::-1]), _last_before_jump(distinct)
    far = values[(values < low) | (values > high)]
    if not 0 < len(far) <= MOST_SHARE_OF_ROWS * len(values):
        return None
    farthest = far[np.argmax(np.maximum(far - high, low - far))]
    return Outliers(column, len(far), float(farthest), low, high)


def _distinct(values: Floats) -> Floats:
    return np.unique(values[~np.isnan(values)])


def _tail_length(distinct: Floats) -> int:
    """How many of the distinct values at each end may be outliers."""
    return len(distinct) // 10


def _may_have_outliers(values: Floats) -> bool:
    """A look at a sample, which spares most columns of a long table from being sorted."""
    sample = _distinct(values[:: max(len(values) // SAMPLE_ROWS, 1)])
    if len(sample) < LEAST_DISTINCT_VALUES:
        return True
    low, high = sample[[_tail_length(sample), -1 - _tail_length(sample)]]
    return bool((np.fmax.reduce(values) - np.fmin.reduce(values)) / LEAST_GAP > high - low)


def _last_before_jump(distinct: Floats) -> float:
    """Of values in rising order. The lowest are left out of the range, as they may be far too."""
    tail = _tail_length(distinct)
    highest = distinct[-1 - tail :]
    jumps = np.flatnonzero(np.diff(highest) / LEAST_GAP > highest[:-1] - distinct[tail])
    return float(highest[jumps[0] if len(jumps) else -1])
