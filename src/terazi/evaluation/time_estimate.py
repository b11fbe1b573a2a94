"""How long work will take: a warning beforehand of hours, and the time left on the way."""

import time
from collections.abc import Iterable, Mapping

from terazi.data.table import Table
from terazi.evaluation.stages import Stage
from terazi.learners.contract import Learner
from terazi.messages.errors import Notice
from terazi.messages.notices import warn
from terazi.messages.translation import gettext, ngettext
from terazi.messages.wording import sentences

LONG_SECONDS = 3600
LEAST_FIT_SECONDS = 1e-3


def warn_of_long_work(learners: Mapping[str, Learner], table: Table, fits: int) -> None:
    for name, learner in learners.items():
        if (seconds := fits * learner.seconds(table)) > LONG_SECONDS:
            hours = round(seconds / 3600)
            message = ngettext(
                "{model} may need something like {hours:,} hour of one core here.",
                "{model} may need something like {hours:,} hours of one core here.",
                hours,
            ).format(model=name, hours=hours)
            remedy = gettext("Ctrl-C stops it; fewer rounds, rows or alternatives make it quicker.")
            warn([Notice("long-run", sentences(message, remedy))])


class Pace:
    """The learners' own estimates of one fit, corrected by what their tasks have taken here."""

    def __init__(self, fit_seconds: Mapping[str, float], n_rows: int) -> None:
        self._fit_seconds, self._n_rows = fit_seconds, n_rows
        self._slowness: dict[str, float] = {}
        self._worked, self._started, self._workers = 0.0, 0.0, 1.0

    def start(self) -> None:
        self._started = time.perf_counter()

    def _estimate(self, name: str, stage: Stage) -> float:
        share = stage.sample / self._n_rows if stage.sample else 1
        return max(self._fit_seconds[name] * share, LEAST_FIT_SECONDS) * len(stage.rounds)

    def note(self, name: str, stage: Stage, seconds: float) -> None:
        """Only the latest task counts, since a learner's first one also loads its code."""
        self._slowness[name] = seconds / self._estimate(name, stage)
        self._worked += seconds
        self._workers = max(self._worked / (time.perf_counter() - self._started), 1)

    def seconds_for(self, work: Iterable[tuple[str, Stage]]) -> float | None:
        if not self._slowness:
            return None
        seconds = (self._estimate(name, at) * self._slowness.get(name, 1) for name, at in work)
        return sum(seconds) / self._workers
