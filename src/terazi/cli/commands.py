"""Commands whose flags and help derive from declared options."""

import inspect
from collections.abc import Callable, Sequence
from functools import cache
from typing import Annotated, Any, get_args, get_origin

from cyclopts import Group, Parameter, Token

from terazi.cli import language_option
from terazi.io.files import check_outputs
from terazi.messages.errors import InputError
from terazi.messages.translation import N_, gettext
from terazi.messages.typed_numbers import typed_number
from terazi.options.declaration import HEADINGS, Option, Options, declared

_LANGUAGE = Option(name="lang", hint=str | None, default=None, help=language_option.HELP)
"""Declared for each command's help. `application.run` has already taken it off the line."""


def command(run: Callable[[Any], int | None]) -> Callable[..., int | None]:
    """What the parser calls. `run` takes one argument, annotated with the class of its options.

    It may return an exit code.
    """
    (parameter,) = inspect.signature(run).parameters.values()
    kind: type[Options] = parameter.annotation
    in_order = (declared(kind)[name] for name in inspect.signature(kind).parameters)
    parameters = [_parameter(each) for each in in_order if not each.python_only]
    parameters.append(_parameter(_LANGUAGE))
    signature = inspect.Signature(sorted(parameters, key=lambda each: each.kind))

    def parsed(*arguments: Any, **keywords: Any) -> int | None:
        given = signature.bind(*arguments, **keywords)
        given.apply_defaults()
        del given.arguments[_LANGUAGE.name]
        options = kind(**given.arguments)
        check_outputs(_files(options, "written"), _files(options, "read"))
        return run(options)

    vars(parsed)["__signature__"] = signature
    parsed.__name__ = run.__name__
    parsed.__annotations__ = {each.name: each.annotation for each in parameters}
    return parsed


def _files(options: Options, use: str) -> list[Any]:
    values = [
        getattr(options, name) for name, o in declared(type(options)).items() if o.file == use
    ]
    return [path for each in values for path in (each if isinstance(each, tuple) else [each])]


def _parameter(option: Option) -> inspect.Parameter:
    hint = option.typed_as or option.hint
    repeatable = any(get_origin(each) is Sequence for each in (hint, *get_args(hint)))
    repeats = [N_("Repeatable.")] if repeatable and not option.argument else []
    details: dict[str, Any] = {"help": "\n".join([option.help, *repeats])}
    if option.flag:
        details["name"] = option.flag
    if option.heading:
        details["group"] = _group(option.heading)
    if hint is bool:
        details["negative"] = ()
    if int in (hint, *get_args(hint)):
        details["converter"] = _whole_numbers if repeatable else _whole_number
    if hint in (float, float | None):
        details["converter"] = _number
    if option.leading_hyphen:
        details["allow_leading_hyphen"] = True
    kind: Any = inspect.Parameter.KEYWORD_ONLY
    if option.argument and repeatable:
        kind, hint = inspect.Parameter.VAR_POSITIONAL, get_args(hint)[0]
    elif option.argument:
        kind = inspect.Parameter.POSITIONAL_ONLY
    annotation = Annotated[hint, Parameter(**details)]  # type: ignore[valid-type]
    return inspect.Parameter(option.name, kind, default=option.default, annotation=annotation)


@cache
def _group(heading: str) -> Group:
    return Group(heading, sort_key=HEADINGS.index(heading) + 1)


def _whole_numbers(_hint: object, tokens: Sequence[Token]) -> list[int]:
    """The parser's own converter would round 2.7 to 3."""
    try:
        return [int(token.value) for token in tokens]
    except ValueError:
        raise InputError(gettext("It must be a whole number.")) from None


def _whole_number(hint: object, tokens: Sequence[Token]) -> int:
    return _whole_numbers(hint, tokens)[0]


def _number(_hint: object, tokens: Sequence[Token]) -> float:
    if (value := typed_number(tokens[0].value)) is None:
        raise InputError(gettext("It must be a number."))
    return value
