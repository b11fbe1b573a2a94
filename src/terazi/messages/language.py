"""The language in force: the one that the user set, unless a block of code asks for another."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar
from functools import cache
from gettext import GNUTranslations, NullTranslations
from pathlib import Path

LANGUAGES = ("en", "tr")
ENGLISH = NullTranslations()
LOCALE_FOLDER = Path(__file__).with_name("locale")

_default = ENGLISH
_for_now: ContextVar[NullTranslations | None] = ContextVar("catalogue", default=None)


def catalogue() -> NullTranslations:
    return _for_now.get() or _default


def language_code() -> str:
    return catalogue().info().get("language", "en")


@cache
def catalogue_of(code: str) -> NullTranslations:
    """`code` is one of LANGUAGES."""
    if code == "en":
        return ENGLISH
    with (LOCALE_FOLDER / code / "LC_MESSAGES" / "terazi.mo").open("rb") as file:
        return GNUTranslations(file)


def set_default_catalogue(chosen: NullTranslations) -> None:
    global _default
    _default = chosen


@contextmanager
def translating(chosen: NullTranslations) -> Iterator[None]:
    """Look messages up in `chosen` for a while, on this thread only."""
    token = _for_now.set(chosen)
    try:
        yield
    finally:
        _for_now.reset(token)


def in_english() -> AbstractContextManager[None]:
    """For what programs read: JSON, SQL, rules and model files."""
    return translating(ENGLISH)
