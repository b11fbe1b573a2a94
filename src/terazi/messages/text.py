"""Blocks as plain text. Users' text is shown, never obeyed: control codes are spelled out."""

import shutil
import textwrap
from collections.abc import Iterable
from typing import Any

from rich.cells import cell_len

from terazi.messages.document import Block, Grid, Lines
from terazi.messages.escaping import harmless

PAGE_WIDTH = 100


class PlainText(str):
    """A string that a notebook shows as it would be printed, and not in quotes."""

    def _repr_pretty_(self, printer: Any, _is_cycle: bool) -> None:
        printer.text(self)


def as_text(blocks: Iterable[Block]) -> str:
    """Paragraphs follow one another directly; a blank line sets off each grid or run of lines."""
    pieces = []
    for block in blocks:
        if isinstance(block, str):
            pieces.append(wrapped(block))
        else:
            lines = map(harmless, block.lines) if isinstance(block, Lines) else _grid(block)
            gap = "\n" if pieces and not pieces[-1].endswith("\n") else ""
            pieces.append(gap + "\n".join(lines) + "\n")
    return "\n".join(pieces).rstrip("\n")


def wrapped(paragraph: str, indent: str = "") -> str:
    width = min(max(shutil.get_terminal_size((PAGE_WIDTH, 40)).columns, 40), PAGE_WIDTH)
    return textwrap.fill(
        harmless(paragraph),
        width,
        subsequent_indent=indent,
        break_long_words=False,
        break_on_hyphens=False,
    )


def _grid(grid: Grid) -> list[str]:
    rows = [[harmless(cell) for cell in row] for row in (grid.header, *grid.rows)]
    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
    lines = [wrapped(grid.caption)] if grid.caption else []
    for row in rows:
        cells = []
        for index, (cell, width) in enumerate(zip(row, widths, strict=True)):
            padding = " " * (width - cell_len(cell))
            cells.append(cell + padding if index < grid.labels else padding + cell)
        lines.append(("  " + "  ".join(cells)).rstrip())
    return lines
