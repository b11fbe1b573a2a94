"""The options for learning a Bayesian network."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from terazi.messages.translation import N_
from terazi.options import checks
from terazi.options.declaration import option
from terazi.options.reading import DataArgument, FileOptions, IgnoreOption

Arcs = Iterable[tuple[str, str] | str]


@dataclass(frozen=True, kw_only=True)
class LearnOptions(IgnoreOption, FileOptions, DataArgument):
    structure: Any = option(
        None,
        N_("A network whose arcs to keep, so that only its tables are learned."),
        python_help=N_("Give a Network, its file, or a list of arcs."),
        typed_as=str | None,
        file="read",
    )
    criterion: Literal["bic", "bdeu"] = option(
        "bic", N_("What the search maximises. By default bic.")
    )
    max_parents: int = option(
        4, N_("The most parents that a variable gets. By default 4."), check=checks.whole_number(0)
    )
    required: Arcs = option(
        (), N_('An arc that must be there, as "PARENT->CHILD".'), typed_as=Sequence[str]
    )
    forbidden: Arcs = option((), N_("An arc that must not be there."), typed_as=Sequence[str])
    smoothing: float = option(
        1.0, N_("What is added to every count. By default 1."), check=checks.number(0, 1e12)
    )
    bins: int = option(
        4,
        N_("The number of bands that a numeric column is cut into. By default 4."),
        check=checks.whole_number(2),
    )
