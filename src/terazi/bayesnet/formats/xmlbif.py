"""XMLBIF 0.3."""

from collections.abc import Mapping
from xml.etree import ElementTree
from xml.etree.ElementTree import Element, SubElement
from xml.parsers import expat

from terazi.bayesnet.formats.definitions import Definitions
from terazi.bayesnet.nodes import Node
from terazi.messages.errors import InputError
from terazi.messages.translation import gettext


def read_xmlbif(text: str, definitions: Definitions) -> None:
    root = _parse(text, definitions)
    definitions.name = (root.findtext("NETWORK/NAME") or "").strip() or definitions.name
    for element in root.iterfind("NETWORK/*"):
        line = int(element.attrib["line"])
        if element.tag == "VARIABLE":
            if element.get("TYPE", "nature").lower() not in ("nature", "discrete"):
                raise definitions.fault(line, gettext("only chance variables are supported."))
            definitions.add_variable(
                "".join(_texts(element, "NAME")), _texts(element, "OUTCOME", "VALUE"), line
            )
        elif element.tag in ("DEFINITION", "PROBABILITY"):
            values = definitions.numbers(" ".join(_texts(element, "TABLE")).split(), line)
            definitions.add_table(
                "".join(_texts(element, "FOR")), _texts(element, "GIVEN"), values, line
            )


def _texts(element: Element, *tags: str) -> list[str]:
    return [(child.text or "").strip() for child in element if child.tag in tags]


def _parse(text: str, definitions: Definitions) -> Element:
    """ElementTree's own parser would not tell each element's line."""
    builder, parser = ElementTree.TreeBuilder(), expat.ParserCreate()

    def refuse_entity(*_: object) -> None:
        raise definitions.fault(
            parser.CurrentLineNumber, gettext("XML entities are not supported.")
        )

    parser.StartElementHandler = lambda tag, attributes: builder.start(
        tag.upper(), attributes | {"line": str(parser.CurrentLineNumber)}
    )
    parser.EndElementHandler = lambda tag: builder.end(tag.upper())
    parser.CharacterDataHandler, parser.EntityDeclHandler = builder.data, refuse_entity
    try:
        parser.Parse(text, True)
    except expat.ExpatError as error:
        problem = gettext("the XML is not valid: {reason}.").format(
            reason=expat.ErrorString(error.code)
        )
        raise definitions.fault(error.lineno, problem) from None
    return builder.close()


def xmlbif_text(network_name: str, nodes: Mapping[str, Node]) -> str:
    root = Element("BIF", VERSION="0.3")
    body = SubElement(root, "NETWORK")
    SubElement(body, "NAME").text = network_name
    for name, node in nodes.items():
        variable = SubElement(body, "VARIABLE", TYPE="nature")
        for tag, text in [("NAME", name), *(("OUTCOME", state) for state in node.states)]:
            if any(character < " " and character not in "\t\n" for character in text):
                message = gettext("XML cannot hold the control code in {text!r}.")
                raise InputError(message.format(text=text))
            SubElement(variable, tag).text = text
    for name, node in nodes.items():
        definition = SubElement(body, "DEFINITION")
        table = " ".join(map(repr, node.table.ravel().tolist()))
        for tag, text in [
            ("FOR", name),
            *(("GIVEN", each) for each in node.parents),
            ("TABLE", table),
        ]:
            SubElement(definition, tag).text = text
    ElementTree.indent(root)
    return '<?xml version="1.0" encoding="UTF-8"?>\n' + ElementTree.tostring(root, "unicode") + "\n"
