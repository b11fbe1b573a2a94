"""The facts behind an error or a notice about reading a table.

Its message tells a user which option to type. From the facts, a page can offer buttons instead.
"""

from dataclasses import dataclass
from typing import Literal, TypeVar

Topic = Literal[
    # The file
    "encoding", "header", "row_length", "totals", "one_column",
    # A column's cells
    "decimal", "dates", "unreadable_cell", "unordered_level", "many_levels", "fractional_count",
    # The class
    "measurement", "many_classes", "one_class",
    # Notices
    "identifier", "decimal_comma", "constant", "mostly_blank", "giveaway", "likely_target",
    "missing_mark", "merged_values", "partly_labelled", "outlier",
]  # fmt: skip
Problem = TypeVar("Problem", bound=Exception)


@dataclass(frozen=True)
class Doubt:
    """`value` is a cell's text, on a `line` that could be skipped.

    `finding` is a sentence that says what was seen, where the other facts do not.
    """

    topic: Topic
    columns: tuple[str, ...] = ()
    value: str = ""
    line: int | None = None
    finding: str = ""


def with_doubt(problem: Problem, doubt: Doubt) -> Problem:
    vars(problem)["_doubt"] = doubt
    return problem


def doubt_of(problem: Exception) -> Doubt | None:
    return vars(problem).get("_doubt")
