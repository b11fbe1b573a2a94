"""A variable's definition, as users and files give it."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from terazi.messages.errors import InputError
from terazi.messages.translation import gettext


@dataclass(frozen=True, eq=False)
class Node:
    """A variable's states, its table of probabilities, and its parents' names.

    The table is {parents' states: probabilities}, a key being one state or a tuple of them; or the
    numbers alone, with the variable's own states changing fastest and the first parent's slowest.
    """

    states: Sequence[Any]
    table: Any
    parents: Sequence[str] = ()


@dataclass(frozen=True, eq=False)
class FileNode(Node):
    """A node as a file defines it. `default` stands for the rows that its table leaves out."""

    place: str = ""
    row_places: Mapping[Any, str] = field(default_factory=dict)
    default: Sequence[float] | None = None


def fault_at(place: str, problem: str) -> InputError:
    """`problem` is a whole sentence, and `place` a file and line."""
    return InputError(gettext("{place}: {problem}").format(place=place, problem=problem))


@contextmanager
def located(node: Node, row: object = None) -> Iterator[None]:
    """If the node is from a file, errors name its line, or that of one row of its table."""
    try:
        yield
    except InputError as error:
        if not isinstance(node, FileNode):
            raise
        raise fault_at(node.row_places.get(row, node.place), str(error)) from None
