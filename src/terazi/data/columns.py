"""Typing one column: what kind it is, and its cells as numbers or codes."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import polars as pl

from terazi.arrays import MISSING, Floats, Ints
from terazi.data.cells import BLANK_MARKS, Cells, tidy
from terazi.data.options import FileOptions
from terazi.data.schema import Column, Kind, in_order
from terazi.errors import InputError, fold, quote

SAMPLE = 2000


@dataclass(eq=False)
class ColumnReader:
    """One column of `table`. Each reading of it is made once, and only if it is needed."""

    table: Cells
    name: str
    options: FileOptions

    @property
    def cells(self) -> pl.Series:
        return self.table.columns[self.name]

    @cached_property
    def _marks(self) -> tuple[str, ...]:
        """Where a format declares the levels, even "NA" is a level."""
        declared = self.table.declared.get(self.name)
        usual = ("",) if declared and declared.levels else BLANK_MARKS
        return (*usual, *(mark.strip() for mark in self.options.missing))

    @cached_property
    def text(self) -> pl.Series:
        return tidy(self.cells, self._marks)

    @cached_property
    def _parsed(self) -> pl.Series:
        """The cells as numbers, null where one is blank or is no number."""
        if self.cells.dtype.is_numeric() and not self.options.missing:
            return self.cells.cast(pl.Float64).fill_nan(None)
        text = self.text
        if self.options.decimal == "," and self.cells.dtype == pl.String:
            text = text.str.replace_all(".", "", literal=True).str.replace(",", ".", literal=True)
        return text.cast(pl.Float64, strict=False)

    @cached_property
    def _words(self) -> pl.Series:
        """The rows that hold something other than a number."""
        if self.cells.dtype.is_numeric():
            return pl.Series([], dtype=pl.UInt32)
        return (self._parsed.is_null() & self.text.is_not_null()).arg_true()

    def kind(self) -> Kind:
        declared = self.table.declared.get(self.name)
        if declared and declared.kind != "text":
            return declared.kind if declared.kind == "numeric" else "nominal"
        if not len(self._words):
            return "numeric"
        return "text" if self._is_prose(least_words=1.01 if declared else 3) else "nominal"

    def _is_prose(self, least_words: float) -> bool:
        """Whether the cells have several words each and mostly differ."""
        sample = self.text.gather_every(1 + len(self.text) // SAMPLE).drop_nulls()
        words = sample.str.count_matches(r"\S+").sum()
        return words >= least_words * len(sample) and sample.n_unique() > min(len(sample) / 2, 200)

    def numbers(self) -> Floats:
        wrong = self._words if len(self._words) else self._parsed.is_infinite().arg_true()
        if len(wrong):
            cell = self.text[wrong[0]]
            raise InputError(
                f"{self.table.place(wrong[0])}: {quote(cell)} in {quote(self.name)} is not a"
                f" finite number. If it stands for a blank, give --missing {quote(cell)}."
            )
        return self._parsed.to_numpy(writable=True)

    def column(self, kind: Kind) -> Column:
        if kind != "nominal":
            return Column(self.name, kind)
        declared = self.table.declared.get(self.name, Column(self.name, kind)).levels
        unused = tidy(pl.Series(declared, dtype=pl.String), self._marks).drop_nulls()
        return Column(self.name, kind, in_order({*self.levels(), *unused}))

    def levels(self) -> list[str]:
        return self.text.drop_nulls().unique().to_list()

    def codes(self, levels: tuple[str, ...]) -> Ints:
        """Each cell's place among `levels`; MISSING for a blank or for any other value."""
        coded = self.text.cast(pl.Enum(levels), strict=False).to_physical().cast(pl.Int32)
        if coded.null_count() > self.text.null_count():  # perhaps a level in another case
            spellings = {fold(level): place for place, level in enumerate(levels)}
            others = self.text.filter(coded.is_null()).drop_nulls().unique()
            places = {other: spellings.get(fold(other), MISSING) for other in others}
            coded = coded.fill_null(
                self.text.replace_strict(places, default=None, return_dtype=pl.Int32)
            )
        return coded.fill_null(MISSING).to_numpy().astype(np.int32)
