"""Telling what separates the cells of a text file."""

import re

from terazi.data.formats.spaces import Spacing
from terazi.messages.errors import InputError
from terazi.messages.translation import gettext
from terazi.messages.wording import quote

SEPARATORS = (",", ";", "\t", "|")


def separator_of(sample: list[str], given: str | None) -> str:
    """The one that was `given`, or else the one that the file's first lines show."""
    if given is not None:
        given = {"tab": "\t", "\\t": "\t", "space": " "}.get(given.lower(), given)
        if len(given.encode()) != 1 or given in '"\r\n':
            message = gettext("A separator is one character, 'tab' or 'space'; not {value}.")
            raise InputError(message.format(value=quote(given)))
        return given
    text = "".join(line for line in sample if line.strip())[:100_000]
    bare = re.sub(r'"[^"]*"', "", text).splitlines()
    present = [each for each in SEPARATORS if sum(each in line for line in bare) > len(bare) / 2]
    # A header has no decimal commas, so a true separator is as frequent there as below.
    steady = [each for each in present if len({line.count(each) for line in bare}) == 1]
    if not steady and _is_spaced(bare, present, sample):
        return " "
    if len(choice := steady or present) < 2:
        return choice[0] if choice else max(SEPARATORS, key="".join(bare).count)
    import clevercsv  # slow to import, and needed only when there is a choice

    dialect = clevercsv.Sniffer().sniff(text, choice)
    return dialect.delimiter if dialect and dialect.delimiter else choice[-1]


def _is_spaced(bare: list[str], present: list[str], sample: list[str]) -> bool:
    """Whether spaces separate the cells, and any commas are inside numbers."""
    if present and (
        present != [","] or any(re.search(r"\D,|,\D", line) or " " not in line for line in bare)
    ):
        return False
    return Spacing.of(sample).is_table
