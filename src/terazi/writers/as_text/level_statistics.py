"""What is derived from columns of many levels."""

from terazi.learners.preparation.level_statistics import LevelStatistics
from terazi.messages.translation import gettext
from terazi.messages.wording import listing
from terazi.writers.as_text._derived import derived_columns
from terazi.writers.explanation import Explanation
from terazi.writers.view import View


def describe(step: LevelStatistics, view: View) -> Explanation:
    summary = gettext(
        "For each value of {columns} it knows how many training rows had it, and how their classes"
        " leaned from the usual shares."
    ).format(columns=listing([lookup.column for lookup in step.lookups]))
    return derived_columns(step, view, summary)
