"""Saying beforehand that a model would need hours."""

import warnings
from collections.abc import Mapping

from terazi.data.table import Table
from terazi.learners.contract import Learner
from terazi.messages.errors import Notice

LONG_SECONDS = 3600


def warn_of_long_work(learners: Mapping[str, Learner], table: Table, fits: int) -> None:
    for name, learner in learners.items():
        if (seconds := fits * learner.seconds(table)) > LONG_SECONDS:
            message = (
                f"{name} may need something like {seconds / 3600:,.0f} hours of one core here."
                " Ctrl-C stops it; fewer rounds, rows or alternatives make it quicker."
            )
            warnings.warn(Notice("long-run", message), stacklevel=3)
