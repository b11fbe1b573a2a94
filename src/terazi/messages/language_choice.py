"""A user's choice of language."""

from gettext import NullTranslations

from terazi.messages.errors import InputError
from terazi.messages.language import catalogue_of, code_in, in_english, set_default_catalogue
from terazi.messages.translation import gettext


def set_language(code: str) -> None:
    """Show results, warnings, errors, charts and reports in English ("en") or Turkish ("tr").

    It holds on every thread, and for results that are already made. `to_dict` stays English.
    """
    set_default_catalogue(catalogue_named(code, "code"))


def catalogue_named(name: object, source: str) -> NullTranslations:
    """`source` is the option, variable or argument that gave the name."""
    if code := code_in(name):
        return catalogue_of(code)
    with in_english():  # looking for the language in force could come upon the same wrong name
        message = gettext("{source} must be en (English) or tr (Türkçe), not {name!r}.")
        raise InputError(message.format(source=source, name=name))
