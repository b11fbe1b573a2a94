"""Another library's model, which can only be named."""

from terazi.data.table import Table
from terazi.learners.foreign import ForeignModel
from terazi.messages.translation import gettext
from terazi.writers.explanation import Explanation
from terazi.writers.view import View


def shows_every_column(model: ForeignModel) -> bool:
    return False


def describe(model: ForeignModel, view: View) -> Explanation:
    message = gettext("It is another library's {estimator}, which terazi cannot look into.")
    return Explanation([message.format(estimator=repr(model.estimator))])


def explain_row(model: ForeignModel, view: View, row: Table, steps: bool) -> Explanation:
    return describe(model, view)
