"""A confusion matrix that is typed, in place of a table of predictions."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NoReturn

from terazi.messages.errors import InputError
from terazi.messages.translation import N_, gettext
from terazi.messages.wording import quote, sentences
from terazi.options import checks
from terazi.options.declaration import Options, option

_EXAMPLE = '"150 40; 60 250"'
_END_OF_ROW = re.compile(r"[;\r\n\])}]")
_CELL = re.compile(r"[^\s,\[({]+")
# 1.000 and the 000 of 1,000 are no counts: either is likelier a thousand.
_COUNT = re.compile(r"(0|[1-9][0-9]{0,29})(?:\.0?)?")


def _matrix(_name: str, value: Any) -> str:
    """In the form of the example, whichever way it came."""
    rows = _typed_rows(value) if isinstance(value, str) else _given_rows(value)
    counts = [[_count(cell) for cell in row] for row in rows]
    if len(counts) < 2:
        _refuse(gettext("The matrix needs a row for each of at least two classes."))
    for place, row in enumerate(counts, 1):
        if len(row) != len(counts):
            message = gettext(
                "The matrix has {size:,} rows, so each needs {size:,} counts, but row {row:,} has"
                " {found:,}."
            )
            _refuse(message.format(size=len(counts), row=place, found=len(row)))
    return "; ".join(" ".join(row) for row in counts)


def _typed_rows(text: str) -> list[list[str]]:
    if re.search(r",\s*,", text):
        _refuse(gettext("The matrix has an empty cell."))
    return [cells for row in _END_OF_ROW.split(text) if (cells := _CELL.findall(row))]


def _given_rows(value: Any) -> list[list[str]]:
    rows = value.to_numpy() if hasattr(value, "to_numpy") else value
    try:
        if not any(isinstance(row, str) for row in rows):
            return [[str(cell) for cell in row] for row in rows]
    except TypeError:
        pass
    raise InputError(gettext("matrix must be a list of rows, each of them a list of counts."))


def _count(cell: str) -> str:
    if (match := _COUNT.fullmatch(cell)) is None:
        message = gettext("{cell} in the matrix is not a count of rows.")
        _refuse(message.format(cell=quote(cell)))
    return match[1]


def _refuse(problem: str) -> NoReturn:
    remedy = gettext(
        "Write whole numbers without thousands marks, and a semicolon between rows, as in"
        " {example}."
    )
    raise InputError(sentences(problem, remedy.format(example=_EXAMPLE)))


def _class_names(name: str, value: Any) -> tuple[str, ...]:
    """One text is a list with commas. Several are names, which may then hold commas."""
    names = checks.names(name, value)
    return tuple(each.strip() for each in (names[0].split(",") if len(names) == 1 else names))


@dataclass(frozen=True, kw_only=True)
class MatrixOptions(Options):
    matrix: Any = option(
        None,
        N_(
            'A confusion matrix in place of DATA, as "150 40; 60 250". Rows are actual classes, and'
            " columns predicted ones. Of two classes the first is positive."
        ),
        python_help=N_("It may also be a list of rows, or an array."),
        check=_matrix,
        typed_as=str | None,
        leading_hyphen=True,
    )
    classes: str | Sequence[Any] = option(
        (),
        N_(
            "The names of the matrix's classes, in its order. By default yes,no or A,B,C and so on."
        ),
        check=_class_names,
        typed_as=Sequence[str],
        leading_hyphen=True,
    )

    @property
    def matrix_counts(self) -> list[list[int]]:
        return [[int(cell) for cell in row.split()] for row in self.matrix.split(";")]
