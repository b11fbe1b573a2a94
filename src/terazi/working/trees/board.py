"""How a tree's counts, sums and impurities are written, and how many of each are shown."""

import sys
import textwrap
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import reduce
from typing import TypeVar

from terazi.compute.arrays import Floats
from terazi.data.schema import Schema
from terazi.learners.conditions import Condition
from terazi.learners.relevance import entropy, gini
from terazi.messages.abridging import Extent
from terazi.messages.document import Block, Lines, amount, figure
from terazi.messages.translation import gettext
from terazi.messages.wording import listing
from terazi.writers.rule_syntax import condition_text

WIDTH = 100
MOST_ROWS_ON_PAPER = 30
NEGLIGIBLE = 1e-9

Item = TypeVar("Item")


@dataclass
class Room:
    """The most that is shown: of the whole tree, then of a node, then of a column or a sum.

    It notes whether anything was left out, so that the way to the rest is told only once.
    """

    splits: int
    nodes: int
    prunings: int
    columns_worked: int
    columns_listed: int
    cuts: int
    terms: int
    is_exceeded: bool = field(default=False, init=False)

    @classmethod
    def of(cls, extent: Extent, n_rows: int) -> "Room":
        """A table that could be worked on paper gets the room to be worked in full."""
        if extent.whole:
            return cls(*[sys.maxsize] * 7)
        if n_rows <= MOST_ROWS_ON_PAPER:
            return cls(8, 30, 12, columns_worked=6, columns_listed=10, cuts=20, terms=8)
        return cls(2, 6, 4, columns_worked=2, columns_listed=6, cuts=5, terms=6)

    def count(self, total: int, most: int) -> int:
        self.is_exceeded |= total > most
        return min(total, most)

    def first(self, items: Sequence[Item], most: int) -> Sequence[Item]:
        return items[: self.count(len(items), most)]

    def closing_note(self) -> list[Block]:
        return [Lines([gettext("Add --all-steps to see the rest.")])] if self.is_exceeded else []


def four(value: float) -> str:
    return figure(float(value), 4).replace("-", "−")


def fraction(part: float, whole: float) -> str:
    return f"{amount(part)}/{amount(whole)}"


def smoothed(count: float, size: float, rows: float, prior: str) -> str:
    return f"({amount(count)} + {amount(rows)} × {prior}) / ({amount(size)} + {amount(rows)})"


def summed(terms: Sequence[str], most: int, sign: str = "+") -> str:
    """With dots for the middle of a long sum."""
    shown = terms if len(terms) <= most else [*terms[: most - 1], "…", terms[-1]]
    return f" {sign} ".join(shown)


def under(heading: str, lines: Iterable[str]) -> Lines:
    """The lines are indented, and all are folded to the page."""
    return Lines([*folded(heading, 0), *(part for line in lines for part in folded(line, 2))])


def folded(line: str, indent: int) -> list[str]:
    return textwrap.wrap(
        line,
        WIDTH,
        initial_indent=" " * indent,
        subsequent_indent=" " * (indent + 4),
        expand_tabs=False,
        replace_whitespace=False,
        break_long_words=False,
        break_on_hyphens=False,
    )


def tallies(counts: Floats, schema: Schema, most: int = 6) -> str:
    """As "5 no and 9 yes"."""
    pairs = zip(schema.classes, counts, strict=True)
    present = [f"{amount(count)} {label}" for label, count in pairs if count > NEGLIGIBLE]
    return listing(present, most) if present else gettext("no rows")


def tests_of(path: Iterable[Condition], schema: Schema) -> list[str]:
    return [condition_text(condition, schema) for condition in path]


def all_of(tests: Sequence[str]) -> str:
    """As "a and b and c", since a test may have commas of its own."""
    # As plain strings, or a deep path would be as deep a nest of messages.
    return reduce(lambda earlier, last: str.__str__(listing([earlier, last])), tests)


def node_heading(tests: Sequence[str], contents: str) -> str:
    """Marked, to stand out from the headings of its columns."""
    heading = gettext("At the root: {contents}.").format(contents=contents)
    if tests:
        message = gettext("Where {tests}: {contents}.")
        heading = message.format(tests=all_of(tests), contents=contents)
    return f"» {heading}"


def entropy_terms(counts: Floats, most: int) -> str:
    shares = [fraction(count, counts.sum()) for count in counts if count > NEGLIGIBLE]
    return "−" + summed([f"{share} × log₂({share})" for share in shares], most, "−")


@dataclass(frozen=True)
class Impurity:
    """Entropy, or else Gini."""

    is_gini: bool

    @property
    def key(self) -> str:
        return "gini" if self.is_gini else "entropy"

    @property
    def name(self) -> str:
        return gettext("Gini") if self.is_gini else gettext("Entropy")

    def of(self, counts: Floats) -> Floats:
        return gini(counts) if self.is_gini else entropy(counts)

    def after(self, branches: Floats) -> Floats:
        """The weighted sum over [..., branch, class]."""
        sizes = branches.sum(axis=-1)
        weighted: Floats = (sizes * self.of(branches)).sum(axis=-1) / sizes.sum(axis=-1)
        return weighted

    def worked(self, counts: Floats, most: int) -> str:
        terms = entropy_terms(counts, most)
        if self.is_gini:
            squares = [f"({fraction(n, counts.sum())})²" for n in counts if n > NEGLIGIBLE]
            terms = f"1 − {summed(squares, most, '−')}"
        return f"{self.name} = {terms} = {four(float(self.of(counts)))}"
