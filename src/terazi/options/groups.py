"""The option that asks for results group by group."""

from dataclasses import dataclass

from terazi.messages.translation import N_
from terazi.options.declaration import TESTING, Options, option


@dataclass(frozen=True, kw_only=True)
class ByOption(Options):
    heading = TESTING

    by: str | None = option(
        None, N_("A column, such as a region or sex, for each of whose values to give results too.")
    )
