"""The parser's errors as our own messages, since its own cannot be translated."""

from typing import get_args

from cyclopts import exceptions

from terazi.messages.errors import InputError
from terazi.messages.names import suggestion
from terazi.messages.translation import gettext
from terazi.messages.wording import alternatives, listing, quote, quoted, sentences


def parse_problem(error: exceptions.CycloptsError) -> str:
    name = error.argument.name if error.argument else ""
    command = " ".join(["terazi", *(error.command_chain or ())])
    see_help = gettext("See {command} --help.").format(command=command)
    match error:
        case exceptions.UnknownCommandError(unused_tokens=[typed, *_]) if typed.startswith("-"):
            return sentences(_unknown_option(typed), see_help)
        case exceptions.UnknownCommandError(unused_tokens=[typed, *_], app=app) if app:
            return _unknown_command(typed, [each for each in app if not each.startswith("-")])
        case exceptions.UnknownOptionError(token=token, argument_collection=known):
            typed = (token.keyword or token.value).partition("=")[0]
            flags = [flag for each in known for flag in each.names if flag.startswith("-")]
            return sentences(_unknown_option(typed), suggestion(typed, flags) or see_help)
        case exceptions.UnusedCliTokensError(unused_tokens=[*unused]):
            problem = gettext("The command has no place for {words}.").format(words=quoted(unused))
            return sentences(problem, see_help)
        case exceptions.MissingArgumentError(keyword=None):
            problem = gettext("{command} needs {argument}.").format(command=command, argument=name)
            return sentences(problem, see_help)
        case exceptions.MissingArgumentError():
            return sentences(gettext("{option} lacks a value.").format(option=name), see_help)
        case exceptions.RepeatArgumentError(token=token):
            return gettext("{option} can be given only once.").format(option=token.keyword)
        case exceptions.CoercionError() | exceptions.ValidationError():
            return _bad_value(error, name, see_help)
    return sentences(gettext("The command line cannot be read."), see_help)


def _unknown_option(typed: str) -> str:
    return gettext("Unknown option: {option}.").format(option=typed)


def _unknown_command(typed: str, commands: list[str]) -> str:
    return sentences(
        gettext("Unknown command: {command}.").format(command=quote(typed)),
        suggestion(typed, commands),
        gettext("The commands are {commands}.").format(commands=listing(commands)),
    )


def _bad_value(error: exceptions.CycloptsError, name: str, see_help: str) -> str:
    token, choices = getattr(error, "token", None), get_args(getattr(error, "target_type", None))
    if token and choices and all(isinstance(each, str) for each in choices):
        message = gettext("{name} must be {choices}, not {value!r}.")
        allowed = alternatives([repr(choice) for choice in choices])
        problem = message.format(name=name, choices=allowed, value=token.value)
        return sentences(problem, suggestion(token.value, choices))
    typed = [each.value for each in error.argument.tokens] if error.argument else []
    if not typed:
        return sentences(gettext("{option} takes no such value.").format(option=name), see_help)
    problem = gettext("{option} cannot be {value}.").format(option=name, value=quoted(typed))
    is_ours = isinstance(error.__cause__, InputError)  # from a converter in `commands`
    return sentences(problem, str(error.__cause__) if is_ours else see_help)
