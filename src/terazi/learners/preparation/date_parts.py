"""The parts of dates that repeat, and the days between one date column and another."""

from collections.abc import Collection
from dataclasses import dataclass
from itertools import islice
from typing import Literal

import numpy as np

from terazi.compute.arrays import Array, Floats
from terazi.data.schema import Schema
from terazi.data.table import Table
from terazi.learners.preparation.derived_columns import Derivation, Derived

Part = Literal["weekday", "month", "day", "hour"]
SECONDS_A_DAY = 86_400
FURTHEST_DAY = 1e7
MOST_GAPS = 15


@dataclass(frozen=True, eq=False)
class DateParts(Derivation):
    """A gap is the days from its first column to its second."""

    structure = "date_parts"

    parts: dict[str, list[Part]]
    gaps: list[tuple[str, str]]

    def derived(self, schema: Schema) -> list[Derived]:
        parts = [
            Derived(f"{name}: {part}", (name,))
            for name, parts in self.parts.items()
            for part in parts
        ]
        return parts + [Derived(f"{end} - {start}", (start, end)) for start, end in self.gaps]

    def values(self, table: Table) -> Floats:
        columns, values = table.by_name(), []
        for name, parts in self.parts.items():
            calendar = _calendar(columns[name])
            values += [calendar[part] for part in parts]
        values += [_gap(columns[start], columns[end]) for start, end in self.gaps]
        return np.reshape(values, (len(values), table.n_rows))


def learn_date_parts(table: Table, kinds: Collection[str]) -> DateParts:
    """Those that vary among the table's rows."""
    dates = {
        column.name: days
        for column, days in zip(table.schema.numeric, table.numbers, strict=True)
        if column.kind == "date" and not np.isnan(days).all()
    }
    parts = {
        name: varying
        for name, days in dates.items()
        if "date_parts" in kinds
        and (varying := [part for part, values in _calendar(days).items() if _varies(values)])
    }
    return DateParts(parts, _varying_gaps(dates) if "date_gaps" in kinds else [])


def _varying_gaps(dates: dict[str, Floats]) -> list[tuple[str, str]]:
    """Of many dates, those that follow each other most closely in time are paired first."""
    names = sorted(dates, key=lambda name: float(np.nanmedian(dates[name])))
    pairs = (
        pair for apart in range(1, len(names)) for pair in zip(names, names[apart:], strict=False)
    )
    return [
        (start, end)
        for start, end in islice(pairs, MOST_GAPS)
        if _varies(_gap(dates[start], dates[end]))
    ]


def _seconds(days: Floats) -> Floats:
    """Whole ones, so that the same time on two days gives exactly the same hour."""
    return np.round(np.clip(days, -FURTHEST_DAY, FURTHEST_DAY) * SECONDS_A_DAY)


def _gap(start: Floats, end: Floats) -> Floats:
    return (_seconds(end) - _seconds(start)) / SECONDS_A_DAY


def _calendar(days: Floats) -> dict[Part, Floats]:
    """Monday, January and a month's first day are 1."""
    blank = np.isnan(days)
    whole_days, seconds = np.divmod(_seconds(np.nan_to_num(days)).astype(np.int64), SECONDS_A_DAY)
    dates = whole_days.astype("datetime64[D]")
    months = dates.astype("datetime64[M]")
    parts: dict[Part, Array] = {
        "weekday": (whole_days + 3) % 7 + 1,  # 1970 began on a Thursday
        "month": months.astype(np.int64) % 12 + 1,
        "day": (dates - months).astype(np.int64) + 1,
        "hour": seconds / 3600,
    }
    return {part: np.where(blank, np.nan, values) for part, values in parts.items()}


def _varies(values: Floats) -> bool:
    return bool(np.fmin.reduce(values) < np.fmax.reduce(values))
