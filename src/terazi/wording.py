"""Pieces of sentences: quotes, lists and counts."""

from collections.abc import Iterable, Sequence


def quote(text: str) -> str:
    """A user's text for a message: in quotes, shortened, and with control codes spelled out."""
    return repr(text if len(text) <= 60 else text[:57] + "...")


def quoted(texts: Iterable[str], most: int = 5) -> str:
    return listing([quote(text) for text in texts], most)


def listing(items: Sequence[str], most: int = 20, last: str = "and") -> str:
    """As in "a, b and c", or "a, b and 7 more"."""
    shown = [*items[:most], f"{len(items) - most:,} more"] if len(items) > most + 1 else items
    return f" {last} ".join(filter(None, [", ".join(shown[:-1]), *shown[-1:]]))


def counted(count: float, noun: str, plural: str = "") -> str:
    return f"1 {noun}" if count == 1 else f"{count:,.10g} {plural or noun + 's'}"
