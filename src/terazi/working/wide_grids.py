"""Keeping a working's grids within the page, whatever the user's names and however many columns."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import zip_longest
from textwrap import wrap

from rich.cells import cell_len

from terazi.messages.document import Block, Grid
from terazi.messages.escaping import harmless
from terazi.messages.text import PAGE_WIDTH
from terazi.writers.explanation import Explanation

GAP = 2
NARROWEST_LABELS = 12
WIDEST_FIGURES = 48


def within_page(working: Explanation) -> Explanation:
    blocks: list[Block] = []
    for block in working.blocks:
        blocks += _fitted(block) if isinstance(block, Grid) else [block]
    return replace(working, blocks=blocks)


def column_widths(rows: Sequence[Sequence[str]]) -> list[int]:
    return [max(cell_len(harmless(cell)) for cell in column) for column in zip(*rows, strict=True)]


def fits(widths: Sequence[int]) -> bool:
    return sum(widths) + GAP * len(widths) <= PAGE_WIDTH


def _fitted(grid: Grid) -> Iterator[Grid]:
    """Long labels wrap. If that is not enough, the columns are dealt out over several grids."""
    rows = [grid.header, *grid.rows]
    widths = column_widths(rows)
    if fits(widths):
        yield grid
        return
    labels = range(grid.labels)
    widths[grid.labels :] = [min(width, WIDEST_FIGURES) for width in widths[grid.labels :]]
    while not fits(widths) and any(widths[each] > NARROWEST_LABELS for each in labels):
        widths[max(labels, key=widths.__getitem__)] -= 1
    for place, columns in enumerate(_column_groups(widths, grid.labels)):
        header, *others = (line for row in rows for line in _wrapped(row, columns, widths))
        yield Grid(header, others, "" if place else grid.caption, grid.labels)


def _column_groups(widths: list[int], n_labels: int) -> Iterator[list[int]]:
    """Each starts with the columns of labels."""
    group = list(range(n_labels))
    for column in range(n_labels, len(widths)):
        if len(group) > n_labels and not fits([widths[each] for each in (*group, column)]):
            yield group
            group = group[:n_labels]
        group.append(column)
    yield group


def _wrapped(row: Sequence[str], columns: list[int], widths: list[int]) -> Iterator[Sequence[str]]:
    cells = (wrap(harmless(row[each]), widths[each] or 1) or [""] for each in columns)
    return zip_longest(*cells, fillvalue="")
