"""Marking messages for gettext, and looking them up.

A message is one whole sentence with named places, which `str.format` fills after the lookup:

    gettext("{source} has no rows.").format(source=source)

Languages order a sentence differently, so none is glued from pieces.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from gettext import NullTranslations

_catalogue = NullTranslations()


def gettext(message: str) -> str:
    return _catalogue.gettext(message)


def ngettext(singular: str, plural: str, count: float) -> str:
    """Weights can make a count fractional, and then it takes the plural."""
    return _catalogue.ngettext(singular, plural, int(count) if count == int(count) else 2)


def pgettext(context: str, message: str) -> str:
    """For a short label whose translation depends on where it stands."""
    return _catalogue.pgettext(context, message)


def N_(message: str) -> str:
    """Marks a message that is defined on import, for `gettext` to look up when it is shown."""
    return message


@contextmanager
def translating(catalogue: NullTranslations) -> Iterator[None]:
    """Look messages up in `catalogue` for a while."""
    global _catalogue
    before, _catalogue = _catalogue, catalogue
    try:
        yield
    finally:
        _catalogue = before
