"""A model's decisions on a grid over two columns, with the other columns at typical values."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import polars as pl

from terazi.compute.arrays import MISSING, Bools, Floats, Ints
from terazi.data.schema import Column, Schema
from terazi.data.table import Table
from terazi.data.words import Bag
from terazi.messages.errors import InputError
from terazi.messages.names import locate
from terazi.messages.translation import gettext
from terazi.messages.wording import quote
from terazi.models.drift import QUANTILES
from terazi.models.predictor import Predictor
from terazi.models.trained import TrainedModel

MOST_STEPS, LEAST_STEPS = 200, 60
GRID_BUDGET = 8e9
"""Points of the grid times cells of the training table, which a search for neighbours visits."""
CELLS_A_BLOCK = 2_000_000
MOST_LEVELS = 24
MOST_ROWS = 1000
MARGIN = 0.05
LEAST_SHARE_OF_THE_BULK = 0.2
REFERRED = -1


@dataclass(frozen=True, eq=False)
class GridAxis:
    """Step i is decided at `values[i]`, and drawn from `edges[i]` to `edges[i + 1]`.

    A level's value is its code, and it is drawn around its place among the values.
    """

    column: Column
    values: Floats
    edges: Floats

    def places(self, cells: Floats) -> Floats:
        """Where cells are drawn: NaN for a blank, or for a value that is off the axis."""
        if self.column.has_levels:
            return np.where(np.isin(cells, self.values), self.values.searchsorted(cells), np.nan)
        return np.where((cells >= self.edges[0]) & (cells <= self.edges[-1]), cells, np.nan)


@dataclass(frozen=True, eq=False)
class DrawnRows:
    """`actual` is each row's class or numeric target, and NaN where that is not known.

    They are drawn from the `n_placed` rows that have a place on both axes, of `n_given`.
    """

    x: Floats
    y: Floats
    actual: Floats
    n_placed: int
    n_given: int


@dataclass(frozen=True, eq=False)
class Regions:
    """`decided` is [step of y, step of x]: a class, REFERRED, or a numeric target's estimate.

    `held` has the other features' values, with NaN for one that training never saw filled.
    """

    model: TrainedModel
    x: GridAxis
    y: GridAxis
    decided: Floats
    held: dict[Column, float]
    rows: DrawnRows | None


def region_columns(schema: Schema, names: Sequence[str]) -> tuple[Column, Column]:
    if len(names) != 2:
        raise InputError(gettext("Decision regions need the names of two columns."))
    known, problem = (
        [each.name for each in schema.columns],
        gettext("The model has no column {name}."),
    )
    x, y = (schema.columns[locate(name, known, problem)] for name in names)
    if x == y:
        raise InputError(gettext("Decision regions need two different columns."))
    for column in (x, y):
        if column.kind == "text":
            message = gettext("{column} is free text, which cannot lie along an axis.")
            raise InputError(message.format(column=quote(column.name)))
        if column.kind == "ignored":
            message = gettext("{column} was ignored in training. Name a column that was used.")
            raise InputError(message.format(column=quote(column.name)))
    return x, y


def leading_columns(model: TrainedModel, ranking: Sequence[str]) -> tuple[Column, Column] | None:
    """The first two of `ranking` that can lie along an axis, in the table's order."""
    schema, places = model.schema, {name: place for place, name in enumerate(ranking)}
    filled = [each for each, value in _typical_values(model).items() if not math.isnan(value)]
    if len(filled) < 2:
        return None
    leading = sorted(filled, key=lambda column: places.get(column.name, len(places)))[:2]
    x, y = sorted(leading, key=schema.columns.index)
    return x, y


def decision_regions(
    model: TrainedModel, columns: tuple[Column, Column], table: Table | None
) -> Regions:
    """The axes span the `table`'s rows or, without one, the training rows."""
    affordable = math.sqrt(GRID_BUDGET / (model.rows * len(model.schema.used)))
    steps = int(np.clip(affordable, LEAST_STEPS, MOST_STEPS))
    x, y = (
        _level_axis(model, each) if each.has_levels else _number_axis(model, each, table, steps)
        for each in columns
    )
    held = {each: value for each, value in _typical_values(model).items() if each not in columns}
    across, up = (each.ravel() for each in np.meshgrid(x.values, y.values))
    n_blocks = math.ceil(len(across) * len(model.schema.used) / CELLS_A_BLOCK)
    blocks = [
        _decided(model, len(points), held | {x.column: across[points], y.column: up[points]})
        for points in np.array_split(np.arange(len(across)), n_blocks)
    ]
    decided = np.concatenate(blocks).reshape(len(y.values), len(x.values))
    return Regions(model, x, y, decided, held, None if table is None else _drawn_rows(table, x, y))


