"""A model as IF-THEN rules. A model's module has `lines(model, view)`."""

from terazi.learners.contract import Fitted
from terazi.messages.translation import N_
from terazi.writers.dispatch import writer_for
from terazi.writers.unwrapping import unwrap
from terazi.writers.view import View

REFUSAL = N_("Only trees and rule lists can be given as rules. Use --format text.")


def lines(model: Fitted, view: View) -> list[str]:
    inner = unwrap(model, view)
    return list(writer_for(__name__, inner.model.structure, REFUSAL).lines(inner.model, inner.view))
