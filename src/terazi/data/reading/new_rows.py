"""Reading further rows as the training rows were read. Their schema is never guessed again."""

from collections.abc import Iterator
from dataclasses import replace
from typing import TypeVar

import numpy as np

from terazi.compute.arrays import MISSING, Ints
from terazi.data.cells import Cells
from terazi.data.class_names import as_class
from terazi.data.columns.levels import label_codes, merge_notices, observed_classes
from terazi.data.columns.orders import with_model_orders
from terazi.data.columns.reader import ColumnReader
from terazi.data.given_rows import with_blank_rows
from terazi.data.reading.counts import WeightedRows
from terazi.data.reading.dataset import Dataset
from terazi.data.reading.row_encoder import RowEncoder
from terazi.data.reading.rows import labelled_rows, without_blanks
from terazi.data.reading.sources import read_blocks, read_cells
from terazi.data.reading.subgroups import read_subgroups
from terazi.data.schema import Schema, in_order
from terazi.data.table import Table
from terazi.messages.errors import InputError, Notice
from terazi.messages.names import find
from terazi.messages.translation import gettext, ngettext
from terazi.messages.wording import quoted
from terazi.options.reading import FileOptions, TableOptions

Options = TypeVar("Options", bound=FileOptions)


def with_blank_marks(options: Options, schema: Schema) -> Options:
    """With what training said of blanks, except where the options now say otherwise."""
    dialect = schema.dialect
    if not (dialect.blank_marks or dialect.not_missing):
        return options
    marks = (mark for mark in dialect.blank_marks if mark not in options.not_missing)
    return replace(
        options,
        missing=(*marks, *options.missing),
        not_missing=(*dialect.not_missing, *options.not_missing),
    )


def read_new_blocks(
    schema: Schema, data: object, options: FileOptions
) -> Iterator[tuple[Cells, Table]]:
    """Each block as it was given and as it is encoded. The last table has all the notices."""
    encoder = RowEncoder(schema, with_blank_marks(options, schema))
    for cells in with_blank_rows(read_blocks(data, options, schema)):
        yield cells, encoder.encode(cells)


def read_new_row(schema: Schema, data: object, options: FileOptions, number: int) -> Table:
    """One row, counting from 1. The others only lend their evidence of how it is written."""
    encoder, before = RowEncoder(schema, with_blank_marks(options, schema)), 0
    row = None
    for cells in with_blank_rows(read_blocks(data, options, schema)):
        encoder.observe(cells)
        if before < number <= before + cells.n_rows:
            row = cells.keep(np.arange(cells.n_rows) == number - before - 1)
        before += cells.n_rows
        if row is not None and not encoder.is_in_doubt(row):
            break
    if row is None:
        message = ngettext(
            "There is no row {number:,}: the table has {count:,} row.",
            "There is no row {number:,}: the table has {count:,} rows.",
            before,
        )
        raise InputError(message.format(number=number, count=before))
    return encoder.encode(row)


def read_labelled_rows(schema: Schema, data: object, options: FileOptions) -> Table:
    """The rows whose class the schema has."""
    options = with_blank_marks(options, schema)
    cells = read_cells(data, options, schema)
    target = ColumnReader(cells, cells.name(schema.target), options)
    labels, notices = class_codes(target, schema.classes)
    table = replace(RowEncoder(schema, options).encode(cells), labels=labels)
    return table.take(table.all_rows[labels != MISSING]).with_notices(*notices)


def read_rows_with_any_targets(schema: Schema, data: object, options: FileOptions) -> Table:
    """Every row, with its class or numeric target where the table gives one."""
    options = with_blank_marks(options, schema)
    cells = read_cells(data, options, schema)
    table = RowEncoder(schema, options).encode(cells)
    if find(schema.target, list(cells.columns)) is None:
        return table
    target = ColumnReader(cells, cells.name(schema.target), options)
    if not schema.classes:
        return replace(table, measured=target.numbers())
    return replace(table, labels=label_codes(target, schema.classes))


def class_codes(target: ColumnReader, classes: tuple[str, ...]) -> tuple[Ints, list[Notice]]:
    """MISSING for a blank or another class, with notices that those rows are set aside."""
    labels = label_codes(target, classes)
    if (labels == MISSING).all():
        message = gettext("No row of {source} has one of the model's classes.")
        raise InputError(message.format(source=target.cells.source))
    notices = [*without_blanks(target, "missing-class").notices]
    notices += merge_notices(target, classes)
    if len(unknown := target.text.filter(labels == MISSING).drop_nulls()):
        message = ngettext(
            "Set aside {count:,} row with a class that the model does not know: {classes}.",
            "Set aside {count:,} rows with a class that the model does not know: {classes}.",
            len(unknown),
        ).format(count=len(unknown), classes=quoted(unknown.unique().sort()))
        notices.append(Notice("new-class", message))
    return labels, notices


def with_test_rows(
    dataset: Dataset, test: object, options: TableOptions, by: str | None = None
) -> tuple[Dataset, Table, str]:
    """The training rows alone, then followed by a test table's, and that table's name.

    Both have any classes that only the test table has, and the notices of both tables. The test
    table's weights are of the same kind as the training table's.
    """
    training, known = dataset.table, dataset.table.schema.classes
    options = with_blank_marks(options, training.schema)
    cells = with_model_orders(read_cells(test, options, training.schema), training.schema)
    target = labelled_rows(cells, cells.name(training.schema.target), options)
    cells, observed = target.cells, observed_classes(target)
    unknown = sorted(level for level in observed if as_class(level, known) not in known)
    if len(unknown) == len(observed):
        message = gettext(
            "{test} has the classes {unknown}, but {source} has {known}. Spell them alike."
        ).format(
            test=cells.source, unknown=quoted(unknown), source=dataset.source, known=quoted(known)
        )
        raise InputError(message)
    classes = in_order([*known, *unknown])
    schema = replace(training.schema, classes=classes)
    new_labels = np.array([classes.index(label) for label in known], dtype=np.int32)
    training = replace(training, schema=schema, labels=new_labels[training.labels])
    tested = replace(RowEncoder(schema, options).encode(cells), labels=label_codes(target, classes))
    rows = WeightedRows.of(cells, training.weighting)
    tested = rows.applied_to(tested).with_notices(*merge_notices(target, classes))
    if unknown:
        message = gettext("Only {source} has the class {classes}; no model can predict it.")
        message = message.format(source=cells.source, classes=quoted(unknown))
        tested = tested.with_notices(Notice("new-class", message))
    both = training.followed_by(tested)
    training = replace(training, notices=both.notices)
    row_numbers = np.append(dataset.row_numbers, cells.row_numbers[rows.lines])
    if by is not None:
        subgroups = read_subgroups(cells, by, options, training.weighting)
        dataset = replace(dataset, subgroups=subgroups.after(training.n_rows))
    return replace(dataset, table=training, row_numbers=row_numbers), both, cells.source
