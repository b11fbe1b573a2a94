"""An additive model's terms."""

from dataclasses import replace

from terazi.drawing.terms import TermSheet
from terazi.learners.additive.model import AdditiveModel
from terazi.messages.translation import gettext
from terazi.messages.wording import sentences
from terazi.writers.additive_terms import sheet_for_readers
from terazi.writers.view import View


def diagram(model: AdditiveModel, view: View, most_nodes: int | None) -> TermSheet:
    sheet = sheet_for_readers(model, view)
    if not view.adjustments:
        return sheet
    calibrated = gettext("The probabilities are then calibrated, which is not drawn.")
    return replace(sheet, guide=sentences(sheet.guide, calibrated))
