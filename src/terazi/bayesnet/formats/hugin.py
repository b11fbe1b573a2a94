"""Hugin's .net language, for discrete chance nodes."""

import re
from collections.abc import Mapping

import numpy as np

from terazi.bayesnet.formats.aliases import IsReadable
from terazi.bayesnet.formats.definitions import Definitions
from terazi.bayesnet.formats.grammars import parse, words
from terazi.bayesnet.nodes import Node
from terazi.compute.arrays import Floats

# not a message
GRAMMAR = r"""
start: (net | node | potential)* | "class" WORD "{" (setting | node | potential)* "}"
net: "net" body
node: "discrete"? "node" WORD body
potential: "potential" "(" WORD ("|" WORD*)? ")" body
body: "{" setting* "}"
setting: WORD "=" values ";"
values: (WORD | "(" | ")" | ",")*
WORD: /"(\\.|[^"\\])*"|[^\s,;|(){}="%]+/
%ignore /\s+|%[^\n]*/
"""
_KEYWORDS = {
    "net", "class", "node", "discrete", "continuous", "decision", "utility", "function",
    "instance", "temporal", "potential", "data",
}  # fmt: skip


def read_hugin(text: str, definitions: Definitions) -> None:
    tree = parse(GRAMMAR, text, definitions)
    definitions.name = "".join(words(tree)) or definitions.name
    for block in tree.children:
        if getattr(block, "data", None) not in ("node", "potential"):
            continue
        settings = {words(each)[0]: words(each.children[1]) for each in block.children[-1].children}
        names, line = words(block), block.meta.line
        if block.data == "node":
            definitions.add_variable(names[0], settings.get("states", []), line)
        else:
            definitions.add_table(
                names[0], names[1:], definitions.numbers(settings.get("data", []), line), line
            )


def hugin_text(_network_name: str, nodes: Mapping[str, Node]) -> str:
    """Every name must be one that `READABLE_IN_HUGIN` allows."""
    lines = ["net", "{", "}"]
    for name, node in nodes.items():
        states = " ".join(f'"{state}"' for state in node.states)
        lines += [f"node {name}", "{", f"  states = ({states});", "}"]
    for name, node in nodes.items():
        parents = " | " + " ".join(node.parents) if node.parents else ""
        lines += [f"potential ({name}{parents})", "{", f"  data = {_nested(node.table)};", "}"]
    return "\n".join(lines) + "\n"


def _nested(table: Floats) -> str:
    if table.ndim > 1:
        return "(" + "\n    ".join(map(_nested, table)) + ")"
    return "(" + " ".join(np.format_float_positional(each, trim="0") for each in table) + ")"


def _is_identifier(name: str) -> bool:
    """pgmpy takes the end of `lymph_node` for the start of a node."""
    is_word = name.isascii() and name.isidentifier()
    return is_word and name not in _KEYWORDS and not name.endswith("node")


def _is_state(name: str) -> bool:
    """pyAgrum reads only ASCII, and pgmpy no spaces, commas or brackets, even in quotes."""
    return bool(re.fullmatch("[!-~]+", name)) and not re.search(r'[(),"\\]|/[/*]', name)


READABLE_IN_HUGIN: dict[str, IsReadable] = {"variable": _is_identifier, "state": _is_state}
