"""Plain words for the names that other programs cannot read in BIF or in Hugin's language.

A comment in the file says what each word stands for, so that terazi reads the names back.
"""

import json
import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import chain, count

from terazi.bayesnet.nodes import Node
from terazi.messages.errors import Notice
from terazi.messages.translation import gettext, pgettext
from terazi.messages.wording import listing, quote

IsReadable = Callable[[str], object]

# not a message
_COMMENT = re.compile(r'^(?://|%) (network|variable|state) (\w+) stands for (".*")\s*$', re.M)
_SIGNS = (
    ("<=", "le_"), (">=", "ge_"), ("<", "lt_"), (">", "gt_"), (r"\+", "_plus_"),
    (r"(?<!\w)-(?=\d)", "minus_"), ("ı", "i"), ("ß", "ss"),
)  # fmt: skip
# pgmpy looks for these words anywhere in a file, even inside names and comments.
_SOUGHT_WORDS = re.compile("variable|probability|table|default|node|states|potential|data")


@dataclass(frozen=True)
class Aliases:
    """For the roles network, variable and state, the word of each name that needs one."""

    words: dict[str, dict[str, str]] = field(default_factory=dict)

    @classmethod
    def chosen(
        cls, network_name: str, nodes: Mapping[str, Node], readable: Mapping[str, IsReadable]
    ) -> "Aliases":
        """`readable` tells, for each role that the format has, which names can stay."""
        states = (state for node in nodes.values() for state in node.states)
        names = {"network": [network_name], "variable": nodes, "state": states}
        return cls({role: _words_for(names[role], test) for role, test in readable.items()})

    @classmethod
    def read(cls, text: str) -> "Aliases":
        words: dict[str, dict[str, str]] = {}
        for role, word, name in _COMMENT.findall(text):
            with suppress(ValueError):  # then it is an ordinary comment
                words.setdefault(role, {})[json.loads(name).encode().decode()] = word
        return cls(words)

    def word(self, role: str, name: str) -> str:
        return self.words.get(role, {}).get(name, name)

    def applied_to(self, nodes: Mapping[str, Node]) -> dict[str, Node]:
        return {
            self.word("variable", name): replace(
                node,
                states=[self.word("state", state) for state in node.states],
                parents=[self.word("variable", parent) for parent in node.parents],
            )
            for name, node in nodes.items()
        }

    def names(self, role: str) -> dict[str, str]:
        """The name that each word stands for."""
        return {word: name for name, word in self.words.get(role, {}).items()}

    def comments(self, mark: str) -> list[str]:
        return [
            f"{mark} {role} {word} stands for {_literal(name)}"  # not a message
            for role, words in self.words.items()
            for name, word in words.items()
        ]

    def notices(self) -> list[Notice]:
        changes = [
            pgettext("one name is written as another", "{name} as {word}").format(
                name=quote(name), word=quote(word)
            )
            for role in ("variable", "state")
            for name, word in self.words.get(role, {}).items()
        ]
        message = gettext(
            "So that other programs can open the file, it spells {changes}. terazi reads your own"
            " names back. Save as .bifxml to show them in other programs too."
        )
        if not changes:
            return []
        return [Notice("changed-names", message.format(changes=listing(changes, 3)))]


def _words_for(names: Iterable[str], is_readable: IsReadable) -> dict[str, str]:
    taken = dict.fromkeys(names)
    words = {}
    for name in [name for name in taken if not is_readable(name)]:
        stem = _plain(name)
        if not is_readable(stem):
            stem = _SOUGHT_WORDS.sub(lambda match: match[0].title(), stem)
        if not is_readable(stem):
            stem = f"_{stem}"
        candidates = chain([stem], (f"{stem}_{number}" for number in count(2)))
        words[name] = next(word for word in candidates if word not in taken)
        taken[words[name]] = None
    return words


def _plain(name: str) -> str:
    """Only ASCII letters, digits and underscores."""
    for sign, spelling in _SIGNS:
        name = re.sub(sign, spelling, name)
    letters = unicodedata.normalize("NFKD", name)
    unaccented = "".join(each for each in letters if not unicodedata.combining(each))
    return "_".join(re.findall("[A-Za-z0-9]+", unaccented)) or "x"


def _literal(name: str) -> str:
    """A JSON string in which no other reader finds a keyword or the start of a comment."""

    def with_last_escaped(match: re.Match[str]) -> str:
        return f"{match[0][:-1]}\\u{ord(match[0][-1]):04x}"

    sought = rf"{_SOUGHT_WORDS.pattern}|/[/*]"
    return re.sub(sought, with_last_escaped, json.dumps(name, ensure_ascii=False))
