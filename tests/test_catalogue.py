"""Every message has a sound Turkish translation, and the compiled catalogue is up to date."""

from gettext import GNUTranslations
from io import BytesIO

import pytest
from babel.messages import Message

from terazi.messages.language import catalogue_of, language_code, translating
from terazi.messages.translation import gettext, ngettext
from tests import catalogue

ADVICE = "Run `python -m tests.catalogue`."


@pytest.fixture(scope="module")
def current():
    return catalogue.updated(catalogue.stored())


def test_every_message_has_a_sound_translation(current):
    found = catalogue.faults(current)
    assert not found, "\n".join([*found, ADVICE])


def test_the_compiled_catalogue_is_up_to_date(current):
    assert not catalogue.is_stale(catalogue.MO_FILE, current), ADVICE


def test_turkish_has_its_own_marks_and_no_plural_after_a_number():
    with translating(catalogue_of("tr")):
        rows = [ngettext("{count:,} row", "{count:,} rows", n).format(count=n) for n in (1, 1500)]
        assert rows == ["1 örnek", "1.500 örnek"]
        assert gettext("{share:.1%} of the row:").format(share=0.825) == "Örneğin %82,5 kadarı:"
        assert language_code() == "tr"


@pytest.mark.parametrize(
    ("english", "turkish", "fault"),
    [
        ("{name} is empty.", "{name} sütunu boş.", None),
        ("{name} is empty.", "'{name}' boş.", None),
        ("Give --top too.", "--top da verin.", None),
        (("One row", "{count} rows"), ("{count} örnek",), None),
        ("{name} is empty.", "", "no translation"),
        (("One row", "{count} rows"), ("",), "no translation"),
        ("{name} is empty.", "Boş.", "the places differ"),
        ("{name} is empty.", "{ad} boş.", "the places differ"),
        ("{name!r} is empty.", "{name} boş.", "the places differ"),
        ("{count:,} rows", "{count} örnek", "the places differ"),
        ("{name} is empty.", "{name boş.", "a brace is unmatched"),
        ("Give --cost-file.", "--cost verin.", "the options differ"),
        ("Give --cost.", "--maliyet verin.", "the options differ"),
        ("in {name}", "{name}de", "a suffix hangs on a place"),
        ("of {name}", "{name}'in", "a suffix hangs on a place"),
        ("of {count:,}", "{count:,}’ün", "a suffix hangs on a place"),
    ],
)
def test_the_check_finds_each_kind_of_fault(english, turkish, fault):
    assert catalogue.fault(Message(english, turkish)) == fault


@pytest.fixture
def po_file(tmp_path):
    """Beside a small source file, for which it has an obsolete entry and a guess."""
    (tmp_path / "words.py").write_text(
        'gettext("yes"), N_("no"), pgettext("a cell", "blank"), ngettext("a row", "rows", 2)'
    )
    file = tmp_path / "terazi.po"
    file.write_text(
        'msgid "gone"\nmsgstr "gitti"\n\n'
        'msgid "yes"\nmsgstr "evet"\n\n'
        '#, fuzzy\nmsgid "no"\nmsgstr "belki"\n\n'
        'msgctxt "a cell"\nmsgid "blank"\nmsgstr "eksik"\n'
    )
    return file


def test_refreshing_keeps_translations_and_drops_guesses_and_obsolete_entries(po_file):
    found = catalogue.faults(catalogue.refresh(po_file, po_file.parent))

    assert found == ["words.py: no translation: 'no'", "words.py: no translation: 'a row'"]
    assert "gitti" not in po_file.read_text()
    turkish = GNUTranslations(BytesIO(po_file.with_suffix(".mo").read_bytes()))
    assert [turkish.gettext("yes"), turkish.pgettext("a cell", "blank")] == ["evet", "eksik"]
    assert [turkish.gettext("no"), turkish.ngettext("a row", "rows", 2)] == ["no", "rows"]


def test_the_compiled_file_is_stale_once_a_translation_changes(po_file):
    def is_stale():
        current = catalogue.updated(catalogue.stored(po_file), po_file.parent)
        return catalogue.is_stale(po_file.with_suffix(".mo"), current)

    catalogue.refresh(po_file, po_file.parent)
    assert not is_stale()
    po_file.write_text(po_file.read_text().replace("evet", "peki"))
    assert is_stale()
