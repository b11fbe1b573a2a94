"""Reading a network from a file."""

from terazi.bayesnet.formats.endings import read_definitions
from terazi.bayesnet.formats.fillers import has_filler, without_fillers
from terazi.bayesnet.network import Network
from terazi.io.files import PathLike


def read(path: PathLike, *, encoding: str | None = None) -> Network:
    """Read BIF (.bif), XMLBIF (.xml, .xmlbif) or Hugin (.net), gzipped or not."""
    definitions = read_definitions(path, encoding)
    network = Network(definitions.nodes(), definitions.name)
    if any(map(has_filler, network.nodes.values())):
        return Network(without_fillers(network.nodes), name=network.name)
    return network
