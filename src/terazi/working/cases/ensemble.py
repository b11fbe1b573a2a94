"""An ensemble's answer as the weighted sum of its members'."""

import numpy as np

from terazi.data.table import Table
from terazi.learners.ensemble.model import EnsembleModel
from terazi.messages.abridging import Extent, dots, dots_note
from terazi.messages.document import Lines
from terazi.messages.equations import decimal, equation, sum_of_products
from terazi.messages.translation import gettext
from terazi.working.cases._decision import shown_classes
from terazi.writers.explanation import Explanation
from terazi.writers.view import View


def working(model: EnsembleModel, view: View, row: Table, extent: Extent) -> Explanation:
    answer, lines = model.probabilities(row, row.all_rows)[0], []
    by_member = np.vstack(
        [each.probabilities(row, row.all_rows) for each in model.members.values()]
    )
    shown = shown_classes(view, answer, extent)
    for label in shown:
        terms = sum_of_products(model.weights, by_member[:, label], extent)
        lines += equation(f"P({view.schema.classes[label]})", terms, decimal(answer[label]))
    lines += dots(len(shown), len(answer))
    rule = gettext("Each member's probability counts by its weight:")
    return Explanation([rule, Lines(lines), *dots_note(lines)])
