"""Help in the language in force. It is declared in English, and translated as it is printed."""

import re
from typing import TYPE_CHECKING, Any

from terazi.cli import language_option
from terazi.messages.translation import N_, gettext, pgettext
from terazi.messages.wording import sentences

if TYPE_CHECKING:
    from cyclopts.help import HelpEntry, HelpPanel
    from rich.console import Console, ConsoleOptions

PARSER_WORDS = (
    N_("Arguments"),
    N_("Commands"),
    N_("Parameters"),
    N_("Display this message and exit."),
    N_("Display application version."),
)
"""What cyclopts itself puts in a panel."""


class TranslatedHelp:
    """A formatter for cyclopts. Each line of a declared help text is one message."""

    def render_usage(self, console: "Console", _options: "ConsoleOptions", usage: Any) -> None:
        from rich.text import Text

        line = gettext("Usage: {command}").format(command=_placeholders(usage.plain.strip()))
        console.print(Text(line, style="bold"), end="\n\n")

    def render_description(self, console: "Console", _options: "ConsoleOptions", text: Any) -> None:
        from rich.text import Text

        console.print(Text(_translated(text)), end="\n\n")

    def __call__(self, console: "Console", options: "ConsoleOptions", panel: "HelpPanel") -> None:
        from cyclopts.help import DefaultFormatter, HelpEntry

        entries = [_entry(each) for each in panel.entries]
        if any("--version" in each.names for each in entries):  # the first page has no parameters
            text = gettext(language_option.HELP)
            entries.append(HelpEntry(positive_names=(language_option.FLAG,), description=text))
        translated = panel.copy(title=gettext(str(panel.title)), entries=entries)
        DefaultFormatter()(console, options, translated)


def _entry(entry: "HelpEntry") -> "HelpEntry":
    """cyclopts would add its own English to an entry that had choices or was required."""
    choices = ", ".join(
        each if each.isidentifier() else f'"{each}"' for each in entry.choices or ()
    )
    description = sentences(
        _translated(entry.description),
        gettext("[choices: {choices}]").format(choices=choices) if choices else "",
        gettext("[required]") if entry.required else "",
    )
    metavar = entry.metavar and _placeholders(entry.metavar)
    return entry.copy(description=description, metavar=metavar, choices=None, required=False)


def _translated(description: Any) -> str:
    lines = description.primary_renderable.plain.splitlines()
    return sentences(*map(gettext, filter(None, lines)))


def _placeholders(text: str) -> str:
    """The names of arguments, such as DATA, stay: messages and the manual refer to them."""
    words = {
        "COMMAND": pgettext("in a usage line", "COMMAND"),
        "OPTIONS": pgettext("in a usage line", "OPTIONS"),
        "ARGS": pgettext("in a usage line", "ARGS"),
        "STR": pgettext("an option's value", "TEXT"),
        "INT": pgettext("an option's value", "INTEGER"),
        "FLOAT": pgettext("an option's value", "NUMBER"),
        "CHOICE": pgettext("an option's value", "CHOICE"),
    }
    return re.sub("[A-Z]+", lambda word: words.get(word[0], word[0]), text)
