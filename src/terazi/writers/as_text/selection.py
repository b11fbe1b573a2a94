"""The columns that a genetic search kept."""

from terazi.learners.preparation.feature_selection import ColumnSelection
from terazi.messages.translation import gettext
from terazi.messages.wording import listing
from terazi.writers.as_text._curves import fitness_curve
from terazi.writers.explanation import Explanation
from terazi.writers.view import View


def describe(step: ColumnSelection, view: View) -> Explanation:
    message = gettext("A genetic search kept the columns {columns}.")
    kept = Explanation([message.format(columns=listing(step.columns))], {"selected": step.columns})
    return kept + fitness_curve(step.history)
