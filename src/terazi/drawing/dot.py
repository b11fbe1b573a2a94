"""A diagram in Graphviz's DOT language."""

import html
import textwrap

from terazi.messages.document import Diagram
from terazi.messages.escaping import harmless

FILLS = ("#cfe5f5", "#fbe3c0", "#c7ebdf", "#f1d9e7", "#fbf7c4", "#f5d2bd", "#dcd6f0", "#e3e3e3")


def as_dot(diagram: Diagram) -> str:
    lines = [
        "digraph {",
        f"  graph [rankdir={'LR' if diagram.sideways else 'TB'}, nodesep=0.18, ranksep=0.35,"
        " bgcolor=white];",
        '  node [shape=box, style="rounded,filled", fillcolor=white, color="#667085",'
        ' fontname=Helvetica, fontsize=11, height=0.3, margin="0.14,0.06"];',
        '  edge [color="#667085", fontname=Helvetica, fontsize=10, arrowsize=0.6];',
    ]
    for number, (label, colour) in diagram.nodes.items():
        fill = "" if colour is None else f', fillcolor="{FILLS[colour % len(FILLS)]}"'
        lines.append(f"  n{number} [label={_label(label)}{fill}];")
    for start, end, text in diagram.edges:
        lines.append(f"  n{start} -> n{end}{f' [label={_label([text])}]' if text else ''};")
    return "\n".join([*lines, "}"])


def _label(lines: list[str]) -> str:
    """Graphviz reads entities and backslashes in a label, so both are escaped."""
    pieces = [
        piece
        for line in lines
        for piece in textwrap.wrap(harmless(line), 40, break_on_hyphens=False)
    ]
    escaped = (
        html.escape(piece, quote=False).replace("\\", "\\\\").replace('"', '\\"')
        for piece in pieces
    )
    return '"' + "\\n".join(escaped) + '"'
