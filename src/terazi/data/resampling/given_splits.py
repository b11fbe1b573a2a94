"""Rounds that a user's own splitter or list of indices gives, and whether they suit intervals."""

import inspect
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
import polars as pl

from terazi.compute.arrays import Array, Ints, Longs
from terazi.data.cells import Cells, as_text
from terazi.data.reading.dataset import Dataset
from terazi.data.resampling.schemes import MOST_ROUNDS, Resampling
from terazi.data.resampling.splits import Splits, rest_of, units_of
from terazi.data.table import Table
from terazi.messages.errors import InputError, first_line
from terazi.messages.translation import gettext, ngettext
from terazi.options.python_call import splitter_name

MOST_UNTAUGHT = 0.1
"""The share of the tested rows whose class their round may never have trained on."""


@dataclass(frozen=True, eq=False)
class GivenSplitter:
    """`splitter` has scikit-learn's `split`, or is itself the pairs of training and test indices.

    `data` is the table as the user gave it, and `cells` holds every one of its rows.
    """

    splitter: Any
    data: Any
    cells: Cells
    group: str | None = None

    def resampling(self, dataset: Dataset) -> Resampling:
        table, name = dataset.table, splitter_name(self.splitter)
        splits = self._splits(dataset)
        description = ngettext(
            "The models were tested in {count:,} round, given by {splitter}.",
            "The models were tested in {count:,} rounds, given by {splitter}.",
            len(splits),
        ).format(count=len(splits), splitter=name)
        flaw = _flaw(table, splits)
        kind = "given" if flaw else _kind(table, splits)
        return Resampling(kind, name, description, splits, is_given=True, flaw=flaw)

    def _splits(self, dataset: Dataset) -> Splits:
        """A user's row may have been set aside, or written out as several of the table's."""
        table = dataset.table
        places = np.searchsorted(self.cells.row_numbers, dataset.row_numbers)
        copies = np.bincount(places, minlength=self.cells.n_rows)
        starts = np.cumsum(copies) - copies
        tests: list[Ints] = []
        trainings: list[Ints | None] = []
        for number, pair in enumerate(self._pairs(table), 1):
            if number > MOST_ROUNDS:
                message = gettext(
                    "resampling gives over {most:,} rounds. For leave-one-out on a long table,"
                    ' give resampling="loo".'
                )
                raise InputError(message.format(most=MOST_ROUNDS))
            train, test = (
                _written_out(each, starts, copies) for each in _indices(pair, len(copies), number)
            )
            if not len(train):
                message = gettext("Round {round} of resampling has no row to train on.")
                raise InputError(message.format(round=number))
            if len(test):
                tests.append(np.sort(test))
                # Stored only where it must be, or leave-one-out would take rows squared.
                trainings.append(
                    None if np.array_equal(train, rest_of(table.all_rows, test)) else train
                )
        if not tests:
            raise InputError(
                gettext(
                    "resampling gives no round with rows to test. A generator serves only once."
                )
            )
        if all(each is None for each in trainings):
            return Splits.of(table.all_rows, tests)
        return Splits.of(
            table.all_rows, tests, partial(_training, table.all_rows, trainings, tests)
        )

    def _pairs(self, table: Table) -> Iterator[Any]:
        try:
            if not hasattr(self.splitter, "split"):
                yield from self.splitter
                return
            is_array = hasattr(self.data, "shape")
            features = self.data if is_array else pl.DataFrame(self.cells.columns)
            groups: dict[str, Array | None] = {}
            if self.group is not None:
                groups["groups"] = self._values(self.group)
            elif "groups" in inspect.signature(self.splitter.split).parameters:
                groups["groups"] = None
            yield from self.splitter.split(features, self._values(table.schema.target), **groups)
        except Exception as error:
            if self.group is None and "groups" in str(error):
                message = gettext("{splitter} could not split the rows: {error} Give group=.")
            else:
                message = gettext("{splitter} could not split the rows: {error}")
            name = splitter_name(self.splitter)
            raise InputError(message.format(splitter=name, error=first_line(error))) from error

    def _values(self, name: str) -> Array:
        """Splitters refuse blanks. Those rows are set aside later, so any value serves for them."""
        column = self.cells.columns[self.cells.name(name)]
        if column.dtype.is_float():
            column = column.fill_nan(None)
        elif not (column.dtype.is_integer() or column.dtype == pl.Boolean):
            column = as_text(column)
            numbers = column.cast(pl.Int64, strict=False)
            is_whole = (numbers.count(), numbers.n_unique()) == (column.count(), column.n_unique())
            if self.cells.from_text and is_whole:  # as a frame of the same file would have them
                column = numbers
        return np.asarray(column.fill_null(column.drop_nulls().mode().sort()[0]).to_numpy())


