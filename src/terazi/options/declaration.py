"""How an option is declared: as a field of a frozen dataclass, with its default, help and check."""

import dataclasses
import inspect
from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any, ClassVar, Literal, Self, cast

from terazi.messages.names import locate
from terazi.messages.translation import N_, gettext

REQUIRED: Any = inspect.Parameter.empty
DECIDING = N_("What a good decision is")
TESTING = N_("How models are tested")
READING = N_("Reading the table")
HEADINGS = (DECIDING, TESTING, READING)
"""In the order of `--help`."""

Check = Callable[[str, Any], Any]
"""Takes an option's name and a value other than None, and gives the value in its settled form."""


@dataclass(frozen=True, kw_only=True)
class Option:
    """`help` serves the command and Python alike, and `python_help` adds what only Python needs.

    `typed_as` is the type on a command line, if that differs from `hint`; with `python_only` it has
    none. `flag` replaces the name there. An `argument` is given by position, without a flag. With
    `leading_hyphen` a value may look like a flag, as the class "-ve" does. `file` says that it
    names a file to read or write. An option that cannot change a result is not `repeated` in a
    report.
    """

    name: str = ""
    hint: Any = None
    heading: str | None = None
    default: Any
    help: str
    python_help: str = ""
    check: Check | None = None
    typed_as: Any = None
    flag: str | None = None
    argument: bool = False
    leading_hyphen: bool = False
    python_only: bool = False
    file: Literal["read", "written"] | None = None
    repeated: bool = True

    @property
    def spelling(self) -> str:
        return self.flag or "--" + self.name.replace("_", "-")


def option(default: Any, help: str, **details: Any) -> Any:
    """A dataclass field that holds an `Option`, whose other fields are the `details`."""
    metadata = {Option: Option(default=default, help=help, **details)}
    if default is REQUIRED:
        return dataclasses.field(metadata=metadata)
    return dataclasses.field(default=default, metadata=metadata)


@dataclass(frozen=True)
class Options:
    """Options that belong together. A command's are a class that inherits all that it takes.

    `heading` stands, in `--help`, above the options that a class declares itself.
    """

    heading: ClassVar[str | None] = None

    def __post_init__(self) -> None:
        for each in declared(type(self)).values():
            value = getattr(self, each.name)
            if each.check and (value is not None or each.default is not None):
                object.__setattr__(self, each.name, each.check(each.name, value))

    @classmethod
    def from_keywords(cls, keywords: Mapping[str, Any]) -> Self:
        """From a Python call, in which a misspelled name gets a suggestion."""
        names, problem = list(declared(cls)), gettext("There is no option {name}.")
        return cls(**{names[locate(key, names, problem)]: value for key, value in keywords.items()})

    def keywords(self, kind: "type[Options]", **changes: Any) -> dict[str, Any]:
        """The values of the options that `kind`, one of its bases, has, with any `changes`."""
        return {name: getattr(self, name) for name in declared(kind)} | changes


def declared(kind: type[Options]) -> dict[str, Option]:
    """By name, with what each inherits from its field and from the class that declares it."""
    return _declared(cast(Hashable, kind))


@cache
def _declared(kind: Any) -> dict[str, Option]:
    headings = {
        name: vars(base).get("heading")
        for base in reversed(kind.__mro__)
        for name in inspect.get_annotations(base)
    }
    return {
        field.name: dataclasses.replace(
            field.metadata[Option], name=field.name, hint=field.type, heading=headings[field.name]
        )
        for field in dataclasses.fields(kind)
    }
