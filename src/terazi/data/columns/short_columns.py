"""Reading the many short columns of a wide table together.

A call to Polars costs as much as a thousand cells do. So columns are joined end to end, and what
most of them need is found for all at once. A column with any oddity is read alone, as ever.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import polars as pl

from terazi.compute.arrays import MISSING, Bools, Ints, Longs
from terazi.compute.caching import cached_property
from terazi.data import clock, dates, numerals
from terazi.data.cells import Cells, end_to_end, tidy
from terazi.data.columns.reader import NO_ROWS, ColumnReader
from terazi.data.columns.spellings import Evidence
from terazi.data.columns.threads import LEAST_ROWS_FOR_THREADS
from terazi.data.schema import DecimalMark, Kind
from terazi.options.reading import FileOptions

LEAST_COLUMNS = 50
BATCH_CELLS = 500_000
FEW_LEVELS = 10
"""No more different values than this, in twice as many cells, can be taken for prose."""
_PLAIN_NUMBER = r"^-?(0|[1-9][0-9]*)(\.[0-9]+)?([eE][+-]?[0-9]+)?$"


def readers_of(cells: Cells, options: Mapping[str, FileOptions]) -> dict[str, ColumnReader]:
    """A reader for each column that `options` names."""
    readers = {name: ColumnReader(cells, name, own) for name, own in options.items()}
    if len(readers) < LEAST_COLUMNS or not 0 < cells.n_rows < LEAST_ROWS_FOR_THREADS:
        return readers
    by_marks = defaultdict(list)
    for name, reader in readers.items():
        if cells.columns[name].dtype == pl.String:
            by_marks[reader.blank_marks].append(name)
    size = BATCH_CELLS // cells.n_rows
    for marks, alike in by_marks.items():
        for start in range(0, len(alike), size):
            names = alike[start : start + size]
            batch = _Batch([cells.columns[name] for name in names], marks)
            for place, name in enumerate(names):
                readers[name] = _ShortColumn(cells, name, options[name], batch, place)
    return readers


@dataclass(frozen=True, eq=False)
class _Numbers:
    """`values` are the columns end to end. The rest have an entry for each column."""

    values: pl.Series
    are_plain: Bools
    show_point: Bools
    first_points: Longs

    @classmethod
    def of(cls, text: pl.Series, n_columns: int) -> "_Numbers":
        def matches(pattern: str, *, blank: bool = False) -> Bools:
            return text.str.contains(pattern).fill_null(blank).to_numpy().reshape(n_columns, -1)

        points = matches(r"\.")
        return cls(
            text.cast(pl.Float64, strict=False),
            np.asarray(matches(_PLAIN_NUMBER, blank=True).all(axis=1)),
            np.asarray((points & ~matches(numerals.THOUSANDS)).any(axis=1)),
            np.where(points.any(axis=1), points.argmax(axis=1), MISSING),
        )


@dataclass(eq=False)
class _Batch:
    """Columns of text that have the same blank marks."""

    columns: Sequence[pl.Series]
    blank_marks: tuple[str, ...]

    @cached_property
    def numbers(self) -> _Numbers:
        return _Numbers.of(tidy(end_to_end(self.columns), self.blank_marks), len(self.columns))

    @cached_property
    def may_be_measured(self) -> Bools:
        """For each column, whether any cell could be a number, a time or a date."""
        others = np.flatnonzero(~self.numbers.are_plain).tolist()
        text = tidy(end_to_end([self.columns[place] for place in others]), self.blank_marks)
        distinct = text.drop_nulls().unique()
        fits = distinct.str.contains(clock.SHAPE) | distinct.str.contains(dates.SHAPE)
        fits |= distinct.cast(pl.Float64, strict=False).is_not_null()
        for mark in ".,":
            fits |= numerals.parse(distinct, mark).is_not_null()
        found = text.is_in(distinct.filter(fits).to_list()).fill_null(False).to_numpy()
        answers = np.ones(len(self.columns), dtype=bool)
        answers[others] = found.reshape(len(others), len(self.columns[0])).any(axis=1)
        return answers


class _ShortColumn(ColumnReader):
    """Gives the answers of a `ColumnReader`, from its batch where that has them."""

    def __init__(
        self, cells: Cells, name: str, options: FileOptions, batch: _Batch, place: int
    ) -> None:
        super().__init__(cells, name, options)
        self._batch, self._place = batch, place

    @cached_property
    def _is_plain(self) -> bool:
        """Whether each cell is blank, or is a number as a program would write it."""
        return self.options.decimal != "," and bool(self._batch.numbers.are_plain[self._place])

    @property
    def evident_kind(self) -> Kind | None:
        if self._is_plain:
            return "numeric"
        if self.n_values > FEW_LEVELS or self.n_known < 2 * FEW_LEVELS:
            return None
        return None if self._batch.may_be_measured[self._place] else "nominal"

    @cached_property
    def decimal_evidence(self) -> Evidence[DecimalMark]:
        if not self._is_plain or self.name in self.cells.partly_typed:
            return super().decimal_evidence
        if self._batch.numbers.show_point[self._place]:
            return Evidence(".")
        row = int(self._batch.numbers.first_points[self._place])
        return Evidence() if row == MISSING else Evidence(doubtful=self.raw[row].strip())

    def _parse(self, mark: DecimalMark) -> pl.Series:
        if not self._is_plain or mark == ",":
            return super()._parse(mark)
        return self._batch.numbers.values.slice(self._place * len(self.raw), len(self.raw))

    def unread_rows(self, values: pl.Series) -> pl.Series:
        if self._is_plain and values is self._numbers.get("."):
            return NO_ROWS
        return super().unread_rows(values)

    @cached_property
    def n_percentages(self) -> int | None:
        if self._is_plain and self.name not in self.cells.partly_typed:
            return 0
        return super().n_percentages

    @cached_property
    def is_clock(self) -> bool:
        return not self._is_plain and super().is_clock

    @cached_property
    def _cell_places(self) -> tuple[list[str], Ints]:
        """As `_factorised`, by Python, which is the quicker on few rows."""
        cells = self.raw.to_list()
        distinct = [cell for cell in dict.fromkeys(cells) if cell is not None]
        places = {None: MISSING} | {cell: place for place, cell in enumerate(distinct)}
        return distinct, np.fromiter(map(places.__getitem__, cells), np.int32, len(cells))

    @cached_property
    def _factorised(self) -> tuple[pl.Series, Ints]:
        return pl.Series(self._cell_places[0], dtype=pl.String), self.indices

    @property
    def indices(self) -> Ints:
        return self._cell_places[1]

    @cached_property
    def distinct(self) -> pl.Series:
        return self.tidied_values(tuple(self._cell_places[0]))

    @cached_property
    def _tidy_values(self) -> list[str | None]:
        return self.distinct.to_list()

    @property
    def n_values(self) -> int:
        return len({*self._tidy_values} - {None})

    @property
    def n_known(self) -> int:
        return int(self.counts @ [value is not None for value in self._tidy_values])

    def has_cell(self, text: str) -> bool:
        return any(text in cell for cell in self._cell_places[0]) and super().has_cell(text)
