"""One column's cells as tidy text: its blanks, its distinct values and a sample."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np
import polars as pl

from terazi.compute.arrays import MISSING, Bools, Ints, Longs
from terazi.compute.caching import cached_property
from terazi.data.cells import BLANK_MARKS, SAMPLE, Cells, as_text, sample_of, tidy
from terazi.data.column_types import readable
from terazi.messages.doubts import Doubt, Topic
from terazi.messages.errors import InputError
from terazi.messages.translation import gettext
from terazi.messages.wording import quote
from terazi.options.reading import FileOptions


@dataclass(eq=False)
class ColumnText:
    """The column `name` of `cells`. Each view of it is made once, and only if it is needed."""

    cells: Cells
    name: str
    options: FileOptions

    @cached_property
    def _readable(self) -> pl.Series | None:
        return readable(self.cells.columns[self.name])

    @property
    def is_readable(self) -> bool:
        return self._readable is not None

    @property
    def raw(self) -> pl.Series:
        if self._readable is None:
            message = gettext(
                "The column {column} cannot be read as numbers, dates or text."
                " Convert it, or name another column."
            )
            raise InputError(message.format(column=quote(self.name)))
        return self._readable

    @property
    def is_typed(self) -> bool:
        """Whether the source gave numbers or dates, which have no spelling."""
        return self.raw.dtype.is_numeric() or self.raw.dtype in (pl.Date, pl.Datetime)

    @cached_property
    def declared_levels(self) -> tuple[str, ...]:
        declared = self.cells.declared.get(self.name)
        return declared.levels if declared else ()

    @property
    def is_ordinal(self) -> bool:
        return bool(self.declared_levels) and self.cells.declared[self.name].kind == "ordinal"

    @cached_property
    def blank_marks(self) -> tuple[str, ...]:
        """Where a format declares the levels, even "NA" is a level."""
        usual: tuple[str, ...] = ("",) if self.declared_levels else BLANK_MARKS
        if self.is_ordinal:
            usual = tuple(mark for mark in BLANK_MARKS if mark not in self.declared_levels)
        kept = {mark.strip() for mark in self.options.not_missing} - {""}
        return (
            *(mark for mark in usual if mark not in kept),
            *(mark.strip() for mark in self.options.missing),
        )

    def tidied(self, raw: pl.Series) -> pl.Series:
        return tidy(raw, self.blank_marks)

    def tidied_values(self, values: tuple[str, ...]) -> pl.Series:
        """As `tidied`, and remembered if they are few: many columns may have the same levels."""
        work = _tidied_values if len(values) <= 20 else _tidied_values.__wrapped__
        return work(values, self.blank_marks)

    @cached_property
    def text(self) -> pl.Series:
        return self.tidied(self.raw)

    @cached_property
    def sample(self) -> pl.Series:
        """Cells that are not blank, from all over the column."""
        if len(self.raw) <= SAMPLE:
            return self.text.drop_nulls()
        sample = self.tidied(sample_of(self.raw)).drop_nulls()
        return sample if len(sample) > 20 else sample_of(self.text.drop_nulls())

    @cached_property
    def _factorised(self) -> tuple[pl.Series, Ints]:
        text = as_text(self.raw)
        distinct = sample_of(text).drop_nulls().unique()
        indices = text.cast(pl.Enum(distinct), strict=False)
        if indices.null_count() > text.null_count():
            distinct = text.drop_nulls().unique()
            indices = text.cast(pl.Enum(distinct))
        return distinct, indices.to_physical().cast(pl.Int32).fill_null(MISSING).to_numpy()

    @cached_property
    def distinct(self) -> pl.Series:
        """The different cells, tidied afterwards, so that some may be equal or null."""
        return self.tidied(self._factorised[0])

    @property
    def indices(self) -> Ints:
        """Each row's place in `distinct`, or MISSING."""
        return self._factorised[1]

    @cached_property
    def counts(self) -> Longs:
        """How many rows have each of `distinct`."""
        return np.bincount(self.indices + 1, minlength=1)[1:]

    @property
    def blanks(self) -> Bools:
        if not self.is_readable:
            return self.cells.columns[self.name].is_null().to_numpy()
        return np.append(self.distinct.is_null().to_numpy(), True).take(self.indices)

    @property
    def n_values(self) -> int:
        return self.distinct.drop_nulls().n_unique()

    @property
    def n_known(self) -> int:
        return int(self.counts[self.distinct.is_not_null().to_numpy()].sum())

    def has_cell(self, text: str) -> bool:
        """Whether any cell is this text, even if that marks a blank."""
        return text in self._factorised[0].str.strip_chars()

    def first_row_of(self, value: str) -> int:
        return int((self.text == value).arg_true()[0])

    def about(self, row: int) -> dict[str, str]:
        """What fills a message's {place}, {value} and {column} for one cell."""
        value = quote(self.text[row])
        return {"place": self.cells.place(row), "value": value, "column": quote(self.name)}

    def doubt(self, topic: Topic, row: int, finding: str = "") -> Doubt:
        """About one cell."""
        lines = self.cells.lines if self.cells.from_text else None
        line = None if lines is None else int(lines[row])
        return Doubt(topic, (self.name,), self.text[row], line, finding)


@lru_cache(maxsize=1024)
def _tidied_values(values: tuple[str, ...], blank_marks: tuple[str, ...]) -> pl.Series:
    return tidy(pl.Series(values, dtype=pl.String), blank_marks)
