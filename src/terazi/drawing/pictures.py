"""Diagrams as pictures, laid out by the Graphviz that pygraphviz bundles."""

import pygraphviz

from terazi.drawing.dot import as_dot
from terazi.io.files import PathLike, display_name, extension, replacing
from terazi.messages.document import Diagram
from terazi.messages.errors import InputError
from terazi.messages.translation import gettext

MOST_NODES_DRAWN = 2000


def picture(diagram: Diagram, form: str) -> bytes:
    if len(diagram.nodes) > MOST_NODES_DRAWN:
        message = gettext("A drawing is limited to {limit:,} nodes. Use the dot format.")
        raise InputError(message.format(limit=MOST_NODES_DRAWN))
    graph = pygraphviz.AGraph(string=as_dot(diagram))
    if form == "png":
        graph.graph_attr.update(dpi="120", size="100,100")
    return bytes(graph.draw(format=form, prog="dot"))


def inline_svg(diagram: Diagram) -> str:
    text = picture(diagram, "svg").decode()
    return text[text.index("<svg") :]


def save_drawing(diagram: Diagram, path: PathLike) -> None:
    form = extension(path)
    if form not in ("svg", "png", "pdf", "dot"):
        message = gettext("A drawing is saved as .svg, .png, .pdf or .dot, not as {file}.")
        raise InputError(message.format(file=display_name(path)))
    content = as_dot(diagram).encode() if form == "dot" else picture(diagram, form)
    with replacing(path) as stream:
        stream.write(content)
