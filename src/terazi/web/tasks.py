"""Slow work on threads of its own, done once however often its page is asked for."""

import threading
from collections.abc import Callable, Hashable
from typing import Any, Generic, TypeVar

from terazi.messages.errors import InputError
from terazi.messages.language import catalogue, translating
from terazi.web.watched_run import own_fault

Result = TypeVar("Result")
PATIENCE_SECONDS = 0.3
"""Quick work is shown at once. Longer work is answered with a page that waits for it."""


class Abandoned(Exception):
    """Ends work that nobody wants any more."""


class Task(Generic[Result]):
    """It ends with a `result` or a `problem`. Its work speaks the language that it began in."""

    def __init__(self, work: Callable[["Task[Result]"], Result]) -> None:
        self.result: Result | None = None
        self.problem: InputError | None = None
        self.n_done = 0
        self._is_abandoned, self._catalogue = False, catalogue()
        self._ended = threading.Event()
        threading.Thread(target=self._run, args=[work], daemon=True).start()

    @property
    def is_working(self) -> bool:
        return not self._ended.is_set()

    def wait(self, seconds: float | None = PATIENCE_SECONDS) -> "Task[Result]":
        self._ended.wait(seconds)
        return self

    def outcome(self) -> Result:
        """For other work, which may wait as long as it takes."""
        self._ended.wait()
        if self.result is None:
            raise self.problem or Abandoned
        return self.result

    def abandon(self) -> None:
        self._is_abandoned = True

    def report(self, n_done: int) -> None:
        """The work calls this now and then, and ends here if it is abandoned."""
        self.n_done = n_done
        if self._is_abandoned:
            raise Abandoned

    def _run(self, work: Callable[["Task[Result]"], Result]) -> None:
        with translating(self._catalogue):
            try:
                self.result = work(self)
            except InputError as error:
                self.problem = error
            except Abandoned:
                pass
            except Exception:
                self.problem = InputError(own_fault())
            finally:
                self._ended.set()


class Tasks:
    """By keys that say all that a result depends on."""

    def __init__(self) -> None:
        self._by_key: dict[Hashable, Task[Any]] = {}
        self._lock = threading.Lock()

    def once(self, key: Hashable, work: Callable[[Task[Result]], Result]) -> Task[Result]:
        with self._lock:
            if key not in self._by_key:
                self._by_key[key] = Task(work)
            return self._by_key[key]

    def abandon(self, key: Hashable) -> None:
        """Whoever asks for it later starts it anew."""
        with self._lock:
            if key in self._by_key and self._by_key[key].is_working:
                self._by_key.pop(key).abandon()
