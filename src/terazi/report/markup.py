"""Blocks as HTML, and the page around them. Every user's text passes through `text`."""

import html
from collections.abc import Iterable, Sequence
from importlib.resources import files

from terazi.messages.document import Block, Grid, Lines
from terazi.messages.errors import Notice
from terazi.messages.escaping import harmless
from terazi.messages.language import language_code
from terazi.messages.translation import gettext, ngettext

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
        note = gettext("The first {shown} of {count:,} lines.").format(shown=MOST_LINES, count=size)
        shown += f'<p class="note">{text(note)}</p>'
    if size <= LINES_UNFOLDED:
        return shown
    summary = ngettext("Show {count:,} line", "Show {count:,} lines", size)
    return details(summary.format(count=size), shown)


def grid(
    item: Grid, most: int | None = None, styles: Sequence[Sequence[str]] = (), kind: str = ""
) -> str:
    """`styles` holds our own CSS for each cell, if any."""

    def row(cells: Sequence[str], tag: str, cell_styles: Sequence[str]) -> str:
        parts = []
        for place, cell in enumerate(cells):
            attributes = ' class="figure"' if place >= item.labels else ""
            attributes += (
                f' style="{cell_styles[place]}"' if cell_styles and cell_styles[place] else ""
            )
            parts.append(f"<{tag}{attributes}>{text(cell)}</{tag}>")
        return f"<tr>{''.join(parts)}</tr>"

    body = [
        row(cells, "td", styles[i] if styles else ()) for i, cells in enumerate(item.rows[:most])
    ]
    caption = f"<p>{text(item.caption)}</p>" if item.caption else ""
    head = f"<thead>{row(item.header, 'th', ())}</thead>"
    table = f'<table class="{kind}">{head}<tbody>{"".join(body)}</tbody></table>'
    return f'{caption}<div class="scroll" tabindex="0">{table}</div>'


def picture(svg: str, description: str, kind: str = "chart") -> str:
    return f'<figure class="{kind}" role="img" aria-label="{text(description)}">{svg}</figure>'


def section(title: str, *parts: str) -> str:
    body = "\n".join(parts)
    return f"<section><h2>{text(title)}</h2>\n{body}</section>" if any(parts) else ""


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
    """For a notebook. Its styles reach nothing outside it, and MathJax leaves its dollars alone."""
    body = "\n".join(parts)
    classes = "terazi tex2jax_ignore mathjax_ignore"
    styles = asset("theme.css").replace(":root", ".terazi") + asset("report.css")
    return f'<style>{styles}</style><div class="{classes}">{body}</div>'
