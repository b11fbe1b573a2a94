"""Reading and writing networks, in the format that a file's ending names."""

from terazi.bayesnet.formats.bif import bif_text, read_bif
from terazi.bayesnet.formats.definitions import Definitions
from terazi.bayesnet.formats.hugin import read_hugin
from terazi.bayesnet.formats.xmlbif import read_xmlbif, xmlbif_text
from terazi.bayesnet.network import Network
from terazi.io.files import PathLike, display_name, extension, open_text, write_text
from terazi.messages.errors import InputError

_READERS = {
    "bif": read_bif,
    "xml": read_xmlbif,
    "xmlbif": read_xmlbif,
    "bifxml": read_xmlbif,
    "net": read_hugin,
}


def read(path: PathLike, *, encoding: str | None = None) -> Network:
    """Read BIF (.bif), XMLBIF (.xml, .xmlbif) or Hugin (.net), gzipped or not."""
    found = Definitions(display_name(path))
    with open_text(path, encoding) as text:
        if extension(path) not in _READERS:
            raise InputError(f"{found.source} must end in .bif, .xml, .xmlbif or .net.")
        _READERS[extension(path)](text.read(), found)
    return found.network()


def check_ending(path: PathLike) -> None:
    if _READERS.get(extension(path)) in (None, read_hugin) or str(path).lower().endswith(".gz"):
        raise InputError(
            f"A network is saved as .bif, .xml or .xmlbif, not as {display_name(path)}."
        )


def write(network: Network, path: PathLike) -> None:
    check_ending(path)
    write_text(path, bif_text(network) if extension(path) == "bif" else xmlbif_text(network))
