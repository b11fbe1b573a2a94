"""Telling counts from other weights, and turning a file's weighted lines into rows.

Counted lines are written out, so that every learner, split and interval sees that many rows.
"""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace

import numpy as np
import polars as pl

from terazi.compute.arrays import Bools, Floats, Ints
from terazi.data.cells import Cells, tidy
from terazi.data.table import Table
from terazi.data.weighting import Weighting
from terazi.io import limits
from terazi.messages.doubts import Doubt, with_doubt
from terazi.messages.errors import InputError, Notice
from terazi.messages.translation import gettext
from terazi.options.reading import WeightKind, WeightOption

LEAST_MIXED_SHARE = 0.1
LEAST_MIXED_LINES = 10
LEAST_BUNDLES = 10
"""A line that is too heavy to write out is still cut finely enough to be split across folds."""


@dataclass(frozen=True, eq=False)
class WeightedRows:
    """Each row's line, as an index, and its weight."""

    lines: Ints
    weights: Floats
    notices: tuple[Notice, ...] = ()

    @classmethod
    def of(cls, cells: Cells, weighting: Weighting | None) -> "WeightedRows":
        lines = np.arange(cells.n_rows, dtype=np.int32)
        if cells.weights is None:
            return cls(lines, np.ones(cells.n_rows))
        if weighting is None or weighting.kind == "relative":
            return cls(lines, cells.weights / cells.weights.mean())
        _refuse_fractions(cells, cells.weights)
        limits.check_count_total(cells.weights.sum(), cells.source)
        copies = _copies(cells.weights, len(cells.columns))
        limits.check_rows(n_rows := int(copies.sum()), cells.source)
        lines = np.repeat(lines, copies)
        notices = _bundle_notices(cells.source, int(cells.weights.sum()), n_rows)
        return cls(lines, (cells.weights / copies)[lines], notices)

    def applied_to(self, table: Table) -> Table:
        """`table` has a row for each line."""
        rows = table if len(self.lines) == table.n_rows else table.take(self.lines)
        return replace(rows, weights=self.weights).with_notices(*self.notices)


def weighting_of(
    cells: Cells, options: WeightOption, target: str, features: Collection[str]
) -> Weighting | None:
    """None for a table without weights."""
    weights, column = cells.weights, None if options.weight is None else cells.name(options.weight)
    if weights is None and options.weight_kind is not None:
        raise InputError(gettext("--weight-kind needs --weight, to name the column of weights."))
    if weights is None or (options.weight is None and (weights == 1).all()):
        return None
    kind = options.weight_kind or _likely_kind(cells, weights, target, features, column)
    rows = int(weights.sum()) if kind == "counts" else cells.n_rows
    return Weighting(column, kind, options.weight_kind is None, cells.n_rows, rows)


def _likely_kind(
    cells: Cells, weights: Floats, target: str, features: Collection[str], column: str | None
) -> WeightKind:
    """Rows may have been counted by the features, or also by columns that are now left out."""
    if _fractional(weights).any() or not np.ptp(weights):
        return "relative"
    others = {name: _comparable(each) for name, each in cells.columns.items() if name != column}
    used = [others.pop(name) for name in features if name in others and name != target]
    classes = others.pop(target, None)
    if classes is None:  # the weights are the classes themselves
        return "relative"
    # A column that differs on every line only numbers the lines.
    left_out = [each for each in others.values() if each.n_unique() < cells.n_rows]
    is_tally = _is_tally(used, classes) or (left_out and _is_tally([*used, *left_out], classes))
    return "counts" if is_tally else "relative"


def _comparable(cells: pl.Series) -> pl.Series:
    return cells if cells.dtype.is_numeric() else tidy(cells, ())


def _is_tally(columns: Iterable[pl.Series], classes: pl.Series) -> bool:
    """Whether no line is repeated, though many share all but their class with another.

    Separate cases that are so often alike would also agree in their class now and then.
    """
    frame = pl.DataFrame({str(place): each for place, each in enumerate(columns)})
    if not frame.width or frame.with_columns(classes.alias("class")).is_duplicated().any():
        return False
    lines = frame.height
    enough = min(max(LEAST_MIXED_SHARE * lines, LEAST_MIXED_LINES), lines / 2)
    return bool(frame.is_duplicated().sum() >= enough)


def _fractional(weights: Floats) -> Bools:
    return np.asarray(weights % 1 != 0)


def _refuse_fractions(cells: Cells, weights: Floats) -> None:
    for line in np.flatnonzero(_fractional(weights))[:1]:
        message = gettext(
            "{place}: the weight {weight} is not a whole number, so it cannot be a count."
            " Correct it, or give --weight-kind relative."
        )
        error = InputError(message.format(place=cells.place(line), weight=float(weights[line])))
        raise with_doubt(error, Doubt("fractional_count"))


def _copies(counts: Floats, n_columns: int) -> Ints:
    """The rows for each line: its count, or past the limit its share of the limit."""
    most = min(limits.COUNTED_ROWS, limits.COUNTED_CELLS // n_columns)
    shares = np.ceil(counts * (most / counts.sum()))
    return np.asarray(np.minimum(counts, np.maximum(shares, LEAST_BUNDLES)), dtype=np.int32)


def _bundle_notices(source: str, total: int, n_rows: int) -> tuple[Notice, ...]:
    if n_rows == total:
        return ()
    message = gettext(
        "{source} has counts that add up to {total:,}, too many to write out, so they were bundled"
        " into {rows:,} rows. Every total is kept, but intervals and tests are those of about"
        " {rows:,} rows, and so err on the cautious side."
    )
    return (Notice("bundled-counts", message.format(source=source, total=total, rows=n_rows)),)
