"""Cutting a long working short, and saying how to see the rest."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TypeVar

from terazi.messages.document import Block
from terazi.messages.translation import gettext
from terazi.messages.wording import sentences

LEFT_OUT = "…"

Item = TypeVar("Item")


@dataclass(frozen=True)
class Extent:
    """How much of a working is shown: its start, or with `--all-steps` the `whole`."""

    whole: bool = False

    def count(self, total: int, most: int) -> int:
        return total if self.whole else min(total, most)

    def first(self, items: Sequence[Item], most: int) -> Sequence[Item]:
        return items[: self.count(len(items), most)]


def cut_note(sentence: str, shown: int, total: int) -> list[Block]:
    """Nothing if all are shown. `sentence` has the places {shown} and {total}."""
    if shown >= total:
        return []
    rest = gettext("Add --all-steps to see the rest.")
    return [sentences(sentence.format(shown=shown, total=total), rest)]


def ended(shown: Sequence[str], total: int, indent: str = "") -> list[str]:
    """With dots at the end, if these are fewer than `total`."""
    return [*shown, *dots(len(shown), total, indent)]


def dots(shown: int, total: int, indent: str = "  ") -> list[str]:
    """A line of dots, or nothing if all are shown."""
    return [indent + LEFT_OUT] if shown < total else []


def dots_note(lines: Iterable[str]) -> list[Block]:
    """Nothing unless some of the lines have dots."""
    message = gettext("The dots stand for more of the same. Add --all-steps to see the rest.")
    return [message] if any(LEFT_OUT in line for line in lines) else []
