"""The option that asks for results group by group."""

from dataclasses import dataclass

from terazi.messages.translation import N_
from terazi.options.declaration import TESTING, Options, option
from terazi.options.reading import AS_VALUES, NameOrValues


@dataclass(frozen=True, kw_only=True)
class ByOption(Options):
    heading = TESTING

    by: NameOrValues | None = option(
        None,
        N_("A column, such as a region or sex, for each of whose values to give results too."),
        python_help=AS_VALUES,
        typed_as=str | None,
    )
