"""The baseline: the training rows' class shares."""

from terazi.data.table import Table
from terazi.learners.baseline import ClassShares
from terazi.messages.document import Grid, figure
from terazi.messages.translation import gettext
from terazi.writers.as_text._classes import classes_left_out, likeliest_classes
from terazi.writers.explanation import Explanation
from terazi.writers.view import View


def shows_every_column(model: ClassShares) -> bool:
    return True


def describe(model: ClassShares, view: View) -> Explanation:
    prior = view.by_class(model.prior)
    shown = likeliest_classes(model.prior)
    rows = [[view.schema.classes[label], figure(model.prior[label])] for label in shown]
    caption = gettext("It ignores the columns, and always decides {decision}.").format(
        decision=view.schema.classes[view.decide(model.prior[None])[0]]
    )
    grid = Grid([gettext("class"), gettext("share")], rows, caption)
    return Explanation([grid, *classes_left_out(shown, len(prior))], {"prior": prior})


def explain_row(model: ClassShares, view: View, row: Table, steps: bool) -> Explanation:
    return describe(model, view)
