"""Reading a docstring in numpydoc's layout."""

import inspect
import re
from dataclasses import dataclass

from docs.generator.markdown import fenced, prose


@dataclass(frozen=True)
class Entry:
    """One of the `name : type, default=value` lines of a section, with the text under it."""

    name: str
    type: str
    default: str
    meaning: str


class Docstring:
    def __init__(self, documented):
        text = inspect.getdoc(documented) or ""
        self.description, *parts = re.split(r"^(\w[\w ]*)\n-{3,}\n", text, flags=re.MULTILINE)
        self.sections = dict(zip(parts[::2], parts[1::2], strict=True))

    @property
    def summary(self):
        return prose(self.description.partition("\n\n")[0])

    def paragraphs(self, section=None):
        text = self.sections.get(section, "") if section else self.description
        return [_paragraph(each) for each in text.strip().split("\n\n") if each]

    def entries(self, section):
        pattern = r"^(\S+)(?: : (.*?)(?:, default=(.*))?)?$((?:\n+ .*)*)"
        found = re.findall(pattern, self.sections.get(section, ""), re.MULTILINE)
        return [Entry(name, kind, default, prose(text)) for name, kind, default, text in found]


def _paragraph(text):
    if text.startswith((">>>", "    ")):
        return fenced(text)
    return "\n".join(map(prose, re.split(r"\n(?=- )", text)))  # a list keeps an item a line
