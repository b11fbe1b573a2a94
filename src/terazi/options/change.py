"""The options of `explain --change`."""

from collections.abc import Sequence
from dataclasses import dataclass

from terazi.messages.errors import InputError
from terazi.messages.translation import N_, gettext
from terazi.options import checks
from terazi.options.declaration import Options, option


@dataclass(frozen=True, kw_only=True)
class ChangeOptions(Options):
    change: bool = option(False, N_("Find the smallest change that alters the row's decision."))
    fixed: str | Sequence[str] = option(
        (),
        N_("A column that --change must leave alone."),
        check=checks.names,
        typed_as=Sequence[str],
    )

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.fixed and not self.change:
            raise InputError(gettext("--fixed has no effect without --change. Give both."))
