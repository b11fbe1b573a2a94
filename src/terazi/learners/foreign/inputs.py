"""The forms in which a foreign estimator can be given a table's rows."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from importlib.util import find_spec
from typing import Any

import numpy as np
import polars as pl

from terazi.compute.arrays import MISSING, Array, Floats, Ints
from terazi.data.schema import Column, spelled
from terazi.data.table import Table


class Inputs(ABC):
    """A form holds what it learned from the training rows, so that new rows get the same."""

    @abstractmethod
    def of(self, table: Table, rows: Ints) -> Any: ...


@dataclass(frozen=True, eq=False)
class OneHot(Inputs):
    """Numbers, then a flag for each level. `means` fill the blanks, which else stay NaN."""

    means: Floats | None

    def of(self, table: Table, rows: Ints) -> Floats:
        numbers = table.numbers[:, rows].T
        if self.means is not None:
            numbers = np.where(np.isnan(numbers), self.means, numbers)
        # In the user's order, as scikit-learn alone would get them: a seeded tree depends on it.
        places = {column.name: place for place, column in enumerate(table.schema.columns)}
        numbers = numbers[:, np.argsort([places[column.name] for column in table.schema.numeric])]
        flags = [
            codes[rows, None] == np.arange(count)
            for codes, count in zip(table.codes, table.schema.level_counts, strict=True)
        ]
        return np.hstack([numbers, *flags])


class RawFrame(Inputs):
    """The columns as they were read, for an estimator that does its own encoding."""

    def of(self, table: Table, rows: Ints) -> Any:
        columns = {name: values[rows] for name, values in table.raw_columns().items()}
        if has_pandas():
            return _pandas_frame(columns)
        return pl.DataFrame(
            {
                name: values.tolist() if values.dtype == object else values
                for name, values in columns.items()
            }
        )


@dataclass(frozen=True, eq=False)
class Coded(Inputs):
    """One input a column, for an estimator that is told which inputs are categories.

    Levels are their codes, dates are days, and blanks are NaN. `names` label the inputs if pandas
    is there to carry them. The inputs at `as_strings` are spelled out, and the nominal ones in
    `kept_levels` have only those codes, with the rest blank.
    """

    columns: list[Column]
    names: list[str]
    as_strings: frozenset[int] = frozenset()
    kept_levels: dict[int, Array] = field(default_factory=dict)

    def of(self, table: Table, rows: Ints) -> Any:
        parts = table.by_name()
        inputs = [
            self._input(place, parts[column.name], rows)
            for place, column in enumerate(self.columns)
        ]
        if has_pandas():
            return _pandas_frame(dict(zip(self.names, inputs, strict=True)))
        return np.column_stack(inputs)

    def _input(self, place: int, part: Any, rows: Ints) -> Array:
        kind = self.columns[place].kind
        if kind == "text":
            return np.asarray(part.cells.fill_null("").gather(rows).to_numpy(), dtype=object)
        values: Array = part[rows]
        if kind == "nominal":
            kept = self.kept_levels.get(place)
            known = values != MISSING if kept is None else np.isin(values, kept)
            values = np.where(known, values, np.nan)
        if place in self.as_strings:
            distinct, indices = np.unique(values, return_inverse=True)
            return np.array([spelled(value) for value in distinct], dtype=object)[indices]
        return values


def has_pandas() -> bool:
    return find_spec("pandas") is not None


def _pandas_frame(columns: dict[str, Array]) -> Any:
    import pandas

    return pandas.DataFrame(columns)
