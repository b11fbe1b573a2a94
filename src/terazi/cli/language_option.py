"""`--lang`, which may stand anywhere on a command line, and is read before all else."""

import os
from collections.abc import Sequence
from gettext import NullTranslations

from terazi.messages.language import VARIABLE, catalogue
from terazi.messages.language_choice import catalogue_named
from terazi.messages.translation import N_

FLAG = "--lang"
HELP = N_("The language: en for English, tr for Türkçe. By default TERAZI_LANG, or else en.")


def split_language(arguments: Sequence[str]) -> tuple[NullTranslations, list[str]]:
    """The language that is asked for, and the other arguments. Of several, the last holds."""
    others, name = [], None
    remaining = iter(arguments)
    for argument in remaining:
        flag, equals, value = argument.partition("=")
        if argument == "--":
            others += [argument, *remaining]
        elif flag == FLAG:
            name = value if equals else next(remaining, "")
        else:
            others.append(argument)
    if name is not None:
        return catalogue_named(name, FLAG), others
    name = os.environ.get(VARIABLE)
    return catalogue_named(name, VARIABLE) if name else catalogue(), others
