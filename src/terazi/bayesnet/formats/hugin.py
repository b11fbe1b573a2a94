"""Hugin's .net language, for discrete chance nodes."""

from terazi.bayesnet.formats.definitions import Definitions
from terazi.bayesnet.formats.grammars import parse, words

# not a message
GRAMMAR = r"""
start: (net | node | potential)*
net: "net" body
node: "discrete"? "node" WORD body
potential: "potential" "(" WORD ("|" WORD*)? ")" body
body: "{" setting* "}"
setting: WORD "=" values ";"
values: (WORD | "(" | ")" | ",")*
WORD: /"(\\.|[^"\\])*"|[^\s,;|(){}="%]+/
%ignore /\s+|%[^\n]*/
"""


def read_hugin(text: str, definitions: Definitions) -> None:
    for block in parse(GRAMMAR, text, definitions).children:
        settings = {words(each)[0]: words(each.children[1]) for each in block.children[-1].children}
        names, line = words(block), block.meta.line
        if block.data == "node":
            definitions.add_variable(names[0], settings.get("states", []), line)
        elif block.data == "potential":
            definitions.add_table(
                names[0], names[1:], definitions.numbers(settings.get("data", []), line), line
            )
