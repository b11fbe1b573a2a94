"""One column's cells as numbers, times of day or dates."""

from dataclasses import dataclass, field

import numpy as np
import polars as pl

from terazi.compute.arrays import Floats
from terazi.compute.caching import cached_property
from terazi.data import centuries, clock, dates, numerals
from terazi.data.cells import BLANK_MARKS, as_text
from terazi.data.columns import spellings
from terazi.data.columns.spellings import FEW, Evidence
from terazi.data.columns.text import ColumnText
from terazi.data.schema import EPOCH, Column, DateOrder, DecimalMark, Kind
from terazi.io import limits
from terazi.messages.doubts import with_doubt
from terazi.messages.errors import InputError
from terazi.messages.translation import gettext
from terazi.messages.wording import sentences

NO_ROWS = pl.Series(dtype=pl.UInt32)


@dataclass(eq=False)
class ColumnReader(ColumnText):
    """Cells are read by the option, else by their own evidence, else by the `fallback`."""

    _numbers: dict[DecimalMark, pl.Series] = field(default_factory=dict, init=False)
    _days: dict[tuple[DateOrder, int], pl.Series] = field(default_factory=dict, init=False)

    @property
    def evident_kind(self) -> Kind | None:
        """Its kind, if that is known without a look at a sample."""
        return None

    def values(self, column: Column) -> Floats:
        """The cells as the numbers, times or dates that `column` says they are."""
        if column.kind == "date":
            return self.days(column.date_order, column.first_year)
        return self.hours() if column.is_clock else self.numbers(column.decimal)

    @cached_property
    def decimal_evidence(self) -> Evidence[DecimalMark]:
        return spellings.decimal_evidence(self)

    def decimal(self, fallback: DecimalMark | None = None) -> DecimalMark | None:
        """None where no cell depends on it."""
        if mark := self.options.decimal or self.decimal_evidence.shown:
            return mark
        if self.decimal_evidence.doubtful is None:
            return None
        return fallback or self._implied_decimal

    @cached_property
    def _implied_decimal(self) -> DecimalMark:
        assert self.decimal_evidence.doubtful is not None
        marks = spellings.marks_beside(self)
        return spellings.implied_decimal(self, self.decimal_evidence.doubtful, marks)

    def parsed(self, fallback: DecimalMark | None = None) -> pl.Series:
        """The cells as numbers, null where one is blank or is no number."""
        mark = self.decimal(fallback) or "."
        if mark not in self._numbers:
            self._numbers[mark] = self._parse(mark)
        return self._numbers[mark]

    def _parse(self, mark: DecimalMark) -> pl.Series:
        if self.raw.dtype.is_numeric():
            values = _without_nan(self.raw.cast(pl.Float64))
            return values.set(self.text.is_null(), None) if self.options.missing else values
        if mark == ",":
            return numerals.parse(self.text, ",")
        values, rows, text = self._plain_numbers
        return values.scatter(rows, numerals.parse(text, ".")) if len(rows) else values

    @cached_property
    def _plain_numbers(self) -> tuple[pl.Series, pl.Series, pl.Series]:
        """What a quick cast can read, then the other rows and their text."""
        text = self.text if self.options.missing else as_text(self.raw)
        values = _without_nan(text.cast(pl.Float64, strict=False))
        if values.null_count() == text.null_count():
            return values, NO_ROWS, text.clear()
        rows = (values.is_null() & text.is_not_null()).arg_true()
        return values, rows, self.tidied(text.gather(rows))

    @cached_property
    def n_percentages(self) -> int | None:
        """How many cells have a percent sign; None if the source gave numbers, which have none."""
        if self.is_typed or self.name in self.cells.partly_typed:
            return self.cells.converted.get(self.name)
        return int(self._plain_numbers[2].str.contains("%", literal=True).sum())

    def unread_rows(self, values: pl.Series) -> pl.Series:
        """The rows that are not blank, and yet are null in `values`."""
        if values.null_count() == self.raw.null_count():
            return NO_ROWS
        if self.raw.dtype.is_numeric() and any(values is each for each in self._numbers.values()):
            return NO_ROWS  # the source's own NaN is a blank
        rows = values.is_null().arg_true()
        return rows.filter(self.tidied(self.raw.gather(rows)).is_not_null())

    def _refused_rows(self, values: pl.Series) -> pl.Series:
        """Among numbers or dates, a usual blank mark can be no value, whatever the options say."""
        if not len(rows := self.unread_rows(values)):  # the usual case, cheaply
            return rows
        return rows.filter(~self.tidied(self.raw.gather(rows)).is_in(BLANK_MARKS))

    def numbers(self, fallback: DecimalMark | None = None) -> Floats:
        parsed = self.parsed(fallback)
        if len(refused := self._refused_rows(parsed)):
            row = refused[0]
            if numerals.are_limits(self.text.slice(row, 1)).all():
                message = gettext(
                    "{place}: {value} in {column} is a limit, not a number. Write the number to use"
                    " for it, or give --missing {value} for a blank or --nominal {column} for"
                    " categories."
                )
                error = InputError(message.format(**self.about(row)))
                finding = gettext("{place}: {value} in {column} is not a number.")
                doubt = self.doubt("unreadable_cell", row, finding.format(**self.about(row)))
                raise with_doubt(error, doubt)
            raise self._refusal(row, gettext("{place}: {value} in {column} is not a number."))
        values, limit = self._without_marked(parsed).to_numpy(), limits.LARGEST_NUMBER
        for row in np.flatnonzero((values > limit) | (values < -limit))[:1].tolist():
            problem = gettext(
                "{place}: {value} in {column} is not finite, or within the limit of {limit:g}."
            )
            raise self._refusal(row, problem, limit=limit)
        return values

    def _without_marked(self, values: pl.Series) -> pl.Series:
        """A blank mark that is a number holds however it is written: -999, -999.0 or -999,00."""
        if not self.options.missing:
            return values
        marked = values.is_in(numerals.certain_values(tuple(self.options.missing)))
        if self.n_percentages:
            marked &= ~self.text.str.contains("%", literal=True)
        return values.set(marked.fill_null(False), None)

    @cached_property
    def is_clock(self) -> bool:
        """Whether the cells are times of day, but for a few words. 45:10 shows a duration."""
        if self.is_typed:
            return False
        shaped = self.sample.filter(self.sample.str.contains(clock.SHAPE))
        return len(shaped) > (1 - FEW) * len(self.sample) and all(
            clock.hours_of(text) is not None for text in shaped
        )

    def hours(self) -> Floats:
        """Each time of day's hours since midnight."""
        distinct = [None if text is None else clock.hours_of(text) for text in self.distinct]
        hours = np.array([*distinct, None], dtype=np.float64).take(self.indices)
        for row in self._refused_rows(pl.Series(hours, nan_to_null=True)).head(1):
            problem = gettext("{place}: {value} in {column} is not a time of day, such as 08:30.")
            raise self._refusal(row, problem)
        return hours

    @cached_property
    def date_evidence(self) -> Evidence[DateOrder]:
        if self.is_typed or not self.text.str.contains(dates.ORDERED).any():
            return Evidence()
        readings = self._parsed_days("day_first"), self._parsed_days("month_first")
        return spellings.date_evidence(self.text, *readings)

    def date_order(self, fallback: DateOrder | None = None) -> DateOrder | None:
        """None where no cell depends on it."""
        if order := self.options.dates or self.date_evidence.shown:
            return order
        if (doubtful := self.date_evidence.doubtful) is None:
            return None
        if fallback:
            return fallback
        message = gettext(
            "{place}: {value} in {column} could be read two ways."
            " Give --dates day_first or --dates month_first."
        )
        row = self.first_row_of(doubtful)
        raise with_doubt(InputError(message.format(**self.about(row))), self.doubt("dates", row))

    @cached_property
    def short_years(self) -> list[int]:
        """The different years that are written with two digits."""
        return [] if self.is_typed else dates.short_years(self.text)

    @cached_property
    def first_year(self) -> int:
        """Of the hundred in which two-digit years lie, in these rows and in new ones."""
        if self.short_years:
            years = centuries.full_years(self.short_years, self.name)
        else:
            order = self.date_order() or "day_first"
            days = self.days() if self.is_typed else self._parsed_days(order).to_numpy()
            years = dates.extreme_years(days) or [centuries.this_year()]
        return centuries.first_year_around(years[0], years[-1], self.name)

    def _parsed_days(self, order: DateOrder, first_year: int = EPOCH.year) -> pl.Series:
        key = order, first_year if self.short_years else EPOCH.year
        if key not in self._days:
            self._days[key] = dates.parse(
                self.text, day_first=order == "day_first", first_year=key[1]
            )
        return self._days[key]

    def days(self, fallback: DateOrder | None = None, first_year: int = EPOCH.year) -> Floats:
        """Each date's number of days since 1970."""
        if self.raw.dtype in (pl.Date, pl.Datetime):
            days = dates.days_of(self.raw)
            return (
                days.set(self.text.is_null(), None) if self.options.missing else days
            ).to_numpy()
        days = self._parsed_days(self.date_order(fallback) or "day_first", first_year)
        for row in self._refused_rows(days).head(1):
            raise self._refusal(row, gettext("{place}: {value} in {column} is not a date."))
        return days.to_numpy()

    def _refusal(self, row: int, problem: str, **places: object) -> InputError:
        places |= self.about(row)
        if self.cells.is_typed_case:
            remedy = gettext("Write it as in the training table, or leave it out for a blank.")
        elif self.cells.from_text and self.cells.lines is not None:
            places["line"] = self.cells.lines[row]
            remedy = gettext(
                "Give --missing {value} if it stands for a blank, --skip {line} if the row holds"
                " units or totals, or --nominal {column} for categories."
            )
        else:
            remedy = gettext(
                "Give --missing {value} if it stands for a blank, or --nominal {column} for"
                " categories."
            )
        finding = problem.format(**places)
        error = InputError(sentences(finding, remedy.format(**places)))
        return with_doubt(error, self.doubt("unreadable_cell", row, finding))


def _without_nan(values: pl.Series) -> pl.Series:
    has_nan = np.count_nonzero(np.isnan(values.to_numpy())) > values.null_count()
    return pl.Series(values.to_numpy(), nan_to_null=True) if has_nan else values
