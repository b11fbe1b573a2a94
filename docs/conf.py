"""Sphinx's settings. The pages are plain Markdown, so what only the site needs is added here."""

import re

from terazi import __version__

project = "terazi"
release = __version__

extensions = ["myst_parser"]
myst_heading_anchors = 4  # the anchors that GitHub gives headings, so one link serves both
smartquotes = False  # it would turn the two hyphens of an option into a dash

html_theme = "furo"
html_title = f"terazi {release}"
html_static_path = ["_static"]
html_css_files = ["manual.css"]
html_copy_source = False
html_show_copyright = False
html_use_index = False


def add_contents(_app, page, source):
    """The sidebar repeats the front page: a part for each heading, with the pages listed there."""
    if page != "index":
        return
    for section in source[0].split("\n## ")[1:]:
        caption = section.partition("\n")[0]
        links = re.findall(r"^- \[(.+?)\]\(([\w/-]+)\.md\)", section, re.MULTILINE)
        entries = "".join(f"{title} <{target}>\n" for title, target in links)
        source[0] += f"\n```{{toctree}}\n:hidden:\n:caption: {caption}\n\n{entries}```\n"


def mark_turkish(_app, page, _template, context, _doctree):
    """A browser hyphenates, capitalises and reads aloud by the page's language."""
    if page == "turkce":
        context["language"] = "tr"


def setup(app):
    app.connect("source-read", add_contents)
    app.connect("html-page-context", mark_turkish)
