"""A joint table as it is typed: a column for each variable, and last the probability."""

import math

import numpy as np

from terazi.bayesnet.formats.definitions import number_or_fraction
from terazi.bayesnet.nodes import fault_at
from terazi.bayesnet.tables import MOST_PARENTS
from terazi.compute.arrays import Floats
from terazi.data.cells import Cells, tidy
from terazi.data.reading.sources import read_cells
from terazi.io.files import PathLike
from terazi.messages.errors import InputError
from terazi.messages.names import fold
from terazi.messages.translation import gettext
from terazi.messages.wording import quote
from terazi.options.reading import FileOptions

MOST_COMBINATIONS = 100_000


def read_joint_rows(path: PathLike, encoding: str | None) -> tuple[dict[str, list[str]], Floats]:
    """Each variable's states, and the table. A combination without a row has the probability 0."""
    cells = read_cells(path, FileOptions(encoding=encoding))
    if len(cells.columns) < 2 or not cells.n_rows:
        message = gettext(
            "{source} is no joint table. That has a column for each variable and then one of"
            " probabilities, with a row for each combination of states."
        )
        raise InputError(message.format(source=cells.source))
    *names, last = cells.columns
    _check_size(cells, cells.n_rows)
    probabilities = _probabilities(cells, last)
    coded = {name: _states_and_codes(cells, name) for name in names}
    shape = [len(states) for states, _ in coded.values()]
    _check_size(cells, math.prod(shape))
    table = np.full(shape, np.nan)
    for row, index in enumerate(zip(*(codes for _, codes in coded.values()), strict=True)):
        if not np.isnan(table[index]):
            raise fault_at(cells.place(row), gettext("an earlier row has the same states."))
        table[index] = probabilities[row]
    return {name: states for name, (states, _) in coded.items()}, np.nan_to_num(table)


def _check_size(cells: Cells, combinations: int) -> None:
    if combinations > MOST_COMBINATIONS or len(cells.columns) - 1 > MOST_PARENTS:
        message = gettext(
            "{source} is over a joint table's limit of {combinations:,} combinations of states or"
            " {variables} variables."
        )
        raise InputError(
            message.format(
                source=cells.source, combinations=MOST_COMBINATIONS, variables=MOST_PARENTS
            )
        )


def _probabilities(cells: Cells, name: str) -> list[float]:
    values = []
    for row, text in enumerate(tidy(cells.columns[name], ()).fill_null("")):
        # A probability has no thousands, so a comma can only be the decimal mark.
        value = number_or_fraction(text.replace(",", ".").strip("% "))
        if value is not None and "%" in text:
            value /= 100
        if value is None or not 0 <= value <= 1:
            problem = gettext(
                "{value} is no probability, which the last column of a joint table must hold."
            )
            raise fault_at(cells.place(row), problem.format(value=quote(text)))
        values.append(value)
    return values


def _states_and_codes(cells: Cells, name: str) -> tuple[list[str], list[int]]:
    """The states are in the order of the rows, whatever their case."""
    states: dict[str, tuple[int, str]] = {}
    codes = []
    for row, text in enumerate(tidy(cells.columns[name], ("",))):
        if text is None:
            problem = gettext("the state of {variable} is blank.").format(variable=quote(name))
            raise fault_at(cells.place(row), problem)
        codes.append(states.setdefault(fold(text), (len(states), text))[0])
    return [text for _, text in states.values()], codes
