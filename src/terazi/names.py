"""Matching the names that users type, whatever their case, to those that exist."""

import difflib
import unicodedata
from collections.abc import Sequence

from terazi.errors import InputError
from terazi.wording import quote, quoted


def fold(name: str) -> str:
    """The form in which names are compared: no case, no outer spaces, and one kind of i."""
    folded = unicodedata.normalize("NFC", name).strip().casefold()
    return folded.replace("i\u0307", "i").replace("ı", "i")


def find(name: str, names: Sequence[str]) -> int | None:
    """The position of `name`, as spelled or else as its only match whatever the case."""
    if name in names:
        return names.index(name)
    matches = [index for index, other in enumerate(names) if fold(other) == fold(name)]
    return matches[0] if len(matches) == 1 else None


def locate(name: object, names: Sequence[str], problem: str) -> int:
    """Like `find`, but a miss raises "`problem` 'name'." with the likeliest remedy."""
    index = find(str(name), names)
    if index is None:
        raise InputError(f"{problem} {quote(str(name))}. {advice(str(name), names)}")
    return index


def advice(name: str, names: Sequence[str]) -> str:
    spellings = {fold(other): other for other in names}
    close = difflib.get_close_matches(fold(name), spellings, n=1)
    if close:
        return f"Did you mean {quote(spellings[close[0]])}?"
    return f"The choices are {quoted(names, 20)}." if names else "There are none to choose from."
