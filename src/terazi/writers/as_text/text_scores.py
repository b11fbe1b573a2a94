"""What is derived from text."""

from terazi.learners.preparation.text_scores import TextScores
from terazi.messages.translation import gettext
from terazi.messages.wording import listing
from terazi.writers.as_text._derived import derived_columns
from terazi.writers.explanation import Explanation
from terazi.writers.view import View


def describe(step: TextScores, view: View) -> Explanation:
    summary = gettext(
        "It reads the text in {columns} as a number of words, and as the scores that a linear"
        " model gives those words."
    ).format(columns=listing([text.column for text in step.texts]))
    return derived_columns(step, view, summary)
