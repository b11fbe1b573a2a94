"""The baseline: the training rows' class shares."""

from terazi.data.table import Table
from terazi.learners.baseline import ClassShares
from terazi.messages.document import Grid, figure
from terazi.messages.translation import gettext
from terazi.writers.explanation import Explanation
from terazi.writers.view import View


def shows_every_column(model: ClassShares) -> bool:
    return True


def describe(model: ClassShares, view: View) -> Explanation:
    prior = view.by_class(model.prior)
    rows = [[label, figure(share)] for label, share in prior.items()]
    caption = gettext("It ignores the columns, and always decides {decision}.").format(
        decision=view.schema.classes[view.decide(model.prior[None])[0]]
    )
    grid = Grid([gettext("class"), gettext("share")], rows, caption)
    return Explanation([grid], {"prior": prior})


def explain_row(model: ClassShares, view: View, row: Table, steps: bool) -> Explanation:
    return describe(model, view)
