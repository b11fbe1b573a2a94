"""Reading a network from a file."""

from terazi.bayesnet.formats.endings import check_ending, read_definitions
from terazi.bayesnet.network import Network
from terazi.io.files import PathLike

__all__ = ["check_ending", "read"]


def read(path: PathLike, *, encoding: str | None = None) -> Network:
    """Read BIF (.bif), XMLBIF (.xml, .xmlbif) or Hugin (.net), gzipped or not."""
    definitions = read_definitions(path, encoding)
    return Network(definitions.nodes(), definitions.name)
