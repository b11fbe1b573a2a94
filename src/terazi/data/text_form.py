"""How a text file was saved, so that another can be saved alike."""

import codecs
from dataclasses import dataclass
from typing import IO

_MARKED = ("utf-32-le", "utf-32-be", "utf-16-le", "utf-16-be", "utf-8")


@dataclass(frozen=True)
class TextForm:
    """The `encoding` is one that writes no mark itself. Excel states a separator as `sep=;`."""

    encoding: str = "utf-8"
    has_byte_order_mark: bool = False
    line_end: str = "\n"
    states_separator: bool = False

    @classmethod
    def of_unread(cls, text: IO[str]) -> "TextForm":
        """What its first bytes show."""
        stream = getattr(text, "buffer", None)
        start = stream.peek(4) if stream is not None and hasattr(stream, "peek") else b""
        encoding = codecs.lookup(getattr(text, "encoding", None) or "utf-8").name
        encoding = encoding.removesuffix("-sig")
        for marked in _MARKED:
            if marked.startswith(encoding) and start.startswith("\ufeff".encode(marked)):
                return cls(marked, has_byte_order_mark=True)
        return cls(encoding)


def line_end_of(text: IO[str]) -> str:
    """In what has been read so far. A Windows file may have bare line feeds inside its cells."""
    seen = getattr(text, "newlines", None) or "\n"
    return seen if isinstance(seen, str) else seen[-1]
