"""The library's advice, for a person with no terminal: it names a control, not an option.

Pages look messages up through `for_pages`, which swaps those that `ON_A_PAGE` lists. Since a
message can be said anew, that also holds for one that was worded earlier, or on another thread.
"""

from contextlib import AbstractContextManager
from functools import cache
from gettext import NullTranslations

from terazi.messages.language import catalogue, translating
from terazi.web.page_messages import ON_A_PAGE


class _PageCatalogue(NullTranslations):
    def __init__(self, plain: NullTranslations) -> None:
        super().__init__()
        self.plain = plain

    def gettext(self, message: str) -> str:
        return self.plain.gettext(ON_A_PAGE.get(message, message))

    def ngettext(self, msgid1: str, msgid2: str, n: int) -> str:
        return self.plain.ngettext(msgid1, msgid2, n)

    def pgettext(self, context: str, message: str) -> str:
        return self.plain.pgettext(context, message)

    def info(self) -> dict[str, str]:
        return self.plain.info()


@cache
def for_pages(plain: NullTranslations) -> NullTranslations:
    return _PageCatalogue(plain)


def as_the_command_says() -> AbstractContextManager[None]:
    """For a file to download, which is read away from the workbench."""
    in_force = catalogue()
    return translating(in_force.plain if isinstance(in_force, _PageCatalogue) else in_force)
