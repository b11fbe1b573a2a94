"""The points at which numeric columns are cut."""

from terazi.learners.preparation.discretisation import Bands
from terazi.messages.document import Grid
from terazi.messages.translation import gettext, pgettext
from terazi.writers.explanation import Explanation
from terazi.writers.view import View


def describe(step: Bands, view: View) -> Explanation:
    columns = {column.name: column for column in view.schema.numeric}
    rows = [
        [name, ", ".join(map(columns[name].spell, cuts)) or pgettext("cut points", "none")]
        for name, cuts in step.cuts_by_column.items()
    ]
    caption = gettext("Numbers are read as bands, upper ends included:")
    grid = Grid([gettext("column"), gettext("cut points")], rows, caption, labels=2)
    return Explanation([grid] if rows else [], {"cuts": step.cuts_by_column})
