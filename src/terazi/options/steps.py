"""Asking for the working."""

from dataclasses import dataclass

from terazi.messages.abridging import Extent
from terazi.messages.translation import N_
from terazi.options.declaration import Options, option


@dataclass(frozen=True, kw_only=True)
class StepsOptions(Options):
    steps: bool = option(
        False, N_("Show the working: each formula, the numbers put in, and the result.")
    )
    all_steps: bool = option(False, N_("Show the working in full, however long it is."))

    @property
    def working(self) -> Extent | None:
        """None if no working is asked for."""
        return Extent(self.all_steps) if self.steps or self.all_steps else None
