"""Choosing the format that a file's ending names."""

from collections.abc import Mapping

from terazi.bayesnet.formats.aliases import Aliases
from terazi.bayesnet.formats.bif import READABLE_IN_BIF, bif_text, read_bif
from terazi.bayesnet.formats.definitions import Definitions
from terazi.bayesnet.formats.fillers import with_fillers
from terazi.bayesnet.formats.hugin import READABLE_IN_HUGIN, hugin_text, read_hugin
from terazi.bayesnet.formats.xmlbif import read_xmlbif, xmlbif_text
from terazi.bayesnet.nodes import Node
from terazi.io.files import PathLike, display_name, extension, open_text, write_text
from terazi.messages.errors import InputError, Notice
from terazi.messages.translation import gettext

_XML_ENDINGS = ("xml", "xmlbif", "bifxml")
_READERS = {"bif": read_bif, "net": read_hugin, **dict.fromkeys(_XML_ENDINGS, read_xmlbif)}
_WRITERS = {"bif": bif_text, "net": hugin_text, **dict.fromkeys(_XML_ENDINGS, xmlbif_text)}
_READABLE = {"bif": READABLE_IN_BIF, "net": READABLE_IN_HUGIN}
_COMMENT_MARKS = {"bif": "//", "net": "%"}


def read_definitions(path: PathLike, encoding: str | None) -> Definitions:
    definitions = Definitions(display_name(path))
    with open_text(path, encoding) as text:
        if extension(path) not in _READERS:
            message = gettext("{source} must end in .bif, .xml, .xmlbif or .net.")
            raise InputError(message.format(source=definitions.source))
        content = text.read()
    if extension(path) in _COMMENT_MARKS:
        definitions.aliases = Aliases.read(content)
    _READERS[extension(path)](content, definitions)
    definitions.name = definitions.aliases.names("network").get(definitions.name, definitions.name)
    return definitions


def check_ending(path: PathLike) -> None:
    if extension(path) not in _WRITERS or str(path).lower().endswith(".gz"):
        message = gettext(
            "A network is saved as .bif, .xml, .xmlbif, .bifxml or .net, not as {file}."
        )
        raise InputError(message.format(file=display_name(path)))


def write_nodes(network_name: str, nodes: Mapping[str, Node], path: PathLike) -> list[Notice]:
    """Each node's table is an array [each parent's state..., own state]."""
    check_ending(path)
    ending = extension(path)
    if ending not in _XML_ENDINGS:
        nodes = with_fillers(nodes)
    aliases = Aliases.chosen(network_name, nodes, _READABLE.get(ending, {}))
    text = _WRITERS[ending](aliases.word("network", network_name), aliases.applied_to(nodes))
    comments = aliases.comments(_COMMENT_MARKS.get(ending, ""))
    write_text(path, "\n".join([*comments, text]))
    return aliases.notices()
