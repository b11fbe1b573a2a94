"""The names, kinds and levels of a table's columns. Nothing that is learned lives here."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Literal

import numpy as np

from terazi.compute.arrays import Array
from terazi.compute.caching import cached_property
from terazi.data import clock
from terazi.data.class_names import as_class
from terazi.messages.document import exact
from terazi.messages.errors import InputError
from terazi.messages.message import Numerals
from terazi.messages.names import fold, locate
from terazi.messages.positional import written_out
from terazi.messages.translation import gettext
from terazi.messages.wording import quote

Kind = Literal["numeric", "nominal", "ordinal", "text", "date", "ignored"]
EPOCH = datetime(1970, 1, 1)
DecimalMark = Literal[".", ","]
DateOrder = Literal["day_first", "month_first"]
ClassType = Literal["text", "integer", "float", "boolean"]


@dataclass(frozen=True)
class Column:
    """`decimal`, `percent` and `date_order` say how its cells were written, where the training
    rows showed it. A column that preparation derived has the user's columns as its `sources`.

    An ordinal column is held among the numbers, as each cell's rank in `levels`, from 0.
    A numeric column that `is_clock` holds times of day, as hours. Two-digit years lie in the
    hundred from `first_year`. With `spaced_words`, text is split as release 1.0 split it.
    `not_missing` has the levels, such as NA, that would otherwise mark a blank in new rows.
    """

    name: str
    kind: Kind
    levels: tuple[str, ...] = ()
    decimal: DecimalMark | None = None
    percent: bool | None = None
    date_order: DateOrder | None = None
    sources: tuple[str, ...] = ()
    is_clock: bool = False
    first_year: int = EPOCH.year
    spaced_words: bool = False
    not_missing: tuple[str, ...] = ()

    @property
    def has_levels(self) -> bool:
        return self.kind in ("nominal", "ordinal")

    def levels_within(self, above: float, up_to: float) -> tuple[str, ...]:
        """Of an ordinal column, between two cuts."""
        return tuple(level for rank, level in enumerate(self.levels) if above < rank <= up_to)

    def spell(self, value: float) -> str:
        """One of its numbers as a user would write it. A date is held as days since 1970."""
        if self.kind == "ordinal":  # a cut between two ranks goes by the level below it
            return self.levels[int(min(max(value, 0), len(self.levels) - 1))]
        if self.is_clock:
            return clock.spell(value)
        if self.kind != "date":
            return Numerals(written_out(exact(value)))
        moment = np.datetime64(math.floor(min(max(value, -1e7), 1e7) * 86400 + 1e-4), "s")
        return str(moment).removesuffix("T00:00:00").replace("T", " ")

    def number(self, text: str) -> float:
        """The inverse of `spell`."""
        if self.kind == "ordinal":
            problem = gettext("{column} has no value {name}.")
            return float(locate(text, self.levels, problem, column=quote(self.name)))
        if self.is_clock:
            if (hours := clock.hours_of(text)) is None:
                message = gettext("{column} needs a time of day such as 08:30, not {value}.")
                raise InputError(message.format(column=quote(self.name), value=quote(text)))
            return hours
        try:
            value = (
                (datetime.fromisoformat(text) - EPOCH) / timedelta(1)
                if self.kind == "date"
                else float(text)
            )
        except (ValueError, TypeError):
            value = math.nan
        if not abs(value) < 1e300:
            if self.kind == "date":
                message = gettext("{column} needs a date such as 2024-01-31, not {value}.")
            else:
                message = gettext("{column} needs a number, not {value}.")
            raise InputError(message.format(column=quote(self.name), value=quote(text)))
        return value


@dataclass(frozen=True)
class Dialect:
    """How the training file as a whole was read: its separator, and what the user said of it."""

    blank_marks: tuple[str, ...] = ()
    encoding: str | None = None
    separator: str | None = None
    sheet: str | None = None
    header: bool | None = None
    not_missing: tuple[str, ...] = ()


@dataclass(frozen=True)
class Schema:
    """`columns` are in the file's order, without the target. A numeric target has no `classes`.

    Models see the columns in order of name, so that no tie depends on the file's order. A saved
    model brings its own `order` of names; any column that it leaves out comes after those.

    `amounts` names the columns that costs are multiples of. They are read even if `ignored`.
    """

    columns: tuple[Column, ...]
    target: str
    classes: tuple[str, ...]
    class_type: ClassType = "text"
    dialect: Dialect = Dialect()
    order: tuple[str, ...] = ()
    amounts: tuple[str, ...] = ()

    @cached_property
    def ordered(self) -> tuple[Column, ...]:
        """The columns of every kind, in the order in which models see them."""
        unplaced = {column.name: column for column in self.columns}
        placed = [unplaced.pop(name) for name in self.order if name in unplaced]
        rest = sorted(unplaced.values(), key=lambda column: (fold(column.name), column.name))
        return (*placed, *rest)

    def _of(self, *kinds: Kind) -> tuple[Column, ...]:
        return tuple(column for column in self.ordered if column.kind in kinds)

    @cached_property
    def numeric(self) -> tuple[Column, ...]:
        return self._of("numeric", "date", "ordinal")

    @cached_property
    def ordinal(self) -> tuple[Column, ...]:
        """They are among the `numeric` ones too."""
        return self._of("ordinal")

    @cached_property
    def nominal(self) -> tuple[Column, ...]:
        return self._of("nominal")

    @cached_property
    def texts(self) -> tuple[Column, ...]:
        return self._of("text")

    @cached_property
    def features(self) -> tuple[Column, ...]:
        """The numeric columns, then the nominal ones: what a feature number refers to."""
        return self.numeric + self.nominal

    @cached_property
    def used(self) -> tuple[Column, ...]:
        return tuple(column for column in self.columns if column.kind != "ignored")

    @cached_property
    def ignored_amounts(self) -> tuple[Column, ...]:
        return tuple(column for column in self._of("ignored") if column.name in self.amounts)

    @cached_property
    def needed(self) -> tuple[Column, ...]:
        """The columns that new rows must have."""
        return self.used + self.ignored_amounts

    @cached_property
    def level_counts(self) -> list[int]:
        return [len(column.levels) for column in self.nominal]

    def by_source(self, values: Array) -> dict[str, float]:
        """One value for each feature, summed by the user's columns. Sources share evenly."""
        sums: dict[str, float] = {}
        for column, value in zip(self.features, values.tolist(), strict=True):
            sources = column.sources or (column.name,)
            for source in sources:
                sums[source] = sums.get(source, 0.0) + value / len(sources)
        return sums

    def class_index(self, label: object) -> int:
        return locate(
            as_class(spelled(label), self.classes),
            self.classes,
            gettext("The column {column!r} has no class {name}."),
            column=self.target,
        )

    def class_values(self) -> Array:
        """The classes as they were given: a frame's integers stay integers."""
        names = np.array(self.classes, dtype=object)
        if self.class_type == "boolean":
            return np.asarray(names == "True")
        return names.astype({"text": object, "integer": np.int64, "float": float}[self.class_type])


def spelled(value: object) -> str:
    """A Python value as a level's name, so that 1, 1.0 and "1" are one level."""
    text = str(value)
    return text.removesuffix(".0") if isinstance(value, float | np.floating) else text


def in_order(levels: Iterable[str]) -> tuple[str, ...]:
    """Levels by name, or by size if all are numbers."""
    names = sorted(levels, key=lambda level: (fold(level), level))
    try:
        return tuple(sorted(names, key=float))
    except ValueError:
        return tuple(names)
