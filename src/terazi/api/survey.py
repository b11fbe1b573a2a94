"""Reading a file as far as it can be read, for someone who is still choosing how.

Where `describe` raises an error, a survey keeps it beside whatever was read before it.
"""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any

from terazi.data.cells import Cells, as_text
from terazi.data.columns.kinds import kind_of
from terazi.data.columns.levels import all_levels
from terazi.data.columns.orders import given_orders
from terazi.data.columns.reader import ColumnReader
from terazi.data.distributions import Distribution, distribution
from terazi.data.reading.dataset import Dataset, read_dataset
from terazi.data.reading.sources import LABELLED, read_cells
from terazi.data.reading.targets import target_name
from terazi.data.schema import Column, Kind, in_order
from terazi.evaluation.data_checks import table_notices
from terazi.io.files import extension
from terazi.messages.errors import InputError, Notice
from terazi.options.python_call import name_in
from terazi.options.reading import FileOptions, TableOptions

MOST_LIKELY_CLASSES = 20
COLUMNS_TRIED_AT_EACH_END = 30


@dataclass(frozen=True, eq=False)
class Survey:
    """Without a `dataset` there is a `problem`, and there may be no `cells` either."""

    options: TableOptions
    cells: Cells | None = None
    dataset: Dataset | None = None
    problem: InputError | None = None

    @cached_property
    def names(self) -> list[str]:
        return list(self.cells.columns) if self.cells else []

    @cached_property
    def target(self) -> str | None:
        try:
            return target_name(self.cells, name_in(self.options.target)) if self.cells else None
        except InputError:
            return None

    @cached_property
    def notices(self) -> list[Notice]:
        if self.dataset is None:
            return []
        return [*self.dataset.table.notices, *table_notices(self.dataset.table)]

    @cached_property
    def columns(self) -> dict[str, Column]:
        """As they were read, without the class."""
        columns = self.dataset.table.schema.columns if self.dataset else ()
        return {column.name: column for column in columns}

    @cached_property
    def _values(self) -> dict[str, Any]:
        return self.dataset.table.by_name() if self.dataset else {}

    def distribution(self, name: str) -> Distribution | None:
        if self.dataset is None or name not in self._values:
            return None
        return distribution(self.dataset.table, self.columns[name], self._values[name])

    def first_cells(self, name: str, count: int) -> list[str]:
        assert self.cells is not None
        return [cell or "" for cell in as_text(self.cells.columns[name].head(count))]

    def n_values(self, name: str) -> int:
        reader = self._reader(name)
        return reader.n_values if reader.is_readable else 0

    def evident_kind(self, name: str) -> Kind:
        """What its cells show, even if it only names the rows."""
        try:
            return kind_of(self._reader(name))
        except InputError:  # only numbers can be in doubt at this stage
            return "numeric"

    def first_order(self, name: str) -> tuple[str, ...]:
        """Its levels as the format lists them, or by size, or else by name."""
        assert self.cells is not None
        try:
            options = TableOptions(**self.options.keywords(FileOptions), ordinal=[name])
            return given_orders(self.cells, options)[name]
        except InputError:
            return in_order(all_levels(self._reader(name)))

    def likely_targets(self) -> list[str]:
        """Other columns with few enough values to be classes, the fewest first."""
        ends = [*self.names[-COLUMNS_TRIED_AT_EACH_END:], *self.names[:COLUMNS_TRIED_AT_EACH_END]]
        counts = {name: self.n_values(name) for name in ends if name != self.target}
        likely = (name for name, count in counts.items() if 2 <= count <= MOST_LIKELY_CLASSES)
        return sorted(likely, key=counts.__getitem__)

    def _reader(self, name: str) -> ColumnReader:
        assert self.cells is not None
        return ColumnReader(self.cells, name, self.options)


@lru_cache(maxsize=3)
def survey(path: Path, options: TableOptions) -> Survey:
    """The last few are remembered, so the file must never change."""
    cells = None
    try:
        cells = cells_of(path, options)
        return Survey(options, cells, read_dataset(cells, options))
    except InputError as problem:
        return Survey(options, cells, problem=problem.with_traceback(None))


def cells_of(path: Path, options: TableOptions) -> Cells:
    """What a column means changes no cell, but for the labels of SPSS and Stata files."""
    is_labelled = extension(path) in LABELLED
    return _cells(path, options if is_labelled else FileOptions(**options.keywords(FileOptions)))


_cells = lru_cache(maxsize=2)(read_cells)