def _typical_values(model: TrainedModel) -> dict[Column, float]:
    """The training rows' median or commonest level."""
    schema, profile, typical = model.schema, model.profile, {}
    for column, cuts in zip(schema.numeric, profile.cuts, strict=True):
        median = float(cuts[QUANTILES.index(0.5)]) if len(cuts) else math.nan
        typical[column] = float(np.floor(median)) if column.kind != "numeric" else median
    for column, shares in zip(schema.nominal, profile.shares[len(schema.numeric) :], strict=True):
        typical[column] = float(shares[1:].argmax()) if column.levels else math.nan
    return typical


def _cells(table: Table, column: Column) -> Floats:
    cells = table.by_name()[column.name]
    return np.where(cells == MISSING, np.nan, cells) if column.kind == "nominal" else cells


def _no_values(column: Column) -> InputError:
    message = gettext("{column} was blank in every training row, so it cannot be drawn.")
    return InputError(message.format(column=quote(column.name)))


def _level_axis(model: TrainedModel, column: Column) -> GridAxis:
    """An ordinal column has all its levels, and a nominal one its commonest."""
    codes = np.arange(len(column.levels))
    if not len(codes):
        raise _no_values(column)
    if column.kind == "nominal":
        shares = model.profile.shares[model.schema.features.index(column)][1:]
        codes = np.sort(np.argsort(-shares, kind="stable")[:MOST_LEVELS])
    return GridAxis(column, codes.astype(np.float64), np.arange(-0.5, len(codes), dtype=float))


def _number_axis(model: TrainedModel, column: Column, table: Table | None, steps: int) -> GridAxis:
    cells = np.empty(0) if table is None else _cells(table, column)
    cells = cells[np.isfinite(cells)]
    # With the bulk of the training rows, so that a table of a few cases has its surroundings.
    cuts = model.profile.cuts[model.schema.numeric.index(column)]
    known = np.append(cells, cuts)
    if not len(known):
        raise _no_values(column)
    low, high = known.min(), known.max()
    if len(cuts) and cuts[1] < cuts[-1] and len(cells):
        bulk = np.append(np.quantile(cells, [0.01, 0.99]), cuts)
        if np.ptp(bulk) < LEAST_SHARE_OF_THE_BULK * (high - low):  # far values would crush it
            near = known[abs(known - np.median(bulk)) <= 2 * np.ptp(bulk)]
            low, high = near.min(), near.max()
    is_constant = np.nextafter(low, np.inf) >= high
    margin = max(1, MARGIN * abs(high)) if is_constant else MARGIN * (high - low)
    edges = np.linspace(low - margin, high + margin, steps + 1)
    values = (edges[:-1] + edges[1:]) / 2
    if column.kind == "date" and not (cells % 1).any() and high - low >= 1:
        values = values.round()  # a model that was given days is not asked about hours
    if column.is_clock:
        values = values.clip(0, 24)
    return GridAxis(column, values, edges)


def _decided(model: TrainedModel, n_rows: int, cells: dict[Column, float | Floats]) -> Floats:
    """Texts are empty, and an amount that is no feature is blank, which counts as its mean."""
    schema = model.schema

    def stacked(columns: Sequence[Column]) -> Floats:
        lines = [np.broadcast_to(cells[each], n_rows) for each in columns]
        return np.array(lines, dtype=np.float64).reshape(len(columns), n_rows)

    codes: Ints = np.nan_to_num(stacked(schema.nominal), nan=MISSING).astype(np.int32)
    no_text = pl.Series([None] * n_rows, dtype=pl.String)
    table = Table(
        schema,
        stacked(schema.numeric),
        codes,
        np.full(n_rows, MISSING, dtype=np.int32),
        np.ones(n_rows),
        tuple(Bag.of(no_text) for _ in schema.texts),
        amounts=np.full((n_rows, len(schema.amounts)), np.nan) if schema.amounts else None,
    )
    prediction = Predictor(model).predict_table(table)
    if not schema.classes:
        return prediction.probabilities[:, 0]
    decided = prediction.decisions.astype(np.float64)
    if (referred := prediction.referred) is not None:
        decided[referred] = REFERRED
    return decided


def _drawn_rows(table: Table, x: GridAxis, y: GridAxis) -> DrawnRows:
    across, up = (axis.places(_cells(table, axis.column)) for axis in (x, y))
    is_placed: Bools = ~np.isnan(across + up)
    # Shuffled, so that in a sorted table no class is drawn over all the others.
    rows = np.random.default_rng(0).permutation(np.flatnonzero(is_placed))[:MOST_ROWS]
    actual = table.measured
    if actual is None:
        actual = np.where(table.labels == MISSING, np.nan, table.labels)
    return DrawnRows(across[rows], up[rows], actual[rows], int(is_placed.sum()), table.n_rows)
