"""The Bayesian Interchange Format."""

import re
from collections.abc import Mapping
from itertools import product
from typing import Any

import numpy as np

from terazi.bayesnet.formats.aliases import IsReadable
from terazi.bayesnet.formats.definitions import Definitions
from terazi.bayesnet.formats.grammars import parse, words
from terazi.bayesnet.nodes import Node
from terazi.messages.translation import gettext, ngettext
from terazi.messages.wording import quote

# not a message
GRAMMAR = r"""
start: (network | variable | probability)*
network: "network" WORD* "{" _PROPERTY* "}"
variable: "variable" WORD "{" _PROPERTY* "type" "discrete" "[" WORD "]" states ";"? _PROPERTY* "}"
states: "{" (WORD ","?)* "}"
probability: "probability" "(" WORD "|"? (WORD ","?)* ")" "{" _entry* "}"
_entry: table | default | row | _PROPERTY
table: "table" (WORD ","?)* ";"
default: "default" (WORD ","?)* ";"
row: "(" case ")" (WORD ","?)* ";"
case: (WORD ","?)+
_PROPERTY.2: /property\s("[^"]*"|[^;"])*;/
WORD: /"[^"]*"|((?!\/\/|\/\*)[^\s,;|(){}\[\]"])+/
%ignore /\s+|\/\/[^\n]*|\/\*(.|\n)*?\*\//
"""
_KEYWORDS = {
    "network", "variable", "probability", "property", "type", "discrete", "table", "default"
}  # fmt: skip


def read_bif(text: str, definitions: Definitions) -> None:
    blocks = parse(GRAMMAR, text, definitions).children
    for block in sorted(blocks, key=lambda block: block.data == "probability"):
        names, line = words(block), block.meta.line
        if block.data == "network":
            definitions.name = " ".join(names) or definitions.name
        elif block.data == "probability":
            _add_table(block, definitions)
        else:
            states = words(block.children[-1])
            if names[1] != str(len(states)):
                problem = ngettext(
                    "{name} has {count} state, not {declared}.",
                    "{name} has {count} states, not {declared}.",
                    len(states),
                ).format(name=quote(names[0]), count=len(states), declared=names[1])
                raise definitions.fault(line, problem)
            definitions.add_variable(names[0], states, line)


def _add_table(block: Any, definitions: Definitions) -> None:
    name, *parents = words(block)
    table: Any = {}
    places: dict[tuple[str, ...], str] = {}
    default = None
    for entry in block.children[1 + len(parents) :]:
        line = entry.meta.line
        values = definitions.numbers(words(entry), line)
        case = tuple(words(entry.children[0])) if entry.data == "row" else ()
        if not isinstance(table, dict) or case in table or (entry.data == "table" and table):
            problem = gettext("the table of {name} already has this row.")
            raise definitions.fault(line, problem.format(name=quote(name)))
        if entry.data == "default":
            default = values
        elif entry.data == "row":
            table[case], places[case] = values, definitions.place(line)
        else:  # in a flat table the variable's own states change slowest
            size = definitions.size_of(name)
            table = values if len(values) % size else np.reshape(values, (size, -1)).T
    definitions.add_table(name, parents, table, block.meta.line, row_places=places, default=default)


def bif_text(network_name: str, nodes: Mapping[str, Node]) -> str:
    """Every name must be one that `READABLE_IN_BIF` allows."""
    lines = [f"network {network_name} {{", "}"]
    for name, node in nodes.items():
        states = ", ".join(node.states)
        lines += [
            f"variable {name} {{",
            f"  type discrete [ {len(node.states)} ] {{ {states} }};",  # not a message
            "}",
        ]
    for name, node in nodes.items():
        parents = " | " + ", ".join(node.parents) if node.parents else ""
        lines.append(f"probability ( {name}{parents} ) {{")
        cases = product(*(nodes[parent].states for parent in node.parents))
        for case, row in zip(cases, node.table.reshape(-1, len(node.states)), strict=True):
            start = f"({', '.join(case)})" if case else "table"
            numbers = ", ".join(np.format_float_positional(each, trim="0") for each in row)
            lines.append(f"  {start} {numbers};")
        lines.append("}")
    return "\n".join(lines) + "\n"


def _is_word(name: str) -> bool:
    """pyAgrum reads no quotes, and pgmpy takes `table1` or `defaulted` for a row of numbers."""
    return (
        bool(re.fullmatch(r"([A-Za-z_]|[0-9]+[A-DF-Za-df-z_])[\w.%?-]*", name, re.ASCII))
        and name not in _KEYWORDS
        and not re.search(r"(table|default)[-.\deE]", name)
    )


READABLE_IN_BIF: dict[str, IsReadable] = {
    "network": lambda name: _is_word(name) and not re.search("variable|probability", name),
    "variable": _is_word,
    "state": lambda name: _is_word(name) or re.fullmatch("[-+]?[0-9]+", name),
}
