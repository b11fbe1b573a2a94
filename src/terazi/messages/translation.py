"""Marking messages for gettext, and looking them up.

A message is one whole sentence with named places, which `format` fills after the lookup:

    gettext("{source} has no rows.").format(source=source)

Languages order a sentence differently, so none is glued from pieces.
"""

from terazi.messages.language import catalogue
from terazi.messages.message import retellable


@retellable
def gettext(message: str) -> str:
    return catalogue().gettext(message)


@retellable
def ngettext(singular: str, plural: str, count: float) -> str:
    """Weights can make a count fractional, and then it takes the plural."""
    return catalogue().ngettext(singular, plural, int(count) if count == int(count) else 2)


@retellable
def pgettext(context: str, message: str) -> str:
    """For a short label whose translation depends on where it stands."""
    return catalogue().pgettext(context, message)


def N_(message: str) -> str:
    """Marks a message that is defined on import, for `gettext` to look up when it is shown."""
    return message
