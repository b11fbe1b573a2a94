"""All slow work: on threads of its own, once however often its page is asked for."""

import logging
import threading
from collections.abc import Callable, Hashable
from typing import Any, Generic, TypeVar

from terazi.compute.cancellation import Cancelled, cancellable, checkpoint
from terazi.messages.errors import InputError, Notice
from terazi.messages.language import catalogue, language_code, translating
from terazi.messages.notices import collected_notices
from terazi.messages.translation import N_, gettext

Result = TypeVar("Result")
PATIENCE_SECONDS = 0.3
"""Quick work is shown at once. Longer work is answered with a page that waits for it."""
OWN_FAULT = N_("terazi met a fault of its own. The terminal that started it has the details.")


class Task(Generic[Result]):
    """It ends with a `result` or a `problem`. Its work speaks the language that it began in.

    `progress` is what the work last reported, and `notices` what it would have warned of.
    """

    def __init__(self, work: Callable[["Task[Result]"], Result]) -> None:
        self.result: Result | None = None
        self.problem: InputError | None = None
        self.progress: Any = None
        self.notices: list[Notice] = []
        self._catalogue = catalogue()
        self._cancelled, self._ended = threading.Event(), threading.Event()
        # A daemon, so that a second Ctrl-C need not wait for it.
        threading.Thread(target=self._run, args=[work], daemon=True).start()

    @property
    def is_working(self) -> bool:
        return not self._ended.is_set()

    @property
    def is_cancelled(self) -> bool:
        return self._cancelled.is_set()

    def wait(self, seconds: float | None = PATIENCE_SECONDS) -> "Task[Result]":
        self._ended.wait(seconds)
        return self

    def outcome(self) -> Result:
        """For other work, which may wait as long as it takes."""
        self._ended.wait()
        if self.result is None:
            raise self.problem or Cancelled
        return self.result

    def cancel(self) -> None:
        self._cancelled.set()

    def report(self, progress: Any) -> None:
        """The work calls this now and then, and ends here if it is cancelled."""
        self.progress = progress
        checkpoint()

    def _run(self, work: Callable[["Task[Result]"], Result]) -> None:
        with (
            translating(self._catalogue),
            cancellable(self._cancelled.is_set),
            collected_notices() as self.notices,
        ):
            try:
                self.result = work(self)
            except Cancelled:
                pass
            except Exception as error:
                self.problem = as_problem(error)
            finally:
                self._ended.set()


class Tasks:
    """By keys that say all that a result depends on."""

    def __init__(self) -> None:
        self._by_key: dict[Hashable, Task[Any]] = {}
        self._cancelled: list[Task[Any]] = []
        self._lock = threading.Lock()

    def once(self, key: Hashable, work: Callable[[Task[Result]], Result]) -> Task[Result]:
        with self._lock:
            if key not in self._by_key:
                self._by_key[key] = Task(work)
            return self._by_key[key]

    def result_of(self, key: Hashable) -> Any:
        """None unless that work is done. It starts nothing."""
        task = self._by_key.get(key)
        return task and task.result

    def cancel(self, key: Hashable) -> None:
        """Whoever asks for it later starts it anew."""
        with self._lock:
            if key in self._by_key and self._by_key[key].is_working:
                self._by_key[key].cancel()
                self._cancelled.append(self._by_key.pop(key))

    def close(self) -> None:
        """Python aborts if it exits while a thread is drawing, so this waits for them all."""
        with self._lock:
            tasks = [*self._by_key.values(), *self._cancelled]
        for task in tasks:
            task.cancel()
        for task in tasks:
            task.wait(None)


def worded(*key: Hashable) -> Hashable:
    """The key of work whose result holds text, and so is done once for each language."""
    return (*key, language_code())


def as_problem(error: Exception) -> InputError:
    """What a page should say. A fault of our own is logged."""
    if isinstance(error, InputError):
        return error
    logging.getLogger(__package__).error("", exc_info=error)
    return InputError(gettext(OWN_FAULT))
