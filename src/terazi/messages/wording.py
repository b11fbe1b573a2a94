"""What fills a message's places: quoted text and lists."""

import re
from collections.abc import Iterable, Sequence

from terazi.messages.message import retellable
from terazi.messages.number_marks import has_decimal_comma
from terazi.messages.translation import gettext, ngettext

_NUMBER_OR_FRACTION = re.compile(r"^-?[\d.]+$|\d,\d")


@retellable
def quote(text: str) -> str:
    """A user's text for a message: in quotes, shortened, and with control codes spelled out."""
    return repr(text if len(text) <= 60 else text[:57] + "...")


def truncated(text: str, most: int) -> str:
    """No longer than `most` letters, of which the last marks any cut."""
    return text if len(text) <= most else text[: most - 1] + "…"


def quoted(texts: Iterable[str], most: int = 5) -> str:
    return listing([quote(text) for text in texts], most)


def listing(items: Sequence[str], most: int = 20) -> str:
    """As in "a, b and c", or "a, b and 7 more"."""
    return _joined(list(items), most, gettext("{items} and {last}"))


def alternatives(items: Sequence[str], most: int = 20) -> str:
    """As in "a, b or c"."""
    return _joined(list(items), most, gettext("{items} or {last}"))


@retellable
def sentences(*whole: str) -> str:
    """Whole sentences as one paragraph, without the empty ones."""
    return " ".join(filter(None, whole))


def figures_by_class(pairs: Iterable[tuple[str, str]]) -> list[str]:
    """Each as "yes 0.9". Beside a class named 1 a figure needs a word: "0.9 for 1"."""
    pairs = list(pairs)
    if not any(label[-1:].isdigit() for label, _ in pairs):
        return [f"{label} {figure}" for label, figure in pairs]
    message = gettext("{figure} for {label}")
    return [message.format(figure=figure, label=label) for label, figure in pairs]


def series(items: Iterable[str]) -> str:
    """As in "a, b, c"."""
    return _series(list(items))


@retellable
def _series(items: list[str]) -> str:
    """Where 2,5 is one number, commas cannot part numbers."""
    if has_decimal_comma() and any(_NUMBER_OR_FRACTION.search(each) for each in items):
        return "; ".join(items)
    return ", ".join(items)


@retellable
def _joined(items: list[str], most: int, pattern: str) -> str:
    if (hidden := len(items) - most) > 1:
        more = ngettext("{count:,} more", "{count:,} more", hidden).format(count=hidden)
        items = [*items[:most], more]
    if len(items) < 2:
        return "".join(items)
    return pattern.format(items=_series(items[:-1]), last=items[-1])
