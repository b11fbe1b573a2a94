"""Text that remembers how it was made, so that it can be said again in another language.

A warning is worded when it arises. It may then be shown in Turkish, and written to JSON in English.
"""

from collections.abc import Callable
from functools import partial, wraps
from gettext import NullTranslations
from numbers import Number
from string import Formatter
from typing import Any, ParamSpec

from terazi.messages.language import ENGLISH, catalogue, in_english
from terazi.messages.number_marks import has_decimal_comma, localised
from terazi.messages.positional import formatted

Arguments = ParamSpec("Arguments")


class Message(str):
    """A string in the language that was in force when it was made. Joining it loses `recipe`."""

    recipe: Callable[[], "Message"]
    made_with: NullTranslations | None = None

    def __getstate__(self) -> dict[str, object]:
        return {name: value for name, value in vars(self).items() if name != "made_with"}

    def __str__(self) -> str:
        return self  # so that the text of an exception is still a message

    def format(self, /, **places: object) -> str:  # type: ignore[override]
        """A number takes the language's marks, unless its place is written {name!s} or {name!r}."""
        return _filled(self, **{name: _kept(value) for name, value in places.items()})


def retellable(function: Callable[Arguments, str]) -> Callable[Arguments, str]:
    """For a module's function that makes text of its arguments alone, in the language in force."""

    @wraps(function)
    def remembered(*arguments: Any, **keywords: Any) -> str:
        places = {name: retold(value) for name, value in keywords.items()}
        message = Message(plain(function(*map(retold, arguments), **places)))
        message.recipe = partial(remembered, *arguments, **keywords)  # type: ignore[assignment]
        message.made_with = catalogue()
        return message

    return remembered


class Numerals(Message):
    """Numbers and signs, such as 2.5 or (2.5, 4], spelled as programs read them in any language.

    So it can name a level or go into a file. It takes a language's marks only once it is `retold`.
    """

    def recipe(self) -> Message:
        if catalogue() is ENGLISH:
            return self
        separator = "; " if has_decimal_comma() else ", "
        message = Message(separator.join(map(localised, self.split(", "))))
        message.recipe = self.recipe
        return message


def retold(value: Any) -> Any:
    """A message, or a list of them, in the language in force. Anything else is unchanged."""
    if isinstance(value, Message):  # remaking each would double the work at every level of nesting
        return value if value.made_with is catalogue() else value.recipe()
    return [retold(item) for item in value] if isinstance(value, list) else value


def plain(text: str) -> str:
    """Without its recipe, which takes many times the memory of its words."""
    return str.__str__(text)


def english(text: str) -> str:
    with in_english():
        return plain(retold(text))


class _Spelled:
    """Stands for any object, which a message should neither keep alive nor have to pickle."""

    def __init__(self, value: object) -> None:
        self.text, self.source = str(value), repr(value)

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        return self.source


def _kept(value: object) -> object:
    if isinstance(value, str | Number):
        return value
    return str(value) if isinstance(value, Exception) else _Spelled(value)


class _LocalFormatter(Formatter):
    def format_field(self, value: Any, format_spec: str) -> str:
        if isinstance(value, Number):
            return localised(formatted(value, format_spec))
        return format(value, format_spec)


@retellable
def _filled(template: str, /, **places: object) -> str:
    if catalogue() is ENGLISH and not any(isinstance(each, float) for each in places.values()):
        return str.format(template, **places)
    return _LocalFormatter().vformat(template, (), places)
