"""What a page says in place of the library's advice for a terminal."""

from terazi.messages.language import ENGLISH, translating
from terazi.messages.message import retold
from terazi.messages.translation import gettext
from terazi.web.page_messages import ON_A_PAGE
from terazi.web.page_wording import as_the_command_says, for_pages
from tests import catalogue


def test_each_is_still_the_librarys_and_its_stand_in_names_no_option():
    known = catalogue.stored()
    for message, stand_in in ON_A_PAGE.items():
        assert any(not file.startswith("web/") for file, _ in known[message].locations), message
        assert catalogue.places(stand_in) <= catalogue.places(message)
        assert not catalogue.OPTION.search(stand_in)


def test_a_message_that_was_worded_earlier_is_swapped_too():
    message = gettext("Add --all-steps to see the rest.")

    with translating(for_pages(ENGLISH)):
        assert retold(message) == "To see the rest, choose 'Show every step'."
        with as_the_command_says():
            assert retold(message) == message
