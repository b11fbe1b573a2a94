"""The reference pages that are made from the code. `python -m docs.generator` rewrites them."""

from pathlib import Path

from docs.generator import commands, models, python

REFERENCE = Path(__file__).parents[1] / "reference"
PAGES = {"commands.md": commands, "python.md": python, "models.md": models}
NOTE = "<!-- Made from the code by `python -m docs.generator`. Edit the code, not this page. -->"


def text_of(page):
    return "\n\n".join(filter(None, [*PAGES[page].blocks(), NOTE])) + "\n"
