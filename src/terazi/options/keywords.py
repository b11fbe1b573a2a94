"""Python functions whose keywords and docstrings derive from declared options."""

import inspect
import re
import textwrap
from collections.abc import Callable
from functools import wraps
from typing import Any, Concatenate, ParamSpec, TypeVar, cast

from terazi.messages.wording import sentences
from terazi.options.declaration import READING, Options, declared

Keywords = ParamSpec("Keywords")
Kind = TypeVar("Kind", bound=Options)
Owner = TypeVar("Owner")
Returned = TypeVar("Returned")


def function_of(
    kind: Callable[Keywords, Kind], *, listed: tuple[str, ...] = ()
) -> Callable[[Callable[[Kind], Returned]], Callable[Keywords, Returned]]:
    """Publish a function of one `kind` of options as a function of those options' keywords.

    Type checkers and editors see the signature of the class's constructor. At run time the options
    for reading are gathered under `**reading`, but for those `listed`.
    """
    return lambda function: _published(function, cast(type[Options], kind), listed)


def method_of(
    kind: Callable[Keywords, Kind],
) -> Callable[
    [Callable[[Owner, Kind], Returned]], Callable[Concatenate[Owner, Keywords], Returned]
]:
    """Like `function_of`, for a method."""
    return lambda method: _published(method, cast(type[Options], kind), ())


def _published(function: Callable[..., Any], kind: type[Options], listed: tuple[str, ...]) -> Any:
    own = inspect.signature(function)
    leading = list(own.parameters.values())[:-1]
    shown = [
        each
        for each in inspect.signature(kind).parameters.values()
        if each.kind != each.KEYWORD_ONLY
        or each.name in listed
        or declared(kind)[each.name].heading != READING
    ]
    reading = inspect.Parameter("reading", inspect.Parameter.VAR_KEYWORD, annotation=Any)
    signature = own.replace(parameters=[*leading, *shown, reading])

    @wraps(function)
    def published(*arguments: Any, **keywords: Any) -> Any:
        given = signature.bind(*arguments, **keywords).arguments
        owner = [given.pop(each.name) for each in leading]
        others = given.pop(reading.name, {})
        return function(*owner, kind.from_keywords(given | others))

    vars(published)["__signature__"] = signature
    published.__annotations__ = {each.name: each.annotation for each in (*shown, reading)}
    published.__annotations__["return"] = own.return_annotation
    published.__doc__ = _docstring(function, kind, [each.name for each in shown])
    return published


def _docstring(function: Callable[..., Any], kind: type[Options], first: list[str]) -> str:
    options = declared(kind)
    # numpydoc has the parameters before any other section.
    summary, *sections = re.split(r"\n\n(?=\w[\w ]*\n-{3,}\n)", inspect.getdoc(function) or "")
    lines = [summary, "", "Parameters", "----------"]
    for name in dict.fromkeys([*first, *options]):
        text = sentences(options[name].help, options[name].python_help)
        lines += [name, textwrap.indent(textwrap.fill(text, 92), "    ")]
    return "\n\n".join(["\n".join(lines), *sections])
