"""Typing one column: what kind it is, and its cells as numbers or codes."""

from dataclasses import dataclass, field

import numpy as np
import polars as pl

from terazi.compute.arrays import MISSING, Bools, Floats, Ints
from terazi.compute.caching import cached_property
from terazi.data import dates, numerals
from terazi.data.cells import BLANK_MARKS, SAMPLE, Cells, as_text, sample_of, tidy
from terazi.data.schema import Column, Kind, in_order
from terazi.io import limits
from terazi.messages.errors import InputError, Notice
from terazi.messages.names import fold
from terazi.messages.wording import listing, quote
from terazi.options.reading import FileOptions

FEW = 0.2


@dataclass(eq=False)
class ColumnReader:
    """One column of `table`. Each reading of it is made once, and only if it is needed.

    With `exact`, levels that differ only in case stay apart.
    """

    table: Cells
    name: str
    options: FileOptions
    exact: bool = False
    decimal_comma: bool = False
    merges: list[Notice] = field(default_factory=list)

    @property
    def cells(self) -> pl.Series:
        return self.table.columns[self.name]

    @cached_property
    def _declared_levels(self) -> tuple[str, ...]:
        return self.table.declared[self.name].levels if self.name in self.table.declared else ()

    @cached_property
    def _marks(self) -> tuple[str, ...]:
        """Where a format declares the levels, even "NA" is a level."""
        usual = ("",) if self._declared_levels else BLANK_MARKS
        return (*usual, *(mark.strip() for mark in self.options.missing))

    @cached_property
    def text(self) -> pl.Series:
        return tidy(self.cells, self._marks)

    @cached_property
    def _sample(self) -> pl.Series:
        found = tidy(sample_of(self.cells), self._marks).drop_nulls()
        return found if len(found) > 20 else sample_of(self.text.drop_nulls())

    def kind(self) -> Kind:
        declared = self.table.declared.get(self.name)
        if declared and declared.kind != "text":
            return declared.kind
        if self.cells.dtype.is_numeric():
            return "numeric"
        if self.cells.dtype in (pl.Date, pl.Datetime):
            return "date"
        sample = self._sample
        if numerals.evidence(sample)[1] >= 0.25 and self._is_numeric():
            return "numeric"
        if sample.str.contains(dates.SHAPE).sum() > (1 - FEW) * len(sample):
            found = (dates.parse(sample, day_first=first).count() for first in (True, False))
            if any(count > (1 - FEW) * len(sample) for count in found):
                return "date"
        words = sample.str.count_matches(r"\S+").sum()
        prose = words >= (1.01 if declared else 3) * len(sample) > 0
        return "text" if prose and sample.n_unique() > min(len(sample) / 2, 200) else "nominal"

    @property
    def shows_points(self) -> bool:
        """Whether it is text that can only be numbers with a decimal point."""
        if self.cells.dtype != pl.String or self.options.decimal == ",":
            return False
        return numerals.evidence(self._sample) == (".", 1) and not self._has_codes

    @property
    def _has_codes(self) -> bool:
        return self._sample.str.contains(r"^0\d+$").any()  # such as 007

    def _is_numeric(self) -> bool:
        """A few words among many numbers leave it numeric, so that reading it names them."""
        if self._has_codes:
            return False
        if not len(self._words):
            return True
        distinct = self._parsed.drop_nulls().n_unique()
        words = self.text.gather(self._words)
        few = len(words) <= FEW * self.text.count()
        units = few and self._words.to_list() == [0] and self.table.from_text
        return units or (few and distinct > 5) or (words.n_unique() <= 3 and distinct > 20)

    @cached_property
    def _decimal(self) -> str:
        """The mark that the column needs; failing that, the one that the other columns do."""
        if mark := self.options.decimal or numerals.evidence(self._sample)[0]:
            return mark
        marked = as_text(self.cells)
        marked = tidy(marked.filter(marked.str.contains_any([".", ","])), self._marks).drop_nulls()
        if not len(marked) or (mark := numerals.evidence(marked.unique())[0]):
            return mark or "."
        if not len(numerals.doubtful(marked.unique())):
            return "."
        shown = {
            numerals.evidence(tidy(sample_of(each), self._marks).drop_nulls())
            for each in self.table.columns.values()
            if each.dtype == pl.String
        }
        marks = {mark for mark, share in shown if mark and share > 1 - FEW}
        if self.table.had_points:
            marks.add(".")
        if len(marks) == 1:
            return marks.pop()
        # Beside a bare 850, 1.234 is likelier to be thousands, whatever the separator.
        beside_hundreds = self.text.str.contains(r"^[+-]?\d{3}$").any() and marked.n_unique() > 2
        if self.table.usual_decimal and not beside_hundreds and not marked.str.contains(",").any():
            return "."
        doubt = "could have a decimal or a thousands mark. Give --decimal . or --decimal ,"
        raise self._refusal(numerals.doubtful(self.text)[0], doubt)

    @cached_property
    def _parsed(self) -> pl.Series:
        """The cells as numbers, null where one is blank or is no number."""
        if self.cells.dtype.is_numeric():
            values = _without_nan(self.cells.cast(pl.Float64))
            return values.set(self.text.is_null(), None) if self.options.missing else values
        if self._decimal == ",":
            return numerals.parse(self.text, ",")
        text = self.text if self.options.missing else as_text(self.cells)
        values = _without_nan(text.cast(pl.Float64, strict=False))
        if values.null_count() > text.null_count():
            odd = (values.is_null() & text.is_not_null()).arg_true()
            values = values.scatter(odd, numerals.parse(tidy(text.gather(odd), self._marks), "."))
        return values

    @cached_property
    def _words(self) -> pl.Series:
        """The rows that hold something other than a number."""
        return self._unread(self._parsed)

    def _unread(self, values: pl.Series) -> pl.Series:
        rows = values.is_null().arg_true()
        if not len(rows):
            return rows
        return rows.filter(tidy(self.cells.gather(rows), self._marks).is_not_null())

    def _refusal(self, row: int, problem: str) -> InputError:
        return InputError(
            f"{self.table.place(row)}: {quote(self.text[row])} in {quote(self.name)} {problem}"
        )

    def _refuse_unread(self, rows: pl.Series, wanted: str) -> None:
        for row in rows.head(1):
            skip = ""
            if self.table.from_text and self.table.lines is not None:
                skip = f", --skip {self.table.lines[row]} if the row holds units or totals"
            raise self._refusal(
                row,
                f"is not {wanted}. Give --missing {quote(self.text[row])} if it stands for a"
                f" blank{skip}, or --nominal {quote(self.name)} for categories.",
            )

    @property
    def first_numbers(self) -> Floats:
        return self._parsed.head(SAMPLE).to_numpy()

    def numbers(self, kind: Kind = "numeric") -> Floats:
        """A date is its number of days since 1970."""
        return self._days().to_numpy() if kind == "date" else self._numbers()

    def _numbers(self) -> Floats:
        self._refuse_unread(self._words, "a number")
        values, limit = self._parsed.to_numpy(), limits.LARGEST_NUMBER
        huge = pl.Series(np.flatnonzero((values > limit) | (values < -limit)))
        self._refuse_unread(huge, f"finite, or within the limit of {limit:g}")
        self.decimal_comma = (
            not (self.cells.dtype.is_numeric() or self.options.decimal) and self._decimal == ","
        )
        return values

    def _days(self) -> pl.Series:
        if self.cells.dtype in (pl.Date, pl.Datetime):
            return dates.days_of(self.cells)
        days = dates.parse(self.text, day_first=self.options.dates != "month_first")
        if self.options.dates is None and self.text.str.contains(r"^\d\d?[-/]\d").any():
            other = dates.parse(self.text, day_first=False)
            if other.count() == days.count() and len(differing := (other != days).arg_true()):
                raise self._refusal(
                    differing[0],
                    "could be read two ways. Give --dates day_first or --dates month_first.",
                )
            days = other if other.count() > days.count() else days
        self._refuse_unread(self._unread(days), "a date")
        return days

    def column(self, kind: Kind) -> Column:
        if kind != "nominal":
            return Column(self.name, kind)
        remedy = f"Give --ignore or --text {quote(self.name)}."
        limits.at_most(self.n_values, limits.LEVELS, "levels", quote(self.name), remedy)
        unused = tidy(pl.Series(self._declared_levels, dtype=pl.String), self._marks).drop_nulls()
        return Column(self.name, kind, in_order({*self.levels, *unused}))

    @cached_property
    def _coded(self) -> tuple[pl.Series, Ints]:
        """The different cells as they are written, and each row's place among them."""
        text = as_text(self.cells)
        written = sample_of(text).drop_nulls().unique()
        places = text.cast(pl.Enum(written), strict=False)
        if places.null_count() > text.null_count():
            written = text.drop_nulls().unique()
            places = text.cast(pl.Enum(written))
        return written, places.to_physical().cast(pl.Int32).fill_null(MISSING).to_numpy()

    @cached_property
    def _spellings(self) -> tuple[pl.Series, pl.Series]:
        """The different cells, tidied, and how often each occurs."""
        written, places = self._coded
        return tidy(written, self._marks), pl.Series(np.bincount(places + 1, minlength=1)[1:])

    @property
    def blanks(self) -> Bools:
        return np.append(self._spellings[0].is_null().to_numpy(), True).take(self._coded[1])

    @property
    def n_values(self) -> int:
        return self._spellings[0].drop_nulls().n_unique()

    @property
    def n_known(self) -> int:
        return int(self._spellings[1].filter(self._spellings[0].is_not_null()).sum())

    @cached_property
    def levels(self) -> list[str]:
        """Of spellings that differ only in case, the commonest stands for all."""
        tally: dict[str, dict[str, int]] = {}
        apart = self.exact or self._declared_levels
        for level, count in zip(*self._spellings, strict=True):
            if level is not None:
                ways = tally.setdefault(level if apart else fold(level), {})
                ways[level] = ways.get(level, 0) + count
        ranked = [sorted(ways, key=lambda way: (-ways[way], way)) for ways in tally.values()]
        merged = sorted(f"{quote(way)} as {quote(ways[0])}" for ways in ranked for way in ways[1:])
        if merged:
            message = f"In {quote(self.name)}, read {listing(merged, 3)}."
            self.merges.append(Notice("merged-values", message))
        return [ways[0] for ways in ranked]

    def codes(self, levels: tuple[str, ...]) -> Ints:
        """Each cell's place among `levels`; MISSING for a blank or for any other value."""
        exact = {level: place for place, level in enumerate(levels)}
        loose = {_loosely(level): place for level, place in reversed(exact.items())}

        def place_of(value: str) -> int:
            return exact[value] if value in exact else loose.get(_loosely(value), MISSING)

        places = [MISSING if each is None else place_of(each) for each in self._spellings[0]]
        return np.array([*places, MISSING], dtype=np.int32).take(self._coded[1])


def _without_nan(values: pl.Series) -> pl.Series:
    return values.fill_nan(None) if values.is_nan().any() else values  # looking is much cheaper


def _loosely(level: str) -> str:
    """A spreadsheet may change a value's case, or write 1 as 1.0."""
    return fold(level).removesuffix(".0").removesuffix(",0")
