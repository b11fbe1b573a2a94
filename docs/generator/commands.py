"""The page of commands, from what the parser is given."""

from collections.abc import Sequence
from typing import get_args, get_origin

from docs.generator.markdown import code_list, fenced, link_to, prose, table
from terazi.cli import language_option
from terazi.cli.application import app
from terazi.options.declaration import HEADINGS, READING

INTRODUCTION = """\
# Commands

This page lists every command and option, in the words of `terazi COMMAND --help`. An option that is
*repeatable* may be given several times, as in `--ignore id --ignore name`.

See also [how to name a model](naming-models.md), [exit codes and typed cases](command-line.md) and
[the keys that `--json` prints](json.md)."""

GUIDES = {
    "terazi web": "../how-to/use-the-workbench.md",
    "terazi compare": "../tutorial.md",
    "terazi describe": "input.md",
    "terazi predict": "output.md",
    "terazi explain": "../how-to/give-reasons.md",
    "terazi check": "../how-to/check-a-model.md",
    "terazi export": "../how-to/score-in-a-database.md",
    "terazi score": "../how-to/score-predictions.md",
    "terazi rank": "../how-to/rank-over-tables.md",
    "terazi network query": "../course/networks.md",
    "terazi network learn": "../methods/bayesian-networks.md",
}
VALUES = {str: "TEXT", int: "INTEGER", float: "NUMBER"}


def blocks():
    commands = dict(_commands(app, "terazi"))
    yield INTRODUCTION
    summaries = ([link_to(name), prose(command.help)] for name, command in commands.items())
    yield table(["command", "what it does"], summaries)
    for name, command in commands.items():
        yield from _section(name, command)
    yield from _shared_sections([each for one in commands.values() for each in _arguments(one)])


def _commands(parent, path):
    if parent.default_command:
        yield path, parent
    for name in parent:
        if not name.startswith("-"):
            yield from _commands(parent[name], f"{path} {name}")


def _arguments(command):
    return list(command.assemble_argument_collection(default_parameter=app.default_parameter))


def _section(name, command):
    arguments = [each for each in _arguments(command) if each.name != language_option.FLAG]
    yield f"## `{name}`"
    guide = f" [Read more]({GUIDES[name]})." if name in GUIDES else ""
    yield prose(command.help) + guide
    yield fenced(" ".join([name, *filter(None, map(_in_usage, arguments)), "[OPTIONS]"]))
    own = [each for each in arguments if _heading(each) is None]
    yield _table(sorted(own, key=_is_option))
    for heading in HEADINGS:
        if not (members := [each for each in arguments if _heading(each) == heading]):
            continue
        if heading == READING:
            flags = code_list(flag for each in members for flag in each.names)
            yield f"It also takes these [options for reading a table](#reading-a-table): {flags}."
        else:
            yield f"{heading}:"
            yield _table(members)


def _shared_sections(arguments):
    yield "## Reading a table"
    yield "Most tables need none of these. [Input files](input.md) says when yours does."
    yield _table(each for each in arguments if _heading(each) == READING)
    yield "## Every command"
    yield _table(each for each in arguments if each.name == language_option.FLAG)
    yield "`--help` describes a command, and `terazi --version` prints the version."


def _heading(argument):
    return next((group.name for group in argument.parameter.group if group.name in HEADINGS), None)


def _is_option(argument):
    return argument.name.startswith("--")


def _in_usage(argument):
    if _is_option(argument):
        return _spelling(argument) if argument.required else ""
    if argument.is_var_positional():
        return f"{argument.name}..."
    return argument.name if argument.required else f"[{argument.name}]"


def _table(arguments):
    rows = dict.fromkeys((f"`{_spelling(each)}`", _meaning(each)) for each in arguments)
    return table(["option", "meaning"], rows)


def _spelling(argument):
    if not _is_option(argument):
        return argument.name
    values = ["CHOICE"] if argument.get_choices() else _values(argument.hint)
    return " ".join([" / ".join(argument.names), *values])


def _values(hint):
    """What follows the flag: nothing for a switch, and two words for a pair."""
    if get_origin(hint) is tuple:
        return [value for part in get_args(hint) for value in _values(part)]
    if get_origin(hint) is Sequence or get_args(hint):
        return _values(get_args(hint)[0])
    return [] if hint is bool else [VALUES[hint]]


def _meaning(argument):
    sentences = [prose(argument.parameter.help)]
    if choices := argument.get_choices():
        sentences.append(f"Choices: {code_list(choices)}.")
    default = argument.field_info.default
    if type(default) in VALUES and "By default" not in sentences[0]:
        sentences.append(f"By default `{default}`.")
    if argument.required and _is_option(argument):
        sentences.append("Required.")
    return " ".join(sentences)
