"""The options that say how a table is to be read."""

from collections.abc import Collection, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any, Literal, Protocol

from terazi.messages.translation import N_
from terazi.options import checks
from terazi.options.declaration import READING, REQUIRED, Options, option
from terazi.options.orders import Orders, orders

WeightKind = Literal["counts", "relative"]


class _Array(Protocol):
    """NumPy's own type for this would make `--help` import NumPy."""

    def __array__(self) -> Any: ...


NameOrValues = str | Collection[Any] | _Array
"""A column: by its name, or as an array, a list or a Series with one entry a row."""
AS_VALUES = N_("It may also be an array, a list or a Series, with one entry a row.")


@dataclass(frozen=True)
class DataArgument(Options):
    data: Any = option(
        REQUIRED,
        N_(
            "The table: CSV, TSV, xlsx, Parquet, ARFF, SPSS or Stata; or - for CSV on"
            " standard input."
        ),
        python_help=N_("It may also be a pandas or Polars frame, an array, or a dict of columns."),
        typed_as=str,
        argument=True,
        leading_hyphen=True,
        file="read",
    )


@dataclass(frozen=True, kw_only=True)
class FileOptions(Options):
    """How a file is written."""

    heading = READING

    missing: Sequence[str] = option((), N_("A further mark for a blank cell."), check=checks.names)
    not_missing: Sequence[str] = option(
        (), N_("A usual mark for a blank, such as NA, that is a value here."), check=checks.names
    )
    encoding: str | None = option(
        None, N_("The text's encoding, if it is not UTF-8: cp1254, cp1252, utf-16, ...")
    )
    separator: str | None = option(
        None, N_('The character between cells, "tab" or "space". By default it is detected.')
    )
    decimal: Literal[".", ","] | None = option(
        None,
        N_("The decimal mark, where a number such as 1.234 leaves it in doubt."),
        check=checks.one_of(".", ","),
    )
    dates: Literal["day_first", "month_first"] | None = option(
        None,
        N_("Which comes first, where a date such as 01/02/2024 leaves it in doubt."),
        check=checks.one_of("day_first", "month_first"),
    )
    sheet: str | None = option(
        None, N_("The sheet of a workbook. By default the first visible one that has a table.")
    )
    header: bool | None = option(
        None, N_("Whether the first row holds the columns' names, if that is in doubt.")
    )
    skip: Sequence[int] = option(
        (),
        N_("The number of a line to leave out, such as a title, units or totals."),
        check=checks.line_numbers,
    )


@dataclass(frozen=True, kw_only=True)
class IgnoreOption(Options):
    heading = READING

    ignore: Sequence[str] = option((), N_("A column to leave out."), check=checks.names)


@dataclass(frozen=True, kw_only=True)
class WeightOption(Options):
    heading = READING

    weight: NameOrValues | None = option(
        None,
        N_("A column that holds each row's weight."),
        python_help=AS_VALUES,
        typed_as=str | None,
    )
    weight_kind: WeightKind | None = option(
        None,
        N_(
            "Whether a weight counts so many identical rows, or is relative, like a survey's."
            " By default it is judged from the table."
        ),
        check=checks.one_of("counts", "relative"),
    )


@dataclass(frozen=True)
class TableOptions(WeightOption, IgnoreOption, FileOptions):
    """What a table's columns mean."""

    heading = READING

    target: NameOrValues | None = option(
        None,
        N_("The class column. By default the last, unless the file names one."),
        python_help=AS_VALUES,
        typed_as=str | None,
    )
    _: KW_ONLY
    nominal: Sequence[str] = option((), N_("A column to read as categories."), check=checks.names)
    ordinal: Orders = option(
        (),
        N_('A column of ordered levels, lowest first, as in "size=S<M<L".'),
        python_help=N_("Give a list of these, or a dict of each column's levels."),
        check=orders,
        typed_as=Sequence[str],
    )
    numeric: Sequence[str] = option((), N_("A column to read as numbers."), check=checks.names)
    text: Sequence[str] = option(
        (), N_("A column to read as free text, by its words."), check=checks.names
    )
