"""The options of `check`."""

from dataclasses import dataclass

from terazi.options.reading import DataArgument, FileOptions


@dataclass(frozen=True)
class CheckOptions(FileOptions, DataArgument):
    pass
