"""The options that several commands have, and no function in Python."""

from dataclasses import dataclass

from terazi.messages.translation import N_
from terazi.options.declaration import REQUIRED, Options, option


@dataclass(frozen=True, kw_only=True)
class JsonOption(Options):
    as_json: bool = option(False, N_("Print one JSON object."), flag="--json", repeated=False)


@dataclass(frozen=True, kw_only=True)
class ReportOption(Options):
    report: str | None = option(
        None, N_("An HTML report to write."), file="written", repeated=False
    )


@dataclass(frozen=True, kw_only=True)
class OutputOption(Options):
    output: str | None = option(
        None, N_("The file to write, instead of standard output."), file="written"
    )


@dataclass(frozen=True, kw_only=True)
class TableOutputOption(Options):
    output: str | None = option(
        None,
        N_("The file to write, instead of standard output: .csv, .xlsx or .parquet."),
        file="written",
    )


@dataclass(frozen=True)
class ModelArgument(Options):
    model: str = option(REQUIRED, N_("A model file."), argument=True, file="read")
