"""The points at which numeric columns are cut."""

from terazi.learners.preparation.discretisation import Bands
from terazi.messages.document import Grid
from terazi.messages.translation import gettext, pgettext
from terazi.messages.wording import series
from terazi.writers.explanation import Explanation
from terazi.writers.view import View


def describe(step: Bands, view: View) -> Explanation:
    columns = {column.name: column for column in view.schema.numeric}
    # An ordinal column that keeps its levels needs no word.
    told = {
        name: cuts
        for name, cuts in step.cuts_by_column.items()
        if len(cuts) + 1 != len(columns[name].levels)
    }
    rows = [
        [name, series(map(columns[name].spell, cuts)) or pgettext("cut points", "none")]
        for name, cuts in told.items()
    ]
    caption = gettext("Numbers are read as bands, upper ends included:")
    grid = Grid([gettext("column"), gettext("cut points")], rows, caption, labels=2)
    facts = {
        name: list(map(columns[name].spell, cuts)) if columns[name].kind == "ordinal" else cuts
        for name, cuts in step.cuts_by_column.items()
    }
    return Explanation([grid] if rows else [], {"cuts": facts})
