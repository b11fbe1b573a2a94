"""Choosing the format that a file's ending names."""

from collections.abc import Mapping

from terazi.bayesnet.formats.bif import bif_text, read_bif
from terazi.bayesnet.formats.definitions import Definitions
from terazi.bayesnet.formats.hugin import read_hugin
from terazi.bayesnet.formats.xmlbif import read_xmlbif, xmlbif_text
from terazi.bayesnet.nodes import Node
from terazi.io.files import PathLike, display_name, extension, open_text, write_text
from terazi.messages.errors import InputError
from terazi.messages.translation import gettext

_XML_ENDINGS = ("xml", "xmlbif", "bifxml")
_READERS = {"bif": read_bif, "net": read_hugin, **dict.fromkeys(_XML_ENDINGS, read_xmlbif)}
_WRITERS = {"bif": bif_text, **dict.fromkeys(_XML_ENDINGS, xmlbif_text)}


def read_definitions(path: PathLike, encoding: str | None) -> Definitions:
    definitions = Definitions(display_name(path))
    with open_text(path, encoding) as text:
        if extension(path) not in _READERS:
            message = gettext("{source} must end in .bif, .xml, .xmlbif or .net.")
            raise InputError(message.format(source=definitions.source))
        _READERS[extension(path)](text.read(), definitions)
    return definitions


def check_ending(path: PathLike) -> None:
    if extension(path) not in _WRITERS or str(path).lower().endswith(".gz"):
        message = gettext("A network is saved as .bif, .xml or .xmlbif, not as {file}.")
        raise InputError(message.format(file=display_name(path)))


def write_nodes(network_name: str, nodes: Mapping[str, Node], path: PathLike) -> None:
    """Each node's table is an array [each parent's state..., own state]."""
    check_ending(path)
    write_text(path, _WRITERS[extension(path)](network_name, nodes))
