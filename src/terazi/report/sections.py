"""A report's titled parts, for its own page and for the workbench."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from terazi.report import markup


@dataclass(frozen=True)
class Section:
    """`body` gives the HTML under the title. It may draw charts or train, so it waits for a call.

    `name` is the same in every language, and fit for an address.
    """

    name: str
    title: str
    body: Callable[[], str]


def report_page(title: str, sections: Iterable[Section]) -> str:
    """The first section stands straight under the page's title."""
    first, *rest = sections
    return markup.page(title, first.body(), *(markup.section(s.title, s.body()) for s in rest))
