"""Unfinished files and scratch folders, listed so that a process that is stopped leaves none."""

import secrets
import shutil
import tempfile
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TypeVar

Made = TypeVar("Made")

_unfinished: set[Path] = set()
_stopping = threading.Event()


@contextmanager
def draft(folder: Path, make: Callable[[Path], Made]) -> Iterator[tuple[Path, Made]]:
    """A new path in `folder`, and what `make` gives for it. Unless renamed, it is removed."""
    path = folder / f".{secrets.token_hex(6)}.part"
    _unfinished.add(path)
    try:
        if _stopping.is_set():
            raise KeyboardInterrupt
        yield path, make(path)
    finally:
        _remove(path)
        _unfinished.discard(path)


@contextmanager
def scratch_folder() -> Iterator[Path]:
    with draft(Path(tempfile.gettempdir()), lambda path: path.mkdir(0o700)) as (folder, _):
        yield folder


def abandon_all() -> None:
    """For a process that is about to end without unwinding. Any thread may call it."""
    _stopping.set()
    for _ in range(3):  # another thread may be making one of them just now
        for path in list(_unfinished):
            _remove(path)


def _remove(path: Path) -> None:
    with suppress(OSError):
        if path.is_dir():
            shutil.rmtree(path, ignore_errors=True)
        else:
            path.unlink()
