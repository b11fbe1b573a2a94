"""Refusing a last row of sums that has a class, and that no word such as Total gave away."""

import numpy as np

from terazi.data.cells import Cells
from terazi.data.table import Table
from terazi.messages.doubts import Doubt, with_doubt
from terazi.messages.errors import InputError
from terazi.messages.translation import gettext


def refuse_totals(cells: Cells, table: Table) -> None:
    if not cells.from_text or cells.lines is None or table.n_rows <= 5:
        return
    numbers = table.numbers
    if any(is_rank := [column.kind == "ordinal" for column in table.schema.numeric]):
        numbers = numbers[~np.array(is_rank)]
    above, last = numbers[:, :-1], numbers[:, -1]
    if not (np.fmax.reduce(above[:, :1000], axis=1) < last).any():  # the usual case, cheaply
        return
    summed = np.isclose(np.nansum(above, axis=1), last, rtol=1e-6)
    if (summed & (np.fmax.reduce(above, axis=1) < last)).sum() > len(last) / 2:
        message = gettext("{place} holds the columns' totals. Leave it out with --skip {line}.")
        line = int(cells.lines[-1])
        error = InputError(message.format(place=cells.place(table.n_rows - 1), line=line))
        raise with_doubt(error, Doubt("totals", line=line))
