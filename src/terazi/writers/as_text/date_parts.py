"""What is derived from dates."""

from terazi.learners.preparation.date_parts import DateParts
from terazi.messages.translation import gettext
from terazi.messages.wording import listing
from terazi.writers.as_text._derived import derived_columns
from terazi.writers.explanation import Explanation
from terazi.writers.view import View


def describe(step: DateParts, view: View) -> Explanation:
    names = [column.name for column in step.new_columns(view.schema)]
    summary = gettext(
        "From dates it derives {columns}. Monday is weekday 1, and gaps are in days."
    ).format(columns=listing(names))
    return derived_columns(step, view, summary)
