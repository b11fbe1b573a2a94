"""The options of `check`."""

from dataclasses import dataclass

from terazi.options.groups import ByOption
from terazi.options.reading import DataArgument, FileOptions


@dataclass(frozen=True)
class CheckOptions(ByOption, FileOptions, DataArgument):
    pass
