"""A report's titled parts, for its own page and for the workbench."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from terazi.messages.translation import gettext
from terazi.report import markup

MOST_WITHOUT_CONTENTS = 4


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
    bodies = {each: body for each in rest if (body := each.body())}
    titled = [markup.section(each.title, bodies[each], anchor=_anchor(each)) for each in bodies]
    contents = _contents(bodies) if len(bodies) > MOST_WITHOUT_CONTENTS else ""
    return markup.page(title, first.body(), contents, *titled)


def _anchor(section: Section) -> str:
    return f"section-{section.name}"


def _contents(sections: Iterable[Section]) -> str:
    links = "".join(f'<a href="#{_anchor(s)}">{markup.text(s.title)}</a>' for s in sections)
    label = markup.text(gettext("Contents"))
    return f'<nav class="contents" aria-label="{label}">{links}</nav>'
