"""The Turkish catalogue. `python -m tests.catalogue` brings it up to date and compiles it."""

import re
from io import BytesIO
from pathlib import Path
from string import Formatter

from babel.messages import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

SOURCE = Path(__file__).parents[1] / "src" / "terazi"
PO_FILE = SOURCE / "messages" / "locale" / "tr" / "LC_MESSAGES" / "terazi.po"
MO_FILE = PO_FILE.with_suffix(".mo")

EXTRACTORS = [("**.py", "python"), ("web/templates/**.html", "jinja2")]
MARKS = {"gettext": None, "N_": None, "ngettext": (1, 2), "pgettext": ((1, "c"), 2)}
OPTION = re.compile(r"(?<![\w-])--[a-z]+(?:-[a-z]+)*")
SUFFIX = re.compile(r"['’]?[^\W\d_]")


class TurkishCatalogue(Catalog):
    """Its header has no dates or versions, so the same messages always give the same bytes."""

    # A noun after a number stays singular, so one form serves every count.
    num_plurals = 1

    @property
    def mime_headers(self):
        return [
            ("Project-Id-Version", "terazi"),
            ("Language", "tr"),
            ("Plural-Forms", "nplurals=1; plural=0;"),
            ("MIME-Version", "1.0"),
            ("Content-Type", "text/plain; charset=utf-8"),
            ("Content-Transfer-Encoding", "8bit"),
        ]


def forms(text):
    """A message's singular and plural, or its only form."""
    return [text] if isinstance(text, str) else list(text)


def translation(message):
    """Empty where there is none. A guess that an editor has marked as fuzzy is none."""
    return "" if message is None or message.fuzzy else forms(message.string or "")[0]


def messages(catalogue):
    return [message for message in catalogue if message.id]  # the first is the header


def stored(po_file=PO_FILE):
    with po_file.open("rb") as file:
        return read_po(file)


def updated(known, source=SOURCE):
    """The messages that are in `source` today, in its order, with their `known` translations."""
    catalogue = TurkishCatalogue(
        locale="tr",
        fuzzy=False,
        header_comment="# terazi in Turkish, written by a model. See docs/contributing.md.",
    )
    for file, _, english, _, context in extract_from_dir(source, EXTRACTORS, keywords=MARKS):
        catalogue.add(english, locations=[(Path(file).as_posix(), None)], context=context)
    for message in messages(catalogue):
        message.flags.clear()  # Babel takes "5% of" for a printf format
        turkish = translation(known.get(message.id, message.context))
        # Babel would compile ("",) as the English singular, whatever the count.
        message.string = (turkish,) if message.pluralizable and turkish else turkish
    return catalogue


def written(catalogue):
    file = BytesIO()
    write_po(file, catalogue, width=100, include_lineno=False)
    return file.getvalue()


def compiled(catalogue):
    file = BytesIO()
    write_mo(file, catalogue)
    return file.getvalue()


def places(template):
    parts = Formatter().parse(template)
    return {(name, spec, conversion) for _, name, spec, conversion in parts if name is not None}


def has_suffix_on_a_place(template):
    """Which suffix is right depends on the sound of the word or number that fills the place."""
    after_a_place = False
    for text, name, _, _ in Formatter().parse(template):
        if after_a_place and SUFFIX.match(text):
            return True
        after_a_place = name is not None
    return False


def fault(message):
    """What is wrong with a message's translation, if anything."""
    english, turkish = forms(message.id)[-1], translation(message)
    if not turkish:
        return "no translation"
    try:
        if places(turkish) != places(english):
            return "the places differ"
    except ValueError:
        return "a brace is unmatched"
    if set(OPTION.findall(turkish)) != set(OPTION.findall(english)):
        return "the options differ"
    if has_suffix_on_a_place(turkish):
        return "a suffix hangs on a place"
    return None


def faults(catalogue):
    return [
        f"{message.locations[0][0]}: {found}: {forms(message.id)[0]!r}"
        for message in messages(catalogue)
        if (found := fault(message))
    ]


def is_stale(mo_file, catalogue):
    return mo_file.read_bytes() != compiled(catalogue)


def refresh(po_file=PO_FILE, source=SOURCE):
    catalogue = updated(stored(po_file), source)
    po_file.write_bytes(written(catalogue))
    po_file.with_suffix(".mo").write_bytes(compiled(catalogue))
    return catalogue


if __name__ == "__main__":
    raise SystemExit("\n".join(faults(refresh())) or None)
