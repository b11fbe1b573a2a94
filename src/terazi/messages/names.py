"""Matching the names that users type, whatever their case, to those that exist."""

import difflib
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence

from terazi.messages.errors import InputError
from terazi.messages.translation import gettext
from terazi.messages.wording import quote, quoted, sentences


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


def find_all(wanted: Iterable[str], names: Sequence[str]) -> dict[str, str]:
    """Each of `wanted` that `find` would find, with its spelling among `names`."""
    exact, alike = set(names), defaultdict(list)
    for name in names:
        alike[fold(name)].append(name)
    matches = {name: [name] if name in exact else alike[fold(name)] for name in wanted}
    return {name: found[0] for name, found in matches.items() if len(found) == 1}


def split_assignment(text: str, names: Sequence[str]) -> tuple[str, str] | None:
    """NAME=VALUE, where either may hold an equals sign too, as in savings=>=1000.

    It is split at the first sign that ends one of `names`, or else at the first. None without one.
    """
    pairs = [(text[:at], text[at + 1 :]) for at, sign in enumerate(text) if sign == "="]
    known = [pair for pair in pairs if find(pair[0].strip(), names) is not None]
    return next(iter(known or pairs), None)


def locate(name: object, names: Sequence[str], problem: str, **places: object) -> int:
    """Like `find`, but a miss raises `problem`, a sentence with the place {name}, and a remedy."""
    index = find(str(name), names)
    if index is None:
        sentence = problem.format(name=quote(str(name)), **places)
        raise InputError(sentences(sentence, suggestion(str(name), names) or _choices(names)))
    return index


def suggestion(name: str, names: Sequence[str]) -> str:
    """A question that offers the most similar of `names`; empty if none is close."""
    spellings = {fold(other): other for other in names}
    close = difflib.get_close_matches(fold(name), spellings, n=1)
    return gettext("Did you mean {name}?").format(name=quote(spellings[close[0]])) if close else ""


def _choices(names: Sequence[str]) -> str:
    if not names:
        return gettext("There are none to choose from.")
    return gettext("The choices are {names}.").format(names=quoted(names, 20))


def unused_name(name: str, is_taken: Callable[[str], bool]) -> str:
    """The name, with as many underscores after it as make it free."""
    while is_taken(name):
        name += "_"
    return name
