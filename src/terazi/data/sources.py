"""From a path or a frame to cells, by the reader that its format needs."""

import os
from collections.abc import Iterator

from terazi.data.cells import Cells, joined
from terazi.data.formats.arff import read_arff
from terazi.data.formats.delimited import read_delimited
from terazi.data.formats.frames import read_frame
from terazi.data.options import FileOptions
from terazi.files import display_name, extension, open_text


def read_blocks(data: object, options: FileOptions) -> Iterator[Cells]:
    """The table in one or more blocks of rows, so that a long file need not be held whole."""
    if not isinstance(data, str | os.PathLike):
        yield data if isinstance(data, Cells) else read_frame(data)
        return
    with open_text(data, options.encoding) as text:
        if extension(data) == "arff":
            yield read_arff(text, display_name(data))
        else:
            yield from read_delimited(text, display_name(data), options)


def read_cells(data: object, options: FileOptions) -> Cells:
    return joined(list(read_blocks(data, options)))
