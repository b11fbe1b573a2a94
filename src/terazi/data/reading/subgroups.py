"""The groups that `--by` sorts rows into: a column's values, or bands of them."""

from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from terazi.compute.arrays import MISSING, Floats, Ints
from terazi.data.bands import band_codes, band_names, equal_frequency
from terazi.data.cells import Cells
from terazi.data.columns.kinds import kind_of
from terazi.data.columns.levels import level_codes, loosely, observed_levels
from terazi.data.columns.reader import ColumnReader
from terazi.data.reading.counts import WeightedRows
from terazi.data.reading.inference import measured_column
from terazi.data.schema import in_order
from terazi.data.weighting import Weighting
from terazi.messages.errors import InputError
from terazi.messages.names import find
from terazi.messages.translation import gettext
from terazi.messages.wording import quote
from terazi.options.reading import FileOptions, TableOptions

MOST_NUMBERS = 12
"""A column of numbers or dates with more different values is cut into bands."""
BANDS = 4
MOST_GROUPS = 30

Treatment = Literal["values", "bands", "commonest"]


@dataclass(frozen=True, eq=False)
class Subgroups:
    """`codes` index `values`, in which None stands for a blank. `cases` is what each row counts as.

    With the treatment "commonest", one group holds all the rarer values.
    """

    column: str
    values: tuple[str | None, ...]
    treatment: Treatment
    codes: Ints
    cases: Floats

    def after(self, n_rows: int) -> "Subgroups":
        """For a table in which so many rows of no group come first."""
        codes = np.pad(self.codes, (n_rows, 0), constant_values=MISSING)
        return replace(self, codes=codes, cases=np.pad(self.cases, (n_rows, 0)))


def read_subgroups(
    cells: Cells, by: str, options: FileOptions, weighting: Weighting | None = None
) -> Subgroups:
    """With an entry for each row of `cells`, or for each row that counts write out."""
    column, rows = ColumnReader(cells, cells.name(by), options), WeightedRows.of(cells, weighting)
    if not column.n_values:
        message = gettext("{column} is blank in every row, so --by finds no groups in it.")
        raise InputError(message.format(column=quote(column.name)))
    treatment: Treatment = "bands"
    if (banded := _bands(column, options)) is not None:
        names, codes = banded
    else:
        names, codes, treatment = _levels(column)
    codes = np.where(codes == MISSING, len(names), codes).astype(np.int32)
    is_counted = weighting is not None and weighting.kind == "counts"
    cases = rows.weights if is_counted else np.ones(len(rows.lines))
    return Subgroups(column.name, (*names, None), treatment, codes[rows.lines], cases)


def _bands(column: ColumnReader, options: FileOptions) -> tuple[tuple[str, ...], Ints] | None:
    nominal = options.nominal if isinstance(options, TableOptions) else ()
    if column.n_values <= MOST_NUMBERS or find(column.name, nominal) is not None:
        return None
    if (kind := kind_of(column)) not in ("numeric", "date"):
        return None
    measured = measured_column(column, kind)
    values = column.values(measured)
    cuts = equal_frequency(values, np.ones(len(values)), BANDS)
    # Each band ends on a value that occurs, which reads better than a midpoint.
    ends = np.array([values[values <= cut].max() for cut in cuts])
    return band_names(measured, ends), band_codes(values, ends)


def _levels(column: ColumnReader) -> tuple[tuple[str, ...], Ints, Treatment]:
    levels = in_order(observed_levels(column))
    if column.is_ordinal:
        levels = _in_declared_order(column, levels)
    codes = level_codes(column, levels)
    if len(levels) <= MOST_GROUPS:
        return levels, codes, "values"
    sizes = np.bincount(codes[codes != MISSING], minlength=len(levels))
    kept = np.sort(np.argsort(-sizes, kind="stable")[: MOST_GROUPS - 1])
    places = np.full(len(levels), len(kept))
    places[kept] = np.arange(len(kept))
    names = (*(levels[each] for each in kept), gettext("(all other values)"))
    return names, np.where(codes == MISSING, MISSING, places[codes]), "commonest"


def _in_declared_order(column: ColumnReader, levels: tuple[str, ...]) -> tuple[str, ...]:
    """Values that the order does not list come last."""
    places = {loosely(level): place for place, level in enumerate(column.declared_levels)}
    return tuple(sorted(levels, key=lambda level: places.get(loosely(level), len(places))))
