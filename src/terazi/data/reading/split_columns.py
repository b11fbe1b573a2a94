"""The columns that say how rows may be split: their groups and their times."""

from dataclasses import replace

import numpy as np

from terazi.data.centuries import century_notices
from terazi.data.columns.kinds import kind_of
from terazi.data.columns.reader import ColumnReader
from terazi.data.reading.inference import comma_notices, measured_column
from terazi.data.schema import Kind
from terazi.data.table import Table
from terazi.messages.errors import InputError
from terazi.messages.translation import gettext
from terazi.messages.wording import quote


def with_groups(table: Table, column: ColumnReader) -> Table:
    _refuse_blanks(column, gettext("{place}: {column} is blank, but every row needs a group."))
    return replace(table, groups=column.text.rank("dense").to_numpy().astype(np.int32))


def with_times(table: Table, column: ColumnReader) -> Table:
    _refuse_blanks(column, gettext("{place}: {column} is blank, but every row needs a time."))
    if kind_of(column) == "date":
        kind: Kind = "date"
        notices = century_notices(column.short_years, column.name)
    else:
        kind, notices = "numeric", [*comma_notices([column])]
    return replace(table, times=column.values(measured_column(column, kind))).with_notices(*notices)


def _refuse_blanks(column: ColumnReader, message: str) -> None:
    for row in column.text.is_null().arg_true().head(1):
        raise InputError(message.format(place=column.cells.place(row), column=quote(column.name)))
