"""The report's sections for a result's page, made on a thread so that the verdict need not wait."""

import contextvars
import threading
from weakref import WeakKeyDictionary

from terazi.api.comparison import Comparison
from terazi.messages.errors import InputError
from terazi.messages.language import language_code
from terazi.report import markup
from terazi.web.watched_run import own_fault

_SLOWEST = "model"


class Pieces:
    """`made` has each one's HTML by name, in the order of making. `titles` are the sections'."""

    def __init__(self) -> None:
        self.titles: dict[str, str] = {}
        self.made: dict[str, str] = {}
        self.is_finished = False
        self._is_begun = False

    def begin(self, result: Comparison) -> None:
        """Once, however often it is called."""
        with _lock:
            was_begun, self._is_begun = self._is_begun, True
        if not was_begun:
            in_this_language = contextvars.copy_context().run
            # Not a daemon: Python aborts if it exits while such a thread is drawing.
            threading.Thread(
                target=in_this_language, args=[self._make, result], daemon=False
            ).start()

    def _make(self, result: Comparison) -> None:
        try:
            self._make_sections(result)
        except Exception as error:
            self._add("scores", _problem(error))
        self.is_finished = True

    def _make_sections(self, result: Comparison) -> None:
        from terazi.report.comparison_page import scores_figure

        sections = {name: each for name, each in result._sections().items() if name != "verdict"}
        self.titles = {name: each.title for name, each in sections.items()}
        self._add("scores", scores_figure(result._evaluation, result._charts("scores")))
        for name in sorted(sections, key=lambda name: name == _SLOWEST):
            try:
                self._add(name, sections[name].body())
            except Exception as error:  # it says so in its place, and costs no other section
                self._add(name, _problem(error))

    def _add(self, name: str, html: str) -> None:
        self.made = self.made | {name: html}  # a new dict, since a request may be reading the old


def _problem(error: Exception) -> str:
    problem = str(error) if isinstance(error, InputError) else own_fault()
    return f'<p class="problem">{markup.text(problem)}</p>'


_known: WeakKeyDictionary[Comparison, dict[str, Pieces]] = WeakKeyDictionary()
_lock = threading.Lock()


def pieces_of(result: Comparison) -> Pieces:
    """In the language in force."""
    with _lock:
        return _known.setdefault(result, {}).setdefault(language_code(), Pieces())
