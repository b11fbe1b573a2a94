"""Pieces of Markdown that GitHub and the site show alike."""

import re


def prose(text):
    """Help or a docstring's paragraph as one line, in which only backticks are markup."""
    parts = re.split(r"(`[^`]*`)", " ".join(text.split()))
    parts[::2] = map(_outside_code, parts[::2])
    return "".join(parts)


def _outside_code(text):
    """An option is code, and so are its values where it stands in an example."""
    escaped = re.sub(r"[*<\\]", r"\\\g<0>", text)
    return re.sub(r"(?<=as in )--.+?(?=[,.](?: |$))|(?<![\w-])--[a-z-]+", r"`\g<0>`", escaped)


def code_list(names):
    return ", ".join(f"`{name}`" for name in names)


def link_to(heading):
    """A link to a heading of this page that is all code."""
    anchor = re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")
    return f"[`{heading}`](#{anchor})"


def fenced(text):
    """Tagged as text, since the tests run the manual's `sh` and `python` blocks."""
    return f"```text\n{text}\n```"


def table(header, rows):
    """Without its empty columns, and so nothing if there are no rows."""
    rows = [[cell.replace("|", r"\|") for cell in row] for row in rows]
    columns = [
        [title, "---", *cells] for title, *cells in zip(header, *rows, strict=True) if any(cells)
    ]
    return "\n".join(f"| {' | '.join(line)} |" for line in zip(*columns, strict=True))
