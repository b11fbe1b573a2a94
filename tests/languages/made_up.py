"""A made-up language: English in Cyrillic letters, with decimal commas.

So whatever is left in Latin letters, or with a decimal point, was not translated.
"""

import json
import re
from gettext import NullTranslations
from html.parser import HTMLParser
from string import ascii_letters

from terazi.cli.summaries import SUMMARIES
from terazi.learners.catalog import NAMES, learner_class
from terazi.learners.settings import setting_types

CYRILLIC = "абцдефгхийклмнопярстувшжызАБЦДЕФГХИЙКЛМНОПЯРСТУВШЖЫЗ"
LETTERS = str.maketrans(ascii_letters + ".,%", CYRILLIC + "·‚‰")
MARKS = {"decimal mark": ",", "thousands mark": "'", "percentage": "%{number}"}


def marked(template):
    pieces = re.split(r"(\{\w+[^{}]*\})", template)
    pieces[::2] = [piece.translate(LETTERS) for piece in pieces[::2]]
    return "".join(pieces)


class MadeUpLanguage(NullTranslations):
    def gettext(self, message):
        return marked(message)

    def ngettext(self, singular, plural, count):
        return marked(singular if count == 1 else plural)

    def pgettext(self, context, message):
        return MARKS.get(context) or marked(message)

    def info(self):
        return {"language": "bg"}


MADE_UP = MadeUpLanguage()

NAMES_TO_TYPE = {
    "terazi",
    *SUMMARIES,
    *NAMES,
    *("euclidean", "relu"),  # settings' values
    *("exp", "log", "log2", "ln", "max", "tanh", "net"),  # in formulas
    *("in", "not"),  # the syntax of rules
    *(setting for name in NAMES for setting in setting_types(learner_class(name))),
}
NOT_PROSE = [
    r"\[[a-z-]+\]",  # a warning's code
    r"(?<![\w-])--?[a-z][a-z-]*",  # an option
    r"\b[a-z]\w*:\w+=\S+",  # a model's SPEC
    r"'[^'\s]+'",  # a name or value that is quoted back
    r"\b[A-Z]+\.[a-z]+\b",  # a file
    r"\b[A-Z]+: [a-z]+(?: [a-z]+)*",  # a derived column
    r"\b\d+(?:,\d+)?e[+-]?\d+",
]


def untranslated(text, allowed=()):
    """Words and numbers that are still English. The tests' tables are written in capitals."""
    text = re.sub("|".join(NOT_PROSE), " ", text)
    words = set(re.findall(r"[A-Za-z_][A-Za-z0-9_]+", text)) - NAMES_TO_TYPE - set(allowed)
    numbers = set(re.findall(r"\d+\.\d+|\d[\d,]*%|\d+,\d+, \d", text)) - set(allowed)
    return {word for word in words if not word.isupper()} | numbers


class _Reader(HTMLParser):
    def __init__(self):
        super().__init__()
        self.texts, self.comments, self.inside = [], [], None

    def handle_starttag(self, tag, attributes):
        self.inside = dict(attributes).get("id") if tag == "script" else tag
        self.texts += [value for name, value in attributes if name in ("aria-label", "alt")]

    def handle_comment(self, data):
        self.comments.append(data)

    def handle_data(self, data):
        if self.inside == "explorer-data" and data.strip():
            self.texts += [
                re.sub(r"\{.*?\}", "", each) for each in json.loads(data)["words"].values()
            ]
        elif self.inside not in (None, "style", "code", "title") and ":" not in self.inside:
            self.texts.append(data)

    def handle_endtag(self, tag):
        self.inside = "body"


def shown_text(markup):
    """Of a page or an SVG picture, without the command and the versions at a report's end."""
    reader = _Reader()
    reader.feed(re.sub(r"<pre>terazi .*?</section>", "", markup, flags=re.DOTALL))
    # Where matplotlib draws letters as shapes, it keeps their text in comments.
    is_outlined = "matplotlib" in markup and "<text" not in markup
    return "\n".join(reader.comments if is_outlined else reader.texts)
