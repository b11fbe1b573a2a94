"""Blocks as HTML, and the page around them. Every user's text passes through `text`."""

import html
from collections.abc import Iterable, Sequence
from dataclasses import replace
from importlib.resources import files

from terazi.messages.document import Block, Grid, Lines
from terazi.messages.errors import Notice
from terazi.messages.escaping import harmless
from terazi.messages.language import language_code
from terazi.messages.translation import gettext, ngettext
from terazi.report.annotated_grid import AnnotatedGrid
from terazi.report.widths import PHONE_EMS, PHONE_PIXELS, legible_pixels, table_ems

MOST_LINES = 300
LINES_UNFOLDED = 40
_CONTENT_SECURITY_POLICY = (
    "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; img-src data:"
)


def text(value: object) -> str:
    return html.escape(harmless(str(value)))


def asset(name: str) -> str:
    return files("terazi.report").joinpath("assets", name).read_text(encoding="utf-8")


def blocks(items: Iterable[Block]) -> str:
    return "\n".join(map(_block, items))


def _block(item: Block) -> str:
    if isinstance(item, str):
        return f"<p>{text(item)}</p>"
    size = len(item.lines if isinstance(item, Lines) else item.rows)
    if isinstance(item, Lines):
        shown = "<pre>" + "\n".join(map(text, item.lines[:MOST_LINES])) + "</pre>"
    else:
        shown = grid(item, MOST_LINES)
    if size > MOST_LINES:
        cut = gettext("The first {shown} of {count:,} lines.").format(shown=MOST_LINES, count=size)
        shown += note(cut)
    if size <= LINES_UNFOLDED:
        return shown
    summary = ngettext("Show {count:,} line", "Show {count:,} lines", size)
    return details(summary.format(count=size), shown)


def grid(
    item: Grid, most: int | None = None, styles: Sequence[Sequence[str]] = (), kind: str = ""
) -> str:
    """`styles` holds our own CSS for each cell, if any.

    On a phone, a wide table of no special `kind` shows each row as a list of labelled figures.
    """
    item = replace(item, rows=item.rows[:most])
    annotated = item if isinstance(item, AnnotatedGrid) else AnnotatedGrid([], [])
    ems = table_ems(item, upright_heads="upright" in kind)
    stacks = not kind and ems > PHONE_EMS

    def cell(row: int, place: int, content: str) -> str:
        attributes = ' class="figure"' if place >= item.labels else ""
        if styles and styles[row][place]:
            attributes += f' style="{styles[row][place]}"'
        if stacks and item.header[place] and (place or not annotated.notes):
            attributes += f' data-label="{text(item.header[place])}"'
        remark = annotated.notes.get((row, place))
        beneath = f"<small>{text(remark)}</small>" if remark else ""
        return f"<td{attributes}>{text(content)}{beneath}</td>"

    def line(row: int) -> str:
        cells = "".join(cell(row, place, content) for place, content in enumerate(item.rows[row]))
        start = '<tr class="marked">' if row == annotated.marked else "<tr>"
        return f"{start}{cells}</tr>"

    heads = "".join(
        f'<th class="figure"><span>{text(head)}</span></th>'
        if place >= item.labels
        else f"<th>{text(head)}</th>"
        for place, head in enumerate(item.header)
    )
    body = "".join(map(line, range(len(item.rows))))
    classes = [kind, "stacks" if stacks else "", "annotated" if annotated.notes else ""]
    table = (
        f'<table class="{" ".join(filter(None, classes))}" style="--ems:{ems:.0f}">'
        f"<thead><tr>{heads}</tr></thead><tbody>{body}</tbody></table>"
    )
    caption = f'<p class="caption">{text(item.caption)}</p>' if item.caption else ""
    return f'{caption}<div class="scroll" tabindex="0">{table}</div>'


def picture(svg: str, description: str, kind: str = "chart") -> str:
    """One that would be illegible on a phone keeps its width, and scrolls in its own box."""
    attributes = f'class="{kind}" role="img" aria-label="{text(description)}"'
    if (pixels := legible_pixels(svg)) <= PHONE_PIXELS:
        return f"<figure {attributes}>{svg}</figure>"
    hint = text(gettext("Scroll sideways to see all of it."))
    return (
        f'<figure {attributes} style="--legible:{pixels}px"><p class="sideways">{hint}</p>'
        f'<div class="scroll" tabindex="0">{svg}</div></figure>'
    )


def note(*items: Block) -> str:
    return f'<div class="note">{blocks(items)}</div>' if items else ""


def section(title: str, *parts: str, anchor: str = "") -> str:
    body, start = "\n".join(parts), f'<section id="{anchor}">' if anchor else "<section>"
    return f"{start}<h2>{text(title)}</h2>\n{body}</section>" if any(parts) else ""


def details(summary: str, content: str, *, shown: bool = False) -> str:
    return (
        f"<details{' open' if shown else ''}><summary>{text(summary)}</summary>{content}</details>"
    )


def warnings(notices: Sequence[Notice]) -> str:
    items = [f"<li><code>{text(each.code)}</code> {text(each.message)}</li>" for each in notices]
    label = text(gettext("Warnings"))
    return f'<ul class="warnings" aria-label="{label}">{"".join(items)}</ul>' if items else ""


def page(title: str, *parts: str) -> str:
    body = "\n".join(parts)
    # not a message
    return f"""<!doctype html>
<html lang="{language_code()}"><head><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="{_CONTENT_SECURITY_POLICY}">
<link rel="icon" href="data:,"><title>{text(title)}</title>
<style>body {{ margin: 0; background: var(--paper) }}
{asset("theme.css")}{asset("report.css")}{asset("explorer.css")}</style></head>
<body><main class="terazi"><h1>{text(title)}</h1>
{body}
</main><script>{asset("explorer.js")}</script></body></html>
"""


def fragment(*parts: str) -> str:
    """For a notebook, in the notebook's colours.

    Its styles reach nothing outside it, and MathJax leaves its dollars alone.
    """
    body = "\n".join(parts)
    classes = "terazi terazi-notebook tex2jax_ignore mathjax_ignore"  # not a message
    styles = asset("report.css") + asset("notebook.css")
    return f'<style>{styles}</style><div class="{classes}">{body}</div>'
