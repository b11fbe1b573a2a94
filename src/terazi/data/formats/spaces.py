"""Columns that spaces separate: one space, a run of them, or as many as line the cells up."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

Span = tuple[int, int]
LEAST_FITTING_SHARE = 0.75


@dataclass(frozen=True)
class Spacing:
    """`spans` are the columns' starts and ends, if the lines are aligned."""

    width: int
    fitting_share: float
    spans: tuple[Span, ...] = ()

    @classmethod
    def of(cls, sample: Sequence[str]) -> "Spacing":
        lines = [line.rstrip("\n") for line in sample if line.strip()]
        bare = [re.sub(r'"[^"]*"', "x", line).split(" ") for line in lines]
        counts = [(sum(map(bool, cells)), len(cells)) for cells in bare]
        fitting = {width: sum(width in each for each in counts) for width, _ in counts}
        width = max(fitting, key=lambda each: (fitting[each], each), default=1)
        share = fitting.get(width, 0) / max(len(lines), 1)
        spans = _spans(lines)
        if len(spans) > 1 and (len(spans) == width or share < 1):
            return cls(len(spans), 1, spans)
        return cls(width, share)

    @property
    def is_table(self) -> bool:
        return self.width > 1 and self.fitting_share >= LEAST_FITTING_SHARE

    def cells(self, split: list[str], line: str) -> list[str]:
        """From a line that was `split` at every space. Two spaces may hold a blank between them."""
        if self.spans and (aligned := _aligned_cells(line, self.spans)):
            return aligned
        return split if len(split) == self.width else [cell for cell in split if cell]


def _spans(lines: Sequence[str]) -> tuple[Span, ...]:
    """Between the places where every line has a space; none if the lines are not aligned."""
    if not any("  " in line.strip() for line in lines) or any('"' in line for line in lines):
        return ()
    length = max(map(len, lines))
    places = zip(*(line.ljust(length) for line in lines), strict=True)
    outline = "".join(" " if set(place) == {" "} else "x" for place in places)
    spans: list[Span] = []
    for start, end in (match.span() for match in re.finditer("x+", outline)):
        if spans and not lines[0][start:end].strip():  # the second word of a value
            start = spans.pop()[0]
        spans.append((start, end))
    if any("  " in line[start:end].strip() for line in lines for start, end in spans):
        return ()
    return tuple(spans)


def _aligned_cells(line: str, spans: Sequence[Span]) -> list[str] | None:
    """None if a word does not lie in just one column."""
    cells: list[list[str]] = [[] for _ in spans]
    place = 0
    for word in re.finditer(r"\S+", line):
        while place < len(spans) and spans[place][1] <= word.start():
            place += 1
        if sum(start < word.end() for start, _ in spans[place : place + 2]) != 1:
            return None
        cells[place].append(word[0])
    return [" ".join(words) for words in cells]
