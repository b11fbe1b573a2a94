"""What the server keeps while it lives: uploaded files, runs and models."""

import threading
from dataclasses import dataclass, field
from pathlib import Path
from typing import Generic, TypeVar, cast

from flask import abort, current_app

from terazi.messages.language import language_code
from terazi.web.reading_form import Query
from terazi.web.tasks import Tasks

Item = TypeVar("Item")


class Shelf(Generic[Item]):
    """Things under numbers that never change, so that an address always shows the same one."""

    def __init__(self) -> None:
        self._items: dict[int, Item] = {}
        self._lock = threading.Lock()

    def add(self, item: Item) -> int:
        with self._lock:
            key = len(self._items) + 1
            self._items[key] = item
        return key

    def __getitem__(self, key: int) -> Item:
        if key not in self._items:
            abort(404)
        return self._items[key]

    def newest_first(self) -> list[tuple[int, Item]]:
        with self._lock:
            return list(reversed(self._items.items()))


@dataclass
class Workspace:
    """`folder` is removed at exit. `files` are the user's, each under its own name.

    Those that were opened as `tables` have their latest reading choices there. `questions` has
    the latest answers about each, by its number and its class column.
    """

    folder: Path
    language: str = field(default_factory=language_code)
    files: Shelf[Path] = field(default_factory=Shelf)
    tables: dict[int, Query] = field(default_factory=dict)
    questions: dict[tuple[int, str], Query] = field(default_factory=dict)
    tasks: Tasks = field(default_factory=Tasks)
    _shelves: dict[type, Shelf[object]] = field(default_factory=dict)

    def shelf(self, kind: type[Item]) -> Shelf[Item]:
        return cast(Shelf[Item], self._shelves.setdefault(kind, Shelf()))


def workspace() -> Workspace:
    """That of the request in hand."""
    return cast(Workspace, current_app.extensions["terazi"])
