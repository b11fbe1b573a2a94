"""XMLBIF 0.3."""

from xml.etree import ElementTree
from xml.etree.ElementTree import Element, SubElement
from xml.parsers import expat

from terazi.bayesnet.formats.definitions import Definitions
from terazi.bayesnet.network import Network
from terazi.messages.errors import InputError


def read_xmlbif(text: str, found: Definitions) -> None:
    root = _parse(text, found)
    found.name = (root.findtext("NETWORK/NAME") or "").strip() or found.name
    for element in root.iterfind("NETWORK/*"):
        line = int(element.attrib["line"])
        if element.tag == "VARIABLE":
            if element.get("TYPE", "nature").lower() not in ("nature", "discrete"):
                raise found.fault(line, "only chance variables are supported.")
            found.add_variable(
                "".join(_texts(element, "NAME")), _texts(element, "OUTCOME", "VALUE"), line
            )
        elif element.tag in ("DEFINITION", "PROBABILITY"):
            values = found.numbers(" ".join(_texts(element, "TABLE")).split(), line)
            found.add_table("".join(_texts(element, "FOR")), _texts(element, "GIVEN"), values, line)


def _texts(element: Element, *tags: str) -> list[str]:
    return [(child.text or "").strip() for child in element if child.tag in tags]


def _parse(text: str, found: Definitions) -> Element:
    """ElementTree's own parser would not tell each element's line."""
    builder, parser = ElementTree.TreeBuilder(), expat.ParserCreate()

    def refuse_entity(*_: object) -> None:
        raise found.fault(parser.CurrentLineNumber, "XML entities are not supported.")

    parser.StartElementHandler = lambda tag, attributes: builder.start(
        tag.upper(), attributes | {"line": str(parser.CurrentLineNumber)}
    )
    parser.EndElementHandler = lambda tag: builder.end(tag.upper())
    parser.CharacterDataHandler, parser.EntityDeclHandler = builder.data, refuse_entity
    try:
        parser.Parse(text, True)
    except expat.ExpatError as error:
        raise found.fault(error.lineno, f"{expat.ErrorString(error.code)}.") from None
    return builder.close()


def xmlbif_text(network: Network) -> str:
    root = Element("BIF", VERSION="0.3")
    body = SubElement(root, "NETWORK")
    SubElement(body, "NAME").text = network.name
    for name, node in network.nodes.items():
        variable = SubElement(body, "VARIABLE", TYPE="nature")
        for tag, text in [("NAME", name), *(("OUTCOME", state) for state in node.states)]:
            if any(character < " " and character not in "\t\n" for character in text):
                raise InputError(f"XML cannot hold the control code in {text!r}.")
            SubElement(variable, tag).text = text
    for name, node in network.nodes.items():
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
