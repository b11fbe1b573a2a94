"""The options of `predict` and `Model.decide`."""

from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any

from terazi.messages.translation import N_
from terazi.options import checks
from terazi.options.budget import TopOption
from terazi.options.declaration import Options, option
from terazi.options.reading import FileOptions


@dataclass(frozen=True, kw_only=True)
class SetOption(Options):
    set: Mapping[str, Any] | Sequence[str] | None = option(
        None,
        N_("A value of one typed case, as COL=VALUE, in place of a table. Others are blank."),
        python_help=N_("Give a list of these, or a dict of values by column."),
        typed_as=Sequence[str] | None,
    )


@dataclass(frozen=True)
class PredictOptions(TopOption, SetOption, FileOptions):
    data: Any = option(
        None,
        N_(
            "The table: CSV, TSV, xlsx, Parquet, ARFF, SPSS or Stata; or - for CSV on"
            " standard input."
        ),
        python_help=N_("It may also be a pandas or Polars frame, an array, or a dict of columns."),
        typed_as=str | None,
        argument=True,
        leading_hyphen=True,
        file="read",
    )
    _: KW_ONLY
    reasons: int | None = option(
        None,
        N_("Add so many reasons to each row: the columns that pushed it most toward its class."),
        check=checks.whole_number(1),
    )
    positive: object = option(
        None,
        N_("The class that --top looks for. By default the model's positive class."),
        leading_hyphen=True,
        typed_as=str | None,
    )
