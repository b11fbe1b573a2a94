"""A node in words: the tests that lead to it, and its rows."""

from collections.abc import Iterable, Sequence
from functools import reduce

from terazi.compute.arrays import Floats
from terazi.data.schema import Schema
from terazi.learners.conditions import Condition
from terazi.messages.equations import NOISE, decimal
from terazi.messages.message import plain
from terazi.messages.translation import gettext
from terazi.messages.wording import listing
from terazi.writers.rule_syntax import condition_text


def smoothed(count: float, size: float, rows: float, prior: str) -> str:
    return f"({decimal(count)} + {decimal(rows)} × {prior}) / ({decimal(size)} + {decimal(rows)})"


def class_counts(counts: Floats, schema: Schema, most: int = 6) -> str:
    """As "5 no and 9 yes"."""
    pairs = zip(schema.classes, counts, strict=True)
    present = [f"{decimal(count)} {label}" for label, count in pairs if count > NOISE]
    return listing(present, most) if present else gettext("no rows")


def tests_of(path: Iterable[Condition], schema: Schema) -> list[str]:
    return [condition_text(condition, schema) for condition in path]


def all_of(tests: Sequence[str]) -> str:
    """As "a and b and c", since a test may have commas of its own."""
    # As plain strings, or a deep path would be as deep a nest of messages.
    return reduce(lambda earlier, last: plain(listing([earlier, last])), tests)


def node_heading(tests: Sequence[str], contents: str) -> str:
    """Marked, to stand out from the headings of its columns."""
    heading = gettext("At the root: {contents}.").format(contents=contents)
    if tests:
        message = gettext("Where {tests}: {contents}.")
        heading = message.format(tests=all_of(tests), contents=contents)
    return f"» {heading}"
