"""The language in force: the one that the user chose, unless a block of code asks for another."""

import os
import re
import warnings
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar
from functools import cache
from gettext import GNUTranslations, NullTranslations
from pathlib import Path
from typing import TypeVar

LANGUAGES = ("en", "tr")
VARIABLE = "TERAZI_LANG"
ENGLISH = NullTranslations()
LOCALE_FOLDER = Path(__file__).with_name("locale")
Value = TypeVar("Value")

_default: NullTranslations | None = None
_for_now: ContextVar[NullTranslations | None] = ContextVar("catalogue", default=None)
_for_programs = ContextVar("for_programs", default=False)


def catalogue() -> NullTranslations:
    if _for_programs.get():
        return ENGLISH
    return _for_now.get() or _default or _from_environment()


def language_code() -> str:
    return catalogue().info().get("language", "en")


def with_language_flag(command: str) -> str:
    """A command line that will speak the language in force."""
    code = language_code()
    return command if code == "en" else f"{command} --lang {code}"


@cache
def catalogue_of(code: str) -> NullTranslations:
    """`code` is one of LANGUAGES."""
    if code == "en":
        return ENGLISH
    with (LOCALE_FOLDER / code / "LC_MESSAGES" / "terazi.mo").open("rb") as file:
        return GNUTranslations(file)


def code_in(name: object) -> str | None:
    """The language that a user means by, say, TR or tr_TR.UTF-8, if it is one of ours."""
    code = re.split("[-_.]", str(name).strip().lower())[0]
    return code if code in LANGUAGES else None


def set_default_catalogue(chosen: NullTranslations) -> None:
    global _default
    _default = chosen


@cache
def _from_environment() -> NullTranslations:
    """In Python a wrong code only warns, or whichever call first words a message would fail."""
    name = os.environ.get(VARIABLE) or "en"
    if (code := code_in(name)) is None:
        # not a message: there is no language to say it in
        warnings.warn(f"{VARIABLE} must be en or tr, not {name!r}. Using English.", stacklevel=1)
    return catalogue_of(code or "en")


@contextmanager
def translating(chosen: NullTranslations) -> Iterator[None]:
    """Look messages up in `chosen` for a while, on this thread only."""
    with _holding(_for_now, chosen), for_people():
        yield


@contextmanager
def translating_everywhere(chosen: NullTranslations) -> Iterator[None]:
    """Like `translating`, but on every thread: for a command, which has the process to itself."""
    global _default
    before, _default = _default, chosen
    try:
        with translating(chosen):
            yield
    finally:
        _default = before


def in_english() -> AbstractContextManager[None]:
    """For what programs read: JSON, SQL, rules and model files."""
    return _holding(_for_programs, True)


def for_people() -> AbstractContextManager[None]:
    """Back in the user's language, for a warning that arises within `in_english`."""
    return _holding(_for_programs, False)


@contextmanager
def _holding(variable: ContextVar[Value], value: Value) -> Iterator[None]:
    token = variable.set(value)
    try:
        yield
    finally:
        variable.reset(token)
