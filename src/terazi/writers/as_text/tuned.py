"""The settings that were tried, and the one that was chosen."""

from terazi.learners.wrappers.tuning import Tuned
from terazi.messages.document import Grid, figure
from terazi.messages.translation import gettext
from terazi.writers.explanation import Explanation
from terazi.writers.view import View


def describe(tuned: Tuned, view: View) -> Explanation:
    names = tuned.option_names
    rows = [[name, figure(score)] for name, score in zip(names, tuned.scores, strict=True)]
    caption = gettext("Inner folds chose {settings}:").format(settings=names[tuned.chosen])
    grid = Grid([gettext("settings"), gettext("inner score")], rows, caption)
    return Explanation([grid], {"chosen": tuned.options[tuned.chosen], "tuning": tuned.trials()})
