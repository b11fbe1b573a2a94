"""Keeping a list of columns short enough to read."""

from collections.abc import Sequence
from typing import TypeVar

from terazi.messages.translation import gettext, ngettext
from terazi.messages.wording import sentences

MOST_COLUMNS_IN_FULL = 300
COLUMNS_OF_WIDE_TABLE = 50
Entry = TypeVar("Entry")


def first_columns(entries: Sequence[Entry]) -> tuple[Sequence[Entry], list[str]]:
    """The entries to show, one for each column, and a paragraph on any that are left out."""
    if len(entries) <= MOST_COLUMNS_IN_FULL:
        return entries, []
    hidden = len(entries) - COLUMNS_OF_WIDE_TABLE
    message = ngettext(
        "{count:,} more column is not shown.", "{count:,} more columns are not shown.", hidden
    )
    remedy = gettext("--json, or to_dict() in Python, has them all.")
    return entries[:COLUMNS_OF_WIDE_TABLE], [sentences(message.format(count=hidden), remedy)]
