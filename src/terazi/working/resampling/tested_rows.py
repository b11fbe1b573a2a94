"""Which rows each round tests, by the numbers that they have in the user's table."""

from itertools import pairwise
from typing import Any

import numpy as np

from terazi.compute.arrays import Longs
from terazi.data.resampling.schemes import Resampling
from terazi.messages.abridging import Extent, dots
from terazi.messages.document import Block, Lines
from terazi.messages.equations import folded
from terazi.messages.translation import gettext, ngettext
from terazi.messages.wording import sentences
from terazi.writers.explanation import Explanation

MOST_ROWS_IN_FULL = 30
MOST_RANGES = 10
SHORTEST_RANGE = 3


def rows_working(
    resampling: Resampling, row_numbers: Longs, n_rounds: int, extent: Extent
) -> Explanation:
    """Of the first `n_rounds`. Training rows are listed where they are not simply the others."""
    splits, is_drawn = resampling.splits, resampling.kind.startswith("bootstrap")
    lines: list[str] = []
    entries: list[dict[str, Any]] = []
    lists: list[RowList] = []
    for index in range(n_rounds):
        entry: dict[str, Any] = {"round": index + 1}
        parts = {"tested": splits.test(index)}
        if splits.training is not None:
            parts = {"drawn" if is_drawn else "trained": splits.train(index)} | parts
        for role, rows in parts.items():
            lists.append(listed := RowList(row_numbers[rows], extent))
            sentence = _sentence(role, len(rows))
            lines += folded(sentence.format(round=index + 1, count=len(rows), rows=listed.text))
            entry[role] = {"count": len(rows), "rows": listed.shown}
        entries.append(entry)
    introduction = sentences(
        resampling.description,
        gettext("Rows are numbered from 1, as in the test table.")
        if resampling.kind == "test"
        else gettext("Rows are numbered from 1, as in the table."),
        gettext("A round trains on the rows that it does not test.")
        if splits.training is None and resampling.kind not in ("test", "trial")
        else "",
        gettext("4×2 stands for row 4, twice.") if any(each.repeats for each in lists) else "",
    )
    blocks: list[Block] = [introduction, Lines(lines)]
    if any(each.is_cut for each in lists):
        blocks.append(gettext("Add --all-steps to see the rest of a list that ends in …"))
    return Explanation(blocks, {"rounds": entries})


class RowList:
    """Row numbers in order, as in "1–4 7 9×2". Commas would read as decimal marks."""

    def __init__(self, numbers: Longs, extent: Extent) -> None:
        distinct, copies = np.unique(numbers, return_counts=True)
        goes_on = (np.diff(distinct) == 1) & (copies[1:] == 1) & (copies[:-1] == 1)
        bounds = np.flatnonzero(np.concatenate(([True], ~goes_on, [True])))
        n_runs = len(bounds) - 1
        n_shown = (
            n_runs if len(distinct) <= MOST_ROWS_IN_FULL else extent.count(n_runs, MOST_RANGES)
        )
        words = []
        for start, stop in pairwise(bounds[: n_shown + 1]):
            if stop - start >= SHORTEST_RANGE:
                words.append(f"{distinct[start]}–{distinct[stop - 1]}")
            elif copies[start] > 1:
                words.append(f"{distinct[start]}×{copies[start]}")
            else:
                words += map(str, distinct[start:stop])
        end = bounds[n_shown]
        self.is_cut, self.repeats = n_shown < n_runs, bool((copies[:end] > 1).any())
        self.text = " ".join([*words, *dots(n_shown, n_runs, "")])
        self.shown = np.repeat(distinct[:end], copies[:end])


def _sentence(role: str, count: int) -> str:
    if role == "drawn":
        return ngettext(
            "Round {round} draws {count:,} row: {rows}",
            "Round {round} draws {count:,} rows: {rows}",
            count,
        )
    if role == "trained":
        return ngettext(
            "Round {round} trains on {count:,} row: {rows}",
            "Round {round} trains on {count:,} rows: {rows}",
            count,
        )
    return ngettext(
        "Round {round} tests {count:,} row: {rows}",
        "Round {round} tests {count:,} rows: {rows}",
        count,
    )
