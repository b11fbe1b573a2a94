"""Saying beforehand that a model would need hours."""

from collections.abc import Mapping

from terazi.data.notices import warn
from terazi.data.table import Table
from terazi.learners.contract import Learner
from terazi.messages.errors import Notice
from terazi.messages.translation import ngettext

LONG_SECONDS = 3600


def warn_of_long_work(learners: Mapping[str, Learner], table: Table, fits: int) -> None:
    for name, learner in learners.items():
        if (seconds := fits * learner.seconds(table)) > LONG_SECONDS:
            hours = round(seconds / 3600)
            message = ngettext(
                "{model} may need something like {hours:,} hour of one core here."
                " Ctrl-C stops it; fewer rounds, rows or alternatives make it quicker.",
                "{model} may need something like {hours:,} hours of one core here."
                " Ctrl-C stops it; fewer rounds, rows or alternatives make it quicker.",
                hours,
            ).format(model=name, hours=hours)
            warn([Notice("long-run", message)])