def _indices(pair: Any, n_rows: int, number: int) -> list[Longs]:
    """Of a round's training rows and of its test rows. Either may be given as a mask."""
    problem = gettext(
        "Round {round} of resampling must be a pair: the positions of the rows to train on, and of"
        " those to test, from 0 to {last:,}."
    ).format(round=number, last=n_rows - 1)
    try:
        train, test = (np.asarray(each) for each in pair)
    except (TypeError, ValueError):
        raise InputError(problem) from None
    parts = []
    for part in train, test:
        if part.dtype == bool and part.shape == (n_rows,):
            parts.append(np.flatnonzero(part))
        elif part.shape == (0,) or (
            part.ndim == 1 and part.dtype.kind in "iu" and 0 <= part.min() <= part.max() < n_rows
        ):
            parts.append(part.astype(np.int64))
        else:
            raise InputError(problem)
    return parts


def _written_out(places: Longs, starts: Longs, copies: Longs) -> Ints:
    """The table's rows for these rows of the user's, in the same order."""
    counts = copies[places]
    within = np.arange(counts.sum()) - np.repeat(np.cumsum(counts) - counts, counts)
    return np.asarray(np.repeat(starts[places], counts) + within, dtype=np.int32)


def _training(rows: Ints, trainings: list[Ints | None], tests: list[Ints], index: int) -> Ints:
    stored = trainings[index]
    return rest_of(rows, tests[index]) if stored is None else stored


def _kind(table: Table, splits: Splits) -> str:
    """That of our own scheme whose rounds are like these."""
    times_tested = np.bincount(splits.test_rows, minlength=table.n_rows)
    if splits.training is None and not np.ptp(times_tested):
        n_units = units_of(table, table.all_rows).max() + 1
        return "loo" if len(splits) == n_units and times_tested[0] == 1 else "cv"
    seen = np.zeros(table.n_rows, dtype=bool)
    for index in range(len(splits)):
        if seen[splits.test(index)].any():
            return "given"
        seen[splits.train(index)] = seen[splits.test(index)] = True
    return "forward" if len(splits) > 1 else "given"


def _flaw(table: Table, splits: Splits) -> str | None:
    """Why the tested rows cannot stand for new rows, if they cannot."""
    n_untaught = 0
    for index in range(len(splits)):
        train, test = splits.train(index), splits.test(index)
        if message := _flaw_of_round(table, train, test):
            return message.format(round=index + 1)
        n_untaught += int(np.isin(table.labels[test], table.labels[train], invert=True).sum())
    if (share := n_untaught / len(splits.test_rows)) <= MOST_UNTAUGHT:
        return None
    return gettext(
        "{share:.0%} of the tested rows have a class that their round never trained on, as when a"
        " table that is sorted by class is split without shuffling."
    ).format(share=share)


def _flaw_of_round(table: Table, train: Ints, test: Ints) -> str | None:
    if np.isin(test, train, kind="table").any():
        return gettext("Round {round} tests rows that it also trains on.")
    if not np.diff(test).all():
        return gettext("Round {round} tests the same row more than once.")
    if table.groups is not None and np.isin(table.groups[test], table.groups[train]).any():
        return gettext("Round {round} tests rows of a group that it also trains on.")
    if table.times is not None and table.times[train].max() > table.times[test].min():
        return gettext("Round {round} trains on rows that are later than some that it tests.")
    return None
